import Glibc
import WatthouseFileDecoding

/// A regular file that is read in parts, so that its size does not matter.
package final class InputFile: Sendable {
  package let size: Int
  private let descriptor: Int32

  package init(path: String) throws(FileError) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
    guard descriptor >= 0 else { throw Self.lastError }
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      close(descriptor)
      throw FileError(status.st_mode & S_IFMT == S_IFDIR ? "it is a folder" : "it is not a file")
    }
    self.descriptor = descriptor
    size = Int(clamping: status.st_size)
  }

  deinit { close(descriptor) }

  /// Up to `count` bytes: fewer where the file ends.
  package func read(at offset: Int, count: Int) throws -> [UInt8] {
    guard offset >= 0, offset < size, count > 0 else { return [] }
    let count = min(count, size - offset)
    return try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      while filled < count {
        let got = pread(descriptor, buffer.baseAddress! + filled, count - filled, offset + filled)
        if got == 0 { break }
        if got > 0 { filled += got } else if errno != EINTR { throw Self.lastError }
      }
    }
  }

  /// Hands over a part of the file, or all of it, in pieces.
  package func forEachPiece(in range: Range<Int>? = nil, _ body: ([UInt8]) throws -> Void) throws {
    let range = (range ?? 0..<size).clamped(to: 0..<size)
    for offset in stride(from: range.lowerBound, to: range.upperBound, by: 1 << 18) {
      try body(read(at: offset, count: min(1 << 18, range.upperBound - offset)))
    }
  }

  private static var lastError: FileError {
    FileError("it can't be read: \(String(cString: strerror(errno)).lowercased())")
  }
}
