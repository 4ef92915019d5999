import WatthouseBasics

/// A response body that goes on for as long as the client listens.
///
/// Sending never waits. A client that leaves more than ``backlogLimit`` bytes unread is cut off, so
/// it costs bounded memory; and the messages that wait are shared among streams, not copied.
package final class EventStream: Sendable {
  package static let backlogLimit = 1 << 19

  private struct State {
    var messages: [ArraySlice<UInt8>] = []
    var backlog = 0
    var isClosed = false
    var wake: (@Sendable () -> Void)?
  }

  private let state = Locked(State())
  private let onClose: @Sendable () -> Void

  /// `onClose` is called once, when the client has gone or was cut off.
  package init(onClose: @escaping @Sendable () -> Void) { self.onClose = onClose }

  package func send(_ message: [UInt8]) {
    let isBehind = state.withLock { state in
      guard !state.isClosed else { return false }
      guard state.backlog <= Self.backlogLimit else { return true }
      state.messages.append(message[...])
      state.backlog += message.count
      state.wake.take()?()
      return false
    }
    if isBehind { close() }
  }

  package func close() {
    let wasOpen = state.withLock { state in
      let wasOpen = !state.isClosed
      state.wake.take()?()
      state = State(isClosed: true)
      return wasOpen
    }
    if wasOpen { onClose() }
  }

  /// Takes up to `limit` of the bytes that wait, or gives `nil` once closed.
  ///
  /// If none wait, it calls `sleep`, and later calls what that returned, with no gap in which a
  /// message could be missed.
  package func read(
    limit: Int = .max, sleep: () -> (@Sendable () -> Void)? = { nil }
  ) -> [UInt8]? {
    state.withLock { state in
      guard !state.isClosed else { return nil }
      var bytes: [UInt8] = []
      var finished = 0
      while finished < state.messages.count, bytes.count < limit {
        let piece = state.messages[finished].prefix(limit - bytes.count)
        bytes += piece
        state.messages[finished] = state.messages[finished].dropFirst(piece.count)
        if state.messages[finished].isEmpty { finished += 1 }
      }
      state.messages.removeFirst(finished)
      state.backlog -= bytes.count
      if bytes.isEmpty { state.wake = sleep() }
      return bytes
    }
  }
}
