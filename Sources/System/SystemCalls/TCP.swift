import Glibc

/// Outgoing TCP connections to devices on the local network.
package enum TCP {
  /// No address is known for a host's name.
  package struct UnknownHost: Error, CustomStringConvertible {
    package let description: String
  }

  private struct Address: Sendable {
    let family: Int32
    let bytes: [UInt8]
  }

  /// Tries each of the host's addresses. Small messages leave at once, and a peer that has lost its
  /// power is noticed within about six seconds.
  package static func connect(host: String, port: UInt16) async throws -> Descriptor {
    var failure: any Error = UnknownHost(description: "\(host) has no address")
    for address in try await addresses(of: host, port: port) {
      do { return try await connect(to: address) } catch let error as SystemError {
        failure = error
      }
    }
    throw failure
  }

  private static func connect(to address: Address) async throws -> Descriptor {
    let kind = Int32(SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
    let socket = try Descriptor("no socket") { Glibc.socket(address.family, kind, 0) }
    let tcp = Int32(IPPROTO_TCP)
    let options: [(level: Int32, name: Int32, value: Int32)] = [
      (tcp, TCP_NODELAY, 1), (SOL_SOCKET, SO_KEEPALIVE, 1), (tcp, TCP_KEEPIDLE, 3),
      (tcp, TCP_KEEPINTVL, 1), (tcp, TCP_USER_TIMEOUT, 6000),
    ]
    var size = socklen_t(MemoryLayout<Int32>.size)
    for var option in options {
      setsockopt(socket.number, option.level, option.name, &option.value, size)
    }

    var code = address.bytes.withUnsafeBytes { bytes in
      let start = bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self)
      return Glibc.connect(socket.number, start, socklen_t(bytes.count)) == 0 ? 0 : errno
    }
    if code == EINPROGRESS {
      try await socket.untilWritable()
      getsockopt(socket.number, SOL_SOCKET, SO_ERROR, &code, &size)
    }
    guard code == 0 else { throw SystemError("port not reached", code: code) }
    return socket
  }

  /// A look-up can block for many seconds, so a cancelled task leaves it to finish alone.
  private static func addresses(of host: String, port: UInt16) async throws -> [Address] {
    let (results, continuation) = AsyncThrowingStream<[Address], any Error>.makeStream()
    Task {
      do { continuation.yield(try await offload { try lookUp(host, port: port) }) } catch {
        continuation.finish(throwing: error)
      }
    }
    for try await addresses in results { return addresses }
    throw CancellationError()
  }

  private static func lookUp(_ host: String, port: UInt16) throws -> [Address] {
    var hints = addrinfo()
    hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    var list: UnsafeMutablePointer<addrinfo>?
    let status = getaddrinfo(host, String(port), &hints, &list)
    guard status == 0, let list else {
      throw UnknownHost(description: "\(host): \(String(cString: gai_strerror(status)))")
    }
    defer { freeaddrinfo(list) }
    return sequence(first: list, next: \.pointee.ai_next).map(\.pointee).map { entry in
      let bytes = UnsafeRawBufferPointer(start: entry.ai_addr, count: Int(entry.ai_addrlen))
      return Address(family: entry.ai_family, bytes: Array(bytes))
    }
  }
}

extension Descriptor {
  /// Ends a connection now, whoever still holds its socket.
  package func shutDown() { shutdown(number, Int32(SHUT_RDWR)) }
}
