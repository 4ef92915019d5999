import Testing
import WatthouseBasics
import WatthouseRouting

@Suite struct AreaTests {
  @Test func keepsWhatEachAthleteTrainsInTheirOrder() async throws {
    let service = try HistoryClient()
    let first = try await service.get("/api/athletes/1")
    #expect(first["areas"] == ["cycling", "ergs", "heart_rate", "game", "boxing"].json)
    #expect(first["has_chosen_areas"].bool == false)

    try await service.send(.patch, "/api/athletes/1", #"{"areas": ["boxing", "heart_rate"]}"#)
    try await service.send(.patch, "/api/athletes/1", #"{"name": "Ada"}"#)
    for wrong in ["[]", #"["golf"]"#, #"["game", "game"]"#] {
      let answer = try await service.send(.patch, "/api/athletes/1", #"{"areas": \#(wrong)}"#)
      #expect(answer.json["error"].string?.contains("area") == true, "\(wrong)")
    }
    let changed = try await service.get("/api/athletes/1")
    #expect(changed["areas"] == ["boxing", "heart_rate"].json)
    #expect(changed["has_chosen_areas"].bool == true)
  }
}
