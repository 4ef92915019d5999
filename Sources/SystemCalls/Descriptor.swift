import Glibc

/// A non-blocking socket or device, which tasks can wait on. It closes with its last reference.
package final class Descriptor: Sendable {
  /// A system call on a descriptor failed.
  package struct Failure: Error, Equatable, CustomStringConvertible {
    /// The `errno` value.
    package let code: Int32
    package var description: String { String(cString: strerror(code)) }

    package init(code: Int32 = errno) { self.code = code }
  }

  package let number: Int32
  private let isSocket: Bool

  /// Takes over the result of a call that opens a non-blocking descriptor, or throws its `errno`.
  package init(_ number: Int32) throws(Failure) {
    guard number >= 0 else { throw Failure() }
    var status = stat()
    isSocket = fstat(number, &status) == 0 && status.st_mode & S_IFMT == S_IFSOCK
    self.number = number
  }

  deinit { close(number) }

  package func untilReadable() async throws { try await wait(for: POLLIN) }

  package func untilWritable() async throws { try await wait(for: POLLOUT) }

  /// The next bytes that arrive, or `nil` once the other end has closed.
  package func read() async throws -> [UInt8]? {
    while true {
      try await untilReadable()
      var (count, code) = (0, Int32(0))
      let bytes = [UInt8](unsafeUninitializedCapacity: 4096) { buffer, filled in
        (count, code) = (Glibc.read(number, buffer.baseAddress, buffer.count), errno)
        filled = max(count, 0)
      }
      if count >= 0 { return count > 0 ? bytes : nil }
      guard code == EAGAIN || code == EINTR else { throw Failure(code: code) }
    }
  }

  /// Writes a short message whole and at once, so that two callers' messages never interleave.
  ///
  /// If the kernel has no room for it, the other end stopped reading long ago, and this throws.
  package func write(_ message: [UInt8]) throws(Failure) {
    let count =
      isSocket
      ? send(number, message, message.count, Int32(MSG_NOSIGNAL))
      : Glibc.write(number, message, message.count)
    guard count == message.count else { throw Failure(code: count < 0 ? errno : ENOBUFS) }
  }

  private func wait(for events: Int32) async throws {
    defer { withExtendedLifetime(self) {} }
    try await Poller.shared.wait(for: events, on: number)
  }
}
