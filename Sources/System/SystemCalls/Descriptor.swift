import Glibc

/// A non-blocking socket or device, which tasks can wait on. It closes with its last reference.
package final class Descriptor: Sendable {
  package let number: Int32
  private let isSocket: Bool

  /// Takes over the descriptor that `open` makes. `action` begins the error if that fails.
  package init(_ action: String, open: () -> Int32) throws(SystemError) {
    let number = try checked(action, open)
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
      guard code == EAGAIN || code == EINTR else { throw SystemError("cannot read", code: code) }
    }
  }

  /// Writes a short message whole and at once, so that two callers' messages never interleave.
  ///
  /// If the kernel has no room for it, the other end stopped reading long ago, and this throws.
  package func write(_ message: [UInt8]) throws(SystemError) {
    let count =
      isSocket
      ? send(number, message, message.count, Int32(MSG_NOSIGNAL))
      : Glibc.write(number, message, message.count)
    guard count == message.count else {
      throw SystemError("cannot write", code: count < 0 ? errno : ENOBUFS)
    }
  }

  private func wait(for events: Int32) async throws {
    defer { withExtendedLifetime(self) {} }
    try await Poller.shared.wait(for: events, on: number)
  }
}
