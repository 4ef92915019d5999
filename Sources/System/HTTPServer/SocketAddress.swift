import Glibc

/// A host and a port, as `--listen` and the Host header give them.
package struct SocketAddress: Hashable, Sendable, CustomStringConvertible {
  /// A name or an address, without brackets.
  package var host: String
  package var port: UInt16

  package init(host: String, port: UInt16) {
    self.host = host
    self.port = port
  }

  /// Reads `HOST`, `HOST:PORT` or `[IPV6]:PORT`.
  package init?(_ text: String, defaultPort: UInt16) {
    let isBracketed = text.first == "["
    let inner = text.dropFirst(isBracketed ? 1 : 0)
    let host = inner.prefix { $0 != (isBracketed ? "]" : ":") }
    var rest = inner[host.endIndex...]
    guard !host.isEmpty, !isBracketed || rest.popFirst() == "]" else { return nil }
    guard let port = rest.isEmpty ? defaultPort : rest.first == ":" ? UInt16(rest.dropFirst()) : nil
    else { return nil }
    self.init(host: String(host), port: port)
  }

  package var description: String { host.contains(":") ? "[\(host)]:\(port)" : "\(host):\(port)" }

  /// Whether the host is an IP address rather than a name.
  package var isNumeric: Bool {
    var address = in6_addr()
    return inet_pton(AF_INET, host, &address) == 1 || inet_pton(AF_INET6, host, &address) == 1
  }

  /// Whether only this machine can reach it.
  package var isLoopback: Bool {
    host == "localhost" || host == "::1" || (isNumeric && host.hasPrefix("127."))
  }

  /// Whether it stands for every address of the machine.
  package var isWildcard: Bool { host == "0.0.0.0" || host == "::" }

  /// A socket that listens here, and the port that it got.
  func listeningSocket() throws(ServerError) -> (descriptor: Int32, port: UInt16) {
    var hints = addrinfo()
    hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
    hints.ai_family = host.contains(":") ? AF_INET6 : AF_INET
    var results: UnsafeMutablePointer<addrinfo>?
    guard getaddrinfo(host, String(port), &hints, &results) == 0, let found = results?.pointee
    else {
      throw .unknownHost(host)
    }
    defer { freeaddrinfo(results) }
    let type = SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue
    let descriptor = socket(found.ai_family, Int32(type), 0)
    guard descriptor >= 0 else { throw .cannotListen(self, code: errno) }
    setOption(descriptor, SO_REUSEADDR, to: 1)
    var length = found.ai_addrlen
    guard bind(descriptor, found.ai_addr, length) == 0, listen(descriptor, 512) == 0,
      getsockname(descriptor, found.ai_addr, &length) == 0
    else {
      let code = errno
      close(descriptor)
      throw .cannotListen(self, code: code)
    }
    // The port is at the same offset in both families.
    let bound = UnsafeRawPointer(found.ai_addr).loadUnaligned(as: sockaddr_in.self)
    return (descriptor, UInt16(bigEndian: bound.sin_port))
  }
}

func setOption(_ descriptor: Int32, _ option: Int32, to value: Int32) {
  var value = value
  setsockopt(descriptor, SOL_SOCKET, option, &value, socklen_t(MemoryLayout<Int32>.size))
}

/// How other devices on the network know this machine.
package enum ThisMachine {
  package static var name: String {
    var buffer = [CChar](repeating: 0, count: 256)
    gethostname(&buffer, buffer.count - 1)
    return String(nulTerminated: buffer)
  }

  /// The IPv4 addresses of its working interfaces, without loopback, wired and wireless first.
  package static var addresses: [String] {
    var list: UnsafeMutablePointer<ifaddrs>?
    guard getifaddrs(&list) == 0, let first = list else { return [] }
    defer { freeifaddrs(list) }
    var physical: [String] = []
    var virtual: [String] = []
    for entry in sequence(first: first.pointee, next: { $0.ifa_next?.pointee }) {
      guard let address = entry.ifa_addr, Int32(address.pointee.sa_family) == AF_INET,
        Int(entry.ifa_flags) & Int(IFF_RUNNING | IFF_LOOPBACK) == Int(IFF_RUNNING)
      else { continue }
      let number = UnsafeRawPointer(address).loadUnaligned(as: sockaddr_in.self).sin_addr.s_addr
      let text = withUnsafeBytes(of: number) { $0.map { String($0) }.joined(separator: ".") }
      let isPhysical = access("/sys/class/net/\(String(cString: entry.ifa_name))/device", F_OK) == 0
      if isPhysical { physical.append(text) } else { virtual.append(text) }
    }
    return physical + virtual
  }
}
