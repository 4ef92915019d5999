import Testing
import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport

/// Sessions that two devices recorded.
@Suite struct RecordingTests {
  let service: HistoryClient

  init() async throws {
    service = try HistoryClient()
    try await service.send(.patch, "/api/athletes/1", #"{"ftp_w": 250, "day": "2024-01-01"}"#)
  }

  /// The time that is counted by the calendar, the year and the period, which must agree, and the
  /// best power.
  private func counted(athlete: Int = 1) async throws -> [Double?] {
    let query = "athlete_id=\(athlete)&from=2024-03-01&to=2024-03-01"
    let week = try await service.get("/api/calendar?" + query)["weeks"].elements[0]
    let year = try await service.get("/api/year?year=2024&athlete_id=\(athlete)")
    let period = try await service.get("/api/period?" + query)
    let fitness = try await service.get("/api/fitness?" + query)
    #expect(year["moving_s"] == week["moving_s"] && period["moving_s"] == week["moving_s"])
    #expect(fitness["load"].elements[0].double == week["load"].double ?? 0)
    let efforts = try await service.get("/api/best-efforts?athlete_id=\(athlete)")["efforts"]
    return [week["moving_s"].double, efforts.elements.first?["power_w"].double]
  }

  @Test func theRicherStandsAndTheOtherCanBeChosen() async throws {
    let app = try await service.addSteady(600, watts: 210)
    try await service.send(.patch, "/api/activities/" + app, #"{"notes": "Windy"}"#)
    let watch = try await service.addSteady(580, watts: 202, bpm: 140, at: 8)
    #expect(try await counted() == [580, 202])
    #expect(try await service.listed() == [watch])
    #expect(try await service.listed("duplicates=true") == [watch, app])
    let standing = try await service.activity(watch)
    #expect(standing["notes"].string == "Windy" && standing["other_recordings"].int == 1)
    #expect(standing["recordings"].elements.map { $0["duplicate_of"].string } == [watch])

    try await service.send(.post, "/api/activities/\(app)/choose")
    #expect(try await counted() == [600, 210])
    try await service.send(.post, "/api/activities/\(watch)/choose")
    #expect(try await counted() == [580, 202])
    try await service.send(.patch, "/api/activities/" + app, #"{"separate": true}"#)
    #expect(try await counted() == [1180, 210])
  }

  @Test func followsDeletingUndeletingAndMoving() async throws {
    let app = try await service.addSteady(600, watts: 210)
    let watch = "/api/activities/" + (try await service.addSteady(580, watts: 202, bpm: 140, at: 8))
    try await service.send(.delete, watch)
    #expect(try await counted() == [600, 210])
    try await service.send(.post, watch + "/undelete")
    #expect(try await counted() == [580, 202])
    try await service.send(.post, "/api/athletes", #"{"name": "Ada"}"#)
    try await service.send(.patch, watch, #"{"athlete_id": 2}"#)
    #expect(try await counted() == [600, 210])
    #expect(try await counted(athlete: 2) == [580, 202])
    try await service.send(.patch, "/api/activities/" + app, #"{"athlete_id": 2}"#)
    #expect(try await counted() == [nil, nil])
    #expect(try await counted(athlete: 2) == [580, 202])
  }

  @Test(arguments: [true, false]) func ourOwnRideStandsOverAWatchs(isWatchFirst: Bool) async throws
  {
    func addWatch() async throws { try await service.addSteady(600, watts: 200, bpm: 140, at: 1) }
    if isWatchFirst { try await addWatch() }
    let own = try await service.ride(steadySamples(0..<600, watts: 200))
    if !isWatchFirst { try await addWatch() }
    #expect(try await service.listed() == [own])
    #expect(try await service.activity(own)["recordings"].elements.count == 1)
  }

  @Test func keepsApartWhatOnlyLooksAlike() async throws {
    let commute = steadySamples(0..<300, watts: 150) + steadySamples(9000..<9300, watts: 150)
    try await service.ride(commute)
    try await service.addSteady(400, bpm: 150, at: 4000, sport: .running)
    try await service.addSteady(400, bpm: 150, at: 4390, sport: .running)
    try await service.ride(steadySamples(0..<900, watts: 300, bpm: 150), origin: .demo)
    #expect(try await counted() == [1400, 150])
  }

  @Test func aFragmentDoesNotDisplaceAWholeRide() async throws {
    let whole = try await service.addSteady(1200, bpm: 140)
    try await service.addSteady(60, watts: 200, bpm: 140, at: 100)
    #expect(try await service.listed() == [whole])
  }

  @Test(arguments: 1...3 as ClosedRange<UInt64>)
  func theOutcomeDependsOnlyOnWhatIsThere(seed: UInt64) async throws {
    var random = SeededRandom(seed: seed)
    let plans = (0..<8).map { (number: Int) -> (seconds: Int, watts: Double, at: Int) in
      let watts: Int = 100 + 20 * number
      return (40 + 17 * number, Double(watts), random.int(0...400))
    }
    var ids: [String] = []
    for plan in plans.shuffled(using: &random) {
      ids.append(try await service.addSteady(plan.seconds, watts: plan.watts, at: plan.at))
    }
    let expected = try await counted()
    try await service.send(.post, "/api/athletes", #"{"name": "Ada"}"#)
    for id in ids.shuffled(using: &random) {
      try await service.send(.delete, "/api/activities/" + id)
      try await service.send(.patch, "/api/activities/" + id, #"{"athlete_id": 2}"#)
    }
    for id in ids.shuffled(using: &random) {
      try await service.send(.post, "/api/activities/\(id)/undelete")
    }
    #expect(try await counted(athlete: 2) == expected)
    #expect(try await service.listed("athlete_id=2").count < plans.count)
  }
}
