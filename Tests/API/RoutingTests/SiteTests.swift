import Testing
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseSystemCalls
import WatthouseTestSupport

private let ping = Route(.post, "/api/ping", "Ping") { _ in .noContent }

@Test(arguments: [
  ("localhost:8", 200), ("127.0.0.1", 200), ("[::1]:8", 200), ("shed", 200), ("SHED.local:8", 200),
  ("shed.local.", 200), ("elsewhere.example", 403), ("shed.example", 403),
  ("127.0.0.1.example", 403), ("localhost.example:8", 403),
])
func checksTheHost(host: String, status: Int) async throws {
  let site = try RunningSite()
  #expect(try await site.ask("GET /", host: host).status == status)
}

@Test(arguments: [
  ("Origin: http://localhost:1", 204), ("Origin: http://localhost:2", 403), ("Origin: null", 403),
  ("Origin: http://elsewhere.example", 403), ("Sec-Fetch-Site: cross-site", 403),
  ("Sec-Fetch-Site: same-origin", 204),
])
func checksTheOrigin(header: String, status: Int) async throws {
  let site = try RunningSite([ping])
  #expect(try await site.ask("POST /api/ping", [header]).status == status)
}

@Test(arguments: [
  ("POST /api/ping", "X: y", 401), ("GET /lib/a.js", "X: y", 401), ("GET /?token=abd", "X: y", 401),
  ("POST /api/ping", "Authorization: Bearer ab", 401), ("POST /api/ping?token=abc", "X: y", 204),
  ("POST /api/ping", "Authorization: Bearer abc", 204),
  ("POST /api/ping", "Cookie: a=b; watthouse_token_1=abc", 204),
])
func demandsTheToken(line: String, header: String, status: Int) async throws {
  let site = try RunningSite([ping], token: "abc")
  #expect(try await site.ask(line, [header]).status == status)
}

@Test func tradesTheLinkForACookie() async throws {
  let site = try RunningSite(token: "abc")
  let reply = try await site.ask("GET /?token=abc")
  #expect(reply.status == 303 && reply.header("Location") == "/")
  let cookie = try #require(reply.header("Set-Cookie")?.prefix { $0 != ";" })
  #expect(try await site.ask("GET /", ["Cookie: \(cookie)"]).body == "<html>")
}

@Test func servesFilesWithAPolicyAndATag() async throws {
  let site = try RunningSite()
  let reply = try await site.ask("GET /lib/a.js")
  #expect(reply.body == "let a" && reply.header("Content-Type") == "text/javascript; charset=utf-8")
  #expect(reply.header("Content-Security-Policy")?.hasPrefix("default-src 'self'") == true)
  let tag = try #require(reply.header("ETag"))
  #expect(try await site.ask("GET /lib/a.js", ["If-None-Match: \(tag)"]).status == 304)
  for path in ["/../secret.js", "/%2e%2e/secret.js", "/lib%2Fa.js", "/missing.js"] {
    #expect(try await site.ask("GET \(path)").status == 404)
  }
}

@Test func spoolsUploadsAndSendsFiles() async throws {
  let echo = Route(.post, "/api/echo", "Echo", body: .file("Any", limit: 1 << 20)) {
    try .download(path: $0.upload().path, name: "echo.txt")
  }
  let site = try RunningSite([echo])
  let text = (0..<100_000).map(String.init).joined(separator: " ")
  #expect(try await site.ask("POST /api/echo", body: text).body == text)
  #expect(try await site.ask("POST /api/echo").status == 400)
  #expect(try await site.ask("POST /api/echo", body: text + text).status == 413)
  #expect(try await site.ask("POST /api/echo", ["Content-Length: 9000000000"]).status == 413)
  let chunk = "\(String(text.utf8.count, radix: 16))\r\n\(text)\r\n"
  let chunked = ["Transfer-Encoding: chunked"]
  #expect(try await site.ask("POST /api/echo", chunked, body: chunk + "0\r\n\r\n").body == text)
  #expect(
    try await site.ask("POST /api/echo", chunked, body: chunk + chunk + "0\r\n\r\n").status == 413)
  #expect(try Files.list(site.folder.path) == [])
}

@Test func saysThatAPortIsTaken() throws {
  let site = try RunningSite()
  let spare = Site(
    routes: [], events: EventHub(), access: AccessGuard(machineName: "a", token: nil), version: "1"
  ) { _ in nil }
  let error = errorThrown(ServerError.self) {
    try Server(listeningOn: site.server.address, spoolFolder: site.folder.path) { _ in spare }
  }
  #expect(error?.description.contains("is in use") == true)
}

@Test func stopsWhileHandlersAndStreamsWait() async throws {
  let (arrivals, arrived) = AsyncStream<Void>.makeStream()
  let slow = Route(.get, "/api/slow", "Slow") { _ in
    arrived.yield()
    defer { arrived.finish() }
    try await Task.sleep(for: .seconds(3600))
    return .noContent
  }
  let site = try RunningSite([slow])
  let clients = [try await site.open("GET /api/slow"), try await site.open("GET /api/events")]
  var steps = arrivals.makeAsyncIterator()
  await steps.next()
  await site.untilOpenPages(1)
  site.server.stop()
  #expect(await steps.next() == nil)
  #expect(try await clients[0].read() == "")
  #expect(site.events.openPages == 0)
}
