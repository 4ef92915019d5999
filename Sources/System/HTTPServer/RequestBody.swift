import Glibc
import WatthouseSystemCalls

/// Where a request's body goes, and how many bytes it may have.
package enum BodyPolicy: Sendable {
  case memory(limit: Int)
  case file(limit: Int)

  var limit: Int {
    switch self {
    case .memory(let limit), .file(let limit): limit
    }
  }
}

package enum RequestBody: Sendable {
  case bytes([UInt8])
  case file(Upload)
}

/// A request's body on disk. The file is deleted when the last reference to this object goes, so
/// hold one for as long as the path is in use.
package final class Upload: Sendable {
  private static let prefix = "watthouse-upload-"

  package let path: String
  private let folder: String
  private let descriptor: Int32

  package var size: Int { Int(lseek(descriptor, 0, SEEK_END)) }

  fileprivate init(folder: String) throws(BodyError) {
    var template = Array("\(folder)/\(Self.prefix)\(getpid())-XXXXXX".utf8CString)
    let descriptor = mkstemp(&template)
    guard descriptor >= 0 else { throw .cannotSpool(folder: folder, code: errno) }
    self.descriptor = descriptor
    self.folder = folder
    path = String(nulTerminated: template)
  }

  deinit {
    close(descriptor)
    unlink(path)
  }

  fileprivate func append(_ bytes: UnsafeRawBufferPointer) throws(BodyError) {
    var rest = bytes
    while !rest.isEmpty {
      let count = write(descriptor, rest.baseAddress, rest.count)
      guard count >= 0 || errno == EINTR else { throw .cannotSpool(folder: folder, code: errno) }
      rest = UnsafeRawBufferPointer(rebasing: rest.dropFirst(max(count, 0)))
    }
  }

  /// Deletes what processes that were killed left behind.
  static func sweep(_ folder: String) {
    for name in (try? Files.list(folder)) ?? [] {
      guard name.hasPrefix(prefix),
        let owner = pid_t(name.dropFirst(prefix.count).prefix { $0 != "-" })
      else { continue }
      if access("/proc/\(owner)", F_OK) != 0 { unlink("\(folder)/\(name)") }
    }
  }
}

/// Gathers a body piece by piece, within its limit.
package struct BodyReader {
  private let limit: Int
  private let upload: Upload?
  private var bytes: [UInt8] = []
  private var count = 0

  package var body: RequestBody { upload.map(RequestBody.file) ?? .bytes(bytes) }

  package init(_ policy: BodyPolicy, spoolFolder: String) throws(BodyError) {
    limit = policy.limit
    if case .file = policy { upload = try Upload(folder: spoolFolder) } else { upload = nil }
  }

  package mutating func append(_ piece: UnsafeRawBufferPointer) throws(BodyError) {
    guard piece.count <= limit - count else { throw .tooLarge(limit: limit) }
    count += piece.count
    if let upload { try upload.append(piece) } else { bytes += piece }
  }
}

extension String {
  init(nulTerminated buffer: [CChar]) {
    self.init(decoding: buffer.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}
