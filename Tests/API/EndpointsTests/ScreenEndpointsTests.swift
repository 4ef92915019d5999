import Testing
import WatthouseBasics
import WatthouseEndpoints
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport

@Suite struct ScreenEndpointsTests {
  private let store: Store
  private let router: Router

  init() throws {
    store = try Store(folder: TemporaryFolder().path)
    router = Router(ScreenEndpoints(store: store, events: EventHub()).routes)
  }

  private func change(_ athletes: [String: [String: String]]) async throws -> Response {
    try await router.send(.patch, "/api/options", json: ["athletes": athletes])
  }

  private func stored() async throws -> JSON {
    try await router.send(.get, "/api/options").json["athletes"]
  }

  @Test func optionsAreMergedAndGoWithTheirAthlete() async throws {
    _ = try await store.write { try $0.save(Athlete(name: "Åsa")) }
    _ = try await change([
      "1": ["erg_pacing": "{\"a_b\":1}", "beeps": "false"], "2": ["city": "3"],
    ])
    _ = try await change(["1": ["beeps": "", "figuresFree": "[]"]])
    let first = ["erg_pacing": "{\"a_b\":1}", "figuresFree": "[]"]
    #expect(try await stored() == ["1": first, "2": ["city": "3"]].json)
    try await store.write { try $0.removeAthlete(id: 2) }
    #expect(try await stored() == ["1": first].json)
  }

  @Test(arguments: [
    ("9", "a", "1", "there is no athlete 9"), ("me", "a", "1", "must be ids"),
    ("1", "", "1", "1 to 100 bytes"), ("1", "a", "{", "must be a JSON text"),
  ])
  func aFaultyChangeIsRefused(id: String, name: String, text: String, cause: String) async throws {
    let answer = try await change([id: [name: text, "sound": "true"]])
    #expect(answer.json["error"].string?.contains(cause) == true)
    #expect(try await stored()["1"] == .object([]))
  }

  @Test func anAthletesOptionsHaveALimit() async throws {
    let text = "\"" + String(repeating: "x", count: 63_997) + "\""
    #expect(try await change(["1": ["a": text]]).status == 200)
    #expect(try await change(["1": ["b": "1"]]).json["error"].string?.contains("64,000") == true)
  }
}
