import Glibc
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseSystemCalls
import WatthouseTestSupport

/// A plain socket to a test's own server, which shares no code with it.
final class Client: Sendable {
  private let number: Int32

  init(port: UInt16) {
    number = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    var timeout = timeval(tv_sec: 30, tv_usec: 0)
    setsockopt(number, SOL_SOCKET, SO_RCVTIMEO, &timeout, socklen_t(MemoryLayout<timeval>.size))
    var room: Int32 = 8192
    setsockopt(number, SOL_SOCKET, SO_RCVBUF, &room, 4)
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = port.bigEndian
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    withUnsafeBytes(of: address) {
      _ = connect(
        number, $0.baseAddress!.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
    }
  }

  deinit { close(number) }

  func write(_ text: String) async throws {
    try await offload { _ = send(self.number, text, text.utf8.count, Int32(MSG_NOSIGNAL)) }
  }

  /// Reads until the marker has come, or the server closes.
  func read(until marker: String? = nil) async throws -> String {
    try await offload {
      var bytes: [UInt8] = []
      var buffer = [UInt8](repeating: 0, count: 1 << 16)
      while marker.map({ !bytes.suffix(buffer.count + 100).contains($0.utf8) }) ?? true {
        let count = recv(self.number, &buffer, buffer.count, 0)
        guard count > 0 else { break }
        bytes += buffer[..<count]
      }
      return String(decoding: bytes, as: UTF8.self)
    }
  }
}

struct Reply {
  let text: String
  var status: Int? { Int(text.dropFirst(9).prefix(3)) }
  var body: String {
    String(text.split(separator: "\r\n\r\n", maxSplits: 1).dropFirst().first ?? "")
  }

  func header(_ name: String) -> String? {
    text.split(separator: "\r\n").first { $0.hasPrefix(name + ": ") }
      .map { String($0.dropFirst(name.count + 2)) }
  }
}

/// A site on a free port of loopback.
final class RunningSite {
  let folder: TemporaryFolder
  let events = EventHub()
  let server: Server

  init(_ routes: [Route] = [], token: String? = nil) throws {
    folder = try TemporaryFolder()
    let files = [
      "index.html": "<html>", "lib/a.js": "let a", "../secret.js": "no",
      "join/index.html": "<join>", "app.webmanifest": "{}", "join/../lib/a.js": "let a",
    ]
    let site = Site(
      routes: routes, events: events, access: AccessGuard(machineName: "Shed", token: token),
      version: "1", files: { files[$0].map { Array($0.utf8) } })
    let address = SocketAddress(host: "127.0.0.1", port: 0)
    server = try Server(listeningOn: address, spoolFolder: folder.path) { _ in site }
  }

  deinit { server.stop() }

  func open(
    _ line: String, host: String = "localhost:1", _ headers: [String] = [], body: String = ""
  )
    async throws -> Client
  {
    await waitForBusyTests()
    let client = Client(port: server.address.port)
    let isSized = headers.contains { $0.hasPrefix("Content-Length") || $0.hasPrefix("Transfer") }
    let length = isSized ? [] : ["Content-Length: \(body.utf8.count)"]
    let lines = ["\(line) HTTP/1.1", "Host: \(host)", "Connection: close"] + length + headers
    try await client.write(lines.joined(separator: "\r\n") + "\r\n\r\n" + body)
    return client
  }

  func ask(
    _ line: String, host: String = "localhost:1", _ headers: [String] = [], body: String = ""
  )
    async throws -> Reply
  {
    Reply(text: try await open(line, host: host, headers, body: body).read())
  }

  func untilOpenPages(_ count: Int) async {
    for await now in events.openPageCounts() where now == count { return }
  }
}
