import BLECore
import WatthouseBasics
import WatthouseSystemCalls

/// Writes a ride's capture on a thread of its own. The ride never waits for it, and goes on without
/// it if the disk fails.
final class CaptureWriter: Sendable {
  private struct State {
    var pending: [UInt8] = []
    var written = 0
    var isWriting = false
    var last: Task<Void, Never>?
  }

  private let folder: CaptureFolder
  private let path: String?
  private let state = Locked(State())
  /// Where the ride's earlier part ended, if it is resumed.
  let earlierEnd: Duration?

  init(rideId: String, in folder: CaptureFolder) {
    self.folder = folder
    path = folder.file(of: rideId)
    let earlier = path.flatMap { try? Files.read($0) } ?? []
    // A crash can leave half a line, which would spoil the line after it.
    let whole = earlier[..<(earlier.lastIndex(of: 0x0A).map { $0 + 1 } ?? 0)]
    if let path, whole.count < earlier.count { try? Files.write(Array(whole), to: path) }
    let lastLine = whole.dropLast().reversed().prefix { $0 != 0x0A }.reversed()
    earlierEnd = (try? Capture(text: String(decoding: lastLine, as: UTF8.self)))?.lines.last?.time
    state.withLock { state in
      state.written = whole.count
      if whole.isEmpty { state.pending = Array((Capture.header + "\n").utf8) }
    }
  }

  func append(_ line: CaptureLine) {
    let bytes = (line.text + "\n").utf8
    let waiting = state.withLock { state in
      if state.written + state.pending.count < CaptureFolder.rideBytes { state.pending += bytes }
      return state.pending.count
    }
    // A paused ride makes no samples, and so never flushes, but its devices go on sending.
    if waiting > 64 << 10 { flush() }
  }

  /// Starts writing what has been appended.
  func flush() {
    state.withLock { state in
      guard !state.isWriting, !state.pending.isEmpty else { return }
      state.isWriting = true
      state.last = Task { try? await offload(self.write) }
    }
  }

  /// Writes the rest or, for a ride that never began, removes the file.
  func close(keeping: Bool) async {
    await state.withLock { $0.last }?.value
    try? await offload { [self] in
      if keeping { write() } else if let path { Files.remove(path) }
      folder.trim()
    }
  }

  @Sendable private func write() {
    while let path, let bytes = takePending() {
      let isStart = state.withLock { $0.written } == bytes.count
      if isStart {
        try? Files.createFolder(folder.dataFolder, mode: 0o700)
        try? Files.createFolder(folder.path)
      }
      let isThere = isStart || Files.status(path) != nil
      if !isThere || (try? OutputFile(path, appending: true).write(bytes)) == nil {
        // What follows a gap would not replay truly, so the capture ends here.
        state.withLock { $0 = State(written: CaptureFolder.rideBytes, last: $0.last) }
      }
    }
  }

  private func takePending() -> [UInt8]? {
    state.withLock { state in
      state.isWriting = !state.pending.isEmpty
      state.written += state.pending.count
      defer { state.pending = [] }
      return state.isWriting ? state.pending : nil
    }
  }
}
