import Testing
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseTestSupport

private struct Settings: Decodable { let powerW: Double }
private struct Broken: Error, CustomStringConvertible { let description = "the disk is full" }

private let routes = [
  Route(.get, "/api/things/{id}", "One", answer: "It") { ["id": $0.path("id")] },
  Route(.get, "/api/things/last", "Last") { _ in .json(["last": true]) },
  Route(.get, "/api/things", "All", query: [.string("search", "Words").required]) {
    .json([
      "search": $0.query("search"), "limit": try $0.integer("limit", in: 1...9),
      "scale": try $0.number("scale", in: 0...2),
    ])
  },
  Route(.post, "/api/things", "Add", body: .json([.number("power_w", "Power")], limit: 40)) {
    .json(["power_w": try $0.decode(Settings.self).powerW], status: 201)
  },
  Route(.delete, "/api/things/{id}", "Delete") { _ in throw Broken() },
]

private let cases: [(Route.Method, String, String, Int, String)] = [
  (.get, "/api/things/a%2Fb%20c+d", "", 200, #"{"id":"a/b c+d"}"#),
  (.get, "/api/things/last", "", 200, #"{"last":true}"#),
  (
    .get, "/api/things?search=sweet+sp%C3%B6t%&limit=3", "", 200,
    #"{"search":"sweet spöt%","limit":3}"#
  ),
  (.get, "/api/things", "", 400, #"the query needs \"search\""#),
  (.get, "/api/things?search=a&limit=99999999999999999999", "", 400, "from 1 to 9"),
  (.get, "/api/things?search=a&scale=nan", "", 400, #"\"scale\" must be a number"#),
  (.post, "/api/things", #"{"power_w":200}"#, 201, #"{"power_w":200}"#),
  (.post, "/api/things", "", 400, #"\"power_w\" is missing"#),
  (.post, "/api/things", "{", 400, "not valid JSON"),
  (.post, "/api/things", String(repeating: " ", count: 41), 413, "limit of 40 bytes"),
  (.put, "/api/things", "", 405, "takes GET, POST"),
  (.get, "/api/nothing", "", 404, "there is no /api/nothing"),
  (.delete, "/api/things/1", "", 500, #"{"error":"the disk is full"}"#),
]

@Test(arguments: cases)
func routesAndRefuses(method: Route.Method, target: String, body: String, status: Int, part: String)
  async throws
{
  let response = try await Router(routes).send(method, target, body: Array(body.utf8))
  #expect(response.status == status)
  #expect(String(decoding: response.bytes, as: UTF8.self).contains(part))
}

@Test func describesItsRoutes() {
  let paths = routes.openAPI(version: "1")["paths"]
  #expect(paths.members.map(\.key) == ["/api/things", "/api/things/last", "/api/things/{id}"])
  let schema = paths["/api/things"]["post"]["requestBody"]["content"]["application/json"]["schema"]
  #expect(schema["properties"]["power_w"]["type"].string == "number")
  #expect(paths["/api/things/{id}"]["get"]["parameters"].elements.first?["in"].string == "path")
}

@Test func keepsAUsersFileNameAsText() {
  let header = Response.download([], name: "Tür \"1\"\r\nX: a/b.fit").headers["Content-Disposition"]
  #expect(
    header
      == #"attachment; filename="T__r__1___X__a_b.fit"; filename*=UTF-8''T%C3%BCr%20%221%22__X%3A%20a_b.fit"#
  )
}

@Test func readsBackAnyEncodedTarget() {
  var random = SeededRandom(seed: 1)
  let alphabet = Array("ab%+&=?/ é😀\n")
  for _ in 0..<500 {
    let text = String(
      (0...Int.random(in: 0..<8, using: &random)).map { _ in alphabet.randomElement(using: &random)!
      })
    let encoded = text.utf8.map { "%" + String(256 + Int($0), radix: 16).dropFirst() }.joined()
    let head = RequestHead(method: "GET", target: "/\(encoded)?q=\(encoded)&\(text)")
    #expect(head.segments == [text] && head.query["q"] == text)
  }
}

@Test(arguments: [
  ("0.0.0.0", "0.0.0.0:9"), ("shed:0", "shed:0"), ("[::1]:80", "[::1]:80"), ("[::]", "[::]:9"),
  ("", nil), (":80", nil), ("a:65536", nil), ("[::1", nil), ("[::1]80", nil), ("a:", nil),
])
func readsAddresses(text: String, expected: String?) {
  #expect(SocketAddress(text, defaultPort: 9)?.description == expected)
}
