import FoundationEssentials
import Glibc

/// Whole-file operations, whose errors name the file and the cause.
package enum Files {
  package struct Status: Sendable {
    package let size: Int
    package let isFolder: Bool
    /// As Unix time.
    package let modified: Double
  }

  /// Follows links, which Foundation's attributes do not. Gives `nil` if nothing is there.
  package static func status(_ path: String) -> Status? {
    var info = stat()
    guard stat(path, &info) == 0 else { return nil }
    return Status(
      size: Int(info.st_size), isFolder: info.st_mode & S_IFMT == S_IFDIR,
      modified: Double(info.st_mtim.tv_sec) + Double(info.st_mtim.tv_nsec) / 1e9)
  }

  /// Reads a file or a pipe, and refuses one of more than `limit` bytes. Foundation can do neither.
  package static func read(_ path: String, limit: Int = 256 << 20) throws(SystemError) -> [UInt8] {
    let descriptor = try checked("cannot read \(path)") { open(path, O_RDONLY | O_CLOEXEC) }
    defer { close(descriptor) }
    var bytes: [UInt8] = []
    var wanted = (status(path)?.size ?? 0) + 1
    while bytes.count + wanted <= limit + 1 {
      var result = 0
      var code: Int32 = 0
      let chunk = [UInt8](unsafeUninitializedCapacity: wanted) { buffer, count in
        result = Glibc.read(descriptor, buffer.baseAddress, wanted)
        code = errno
        count = max(result, 0)
      }
      if result == 0 { return bytes }
      if result < 0, code != EINTR { throw SystemError("cannot read \(path)", code: code) }
      if bytes.isEmpty { bytes = chunk } else { bytes += chunk }
      wanted = max(1, min(1 << 16, limit + 1 - bytes.count))
    }
    throw SystemError("cannot read \(path), which is over \(limit >> 20) MB", code: EFBIG)
  }

  /// Replaces a file in one step, so that a crash leaves the old one or the new one.
  package static func write(_ bytes: [UInt8], to path: String) throws(SystemError) {
    var info = stat()
    if lstat(path, &info) == 0, info.st_mode & S_IFMT != S_IFREG {
      // A link, a pipe or a device is written through, not replaced.
      return try OutputFile(path).write(bytes)
    }
    try withFoundation("cannot write \(path)") {
      try Data(bytes).write(to: URL(filePath: path), options: .atomic)
    }
  }

  /// Replaces a file that holds a secret. It has its permissions from the first moment, which
  /// Foundation does not promise.
  package static func write(_ bytes: [UInt8], to path: String, mode: mode_t) throws(SystemError) {
    let temporary = "\(path).\(UUID()).part"
    do {
      let file = try OutputFile(temporary, mode: mode)
      try file.write(bytes)
      try file.synchronize()
      try checked("") { Glibc.rename(temporary, path) }
    } catch {
      remove(temporary)
      throw SystemError("cannot write \(path)", code: error.code)
    }
  }

  /// Makes a folder and those above it, unless they exist. `mode` is for the last one.
  package static func createFolder(_ path: String, mode: mode_t? = nil) throws(SystemError) {
    if status(path)?.isFolder == true { return }
    try withFoundation("cannot make the folder \(path)") {
      try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
      guard let mode else { return }
      try FileManager.default.setAttributes([.posixPermissions: UInt(mode)], ofItemAtPath: path)
    }
  }

  /// The names in a folder, sorted.
  package static func list(_ folder: String) throws(SystemError) -> [String] {
    try withFoundation("cannot list \(folder)") {
      try FileManager.default.contentsOfDirectory(atPath: folder).sorted()
    }
  }

  /// Removes a file, or a folder with all in it. Links are not followed, and failures are ignored.
  package static func remove(_ path: String) { try? FileManager.default.removeItem(atPath: path) }

  /// Foundation's errors print as a dump of their fields, so this gives the system's own cause.
  private static func withFoundation<Result>(_ action: String, _ body: () throws -> Result)
    throws(SystemError) -> Result
  {
    do { return try body() } catch {
      let cause = (error as? CocoaError)?.underlying as? POSIXError
      throw SystemError(action, code: cause?.code.rawValue ?? EINVAL)
    }
  }

  /// The last part of a path.
  package static func name(of path: String) -> String {
    path.split(separator: "/").last.map(String.init) ?? path
  }
}

/// A file that is written piece by piece, with no buffer, and closed when it is dropped.
package final class OutputFile: Sendable {
  private let descriptor: Int32
  private let path: String

  package init(_ path: String, appending: Bool = false, mode: mode_t = 0o666) throws(SystemError) {
    let flags = O_WRONLY | O_CREAT | O_CLOEXEC | (appending ? O_APPEND : O_TRUNC)
    descriptor = try checked("cannot write \(path)") { open(path, flags, mode) }
    self.path = path
  }

  deinit { close(descriptor) }

  package func write(_ bytes: [UInt8]) throws(SystemError) {
    try writeAll(bytes, to: descriptor, action: "cannot write \(path)")
  }

  package func synchronize() throws(SystemError) {
    try checked("cannot write \(path)") { fsync(descriptor) }
  }
}

func writeAll(_ bytes: [UInt8], to descriptor: Int32, action: @autoclosure () -> String)
  throws(SystemError)
{
  var rest = bytes[...]
  while !rest.isEmpty {
    let count = try checked(action()) {
      rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) }
    }
    rest = rest.dropFirst(count)
  }
}
