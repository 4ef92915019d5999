import Testing
import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore

@Suite struct LoadTests {
  let service: HistoryClient
  init() throws { service = try HistoryClient() }

  private func giveLimits() async throws {
    try await service.send(
      .patch, "/api/athletes/1",
      """
      {"ftp_w": 250, "threshold_heart_rate_bpm": 165, "max_heart_rate_bpm": 190, "mass_kg": 75,
       "sex": "male", "birth_date": "1984-03-01", "day": "2024-01-01"}
      """)
  }

  @Test func takesLoadAndEnergyFromHeartRate() async throws {
    try await giveLimits()
    let hard = try await service.activity(service.addSteady(3600, bpm: 165))
    #expect(hard["load"].double == 100 && hard["energy_kcal"].double?.rounded() == 1032)
    #expect(hard["load_kind"].string == "heart_rate" && hard["energy_kind"].string == "heart_rate")
    #expect(hard["assumed"] == .null && hard["zone_name"].string == "Threshold")

    let easy = try await service.addSteady(1800, bpm: 130, at: 86400)
    #expect(try await service.activity(easy)["load"].double == 19.9)
    try await service.send(.patch, "/api/athletes/1", #"{"resting_heart_rate_bpm": 45}"#)
    #expect(try await service.activity(easy)["load"].double == 22.3)
  }

  @Test func saysWhatItAssumesAndPrefersTheAthletesWordToAGuess() async throws {
    let id = try await service.addSteady(3600, bpm: 162)
    let guessed = try await service.activity(id)
    #expect(guessed["assumed"] == ["max_heart_rate", "age", "mass"].json)
    #expect(guessed["load"].double == 100 && guessed["zone"] == .null)
    let rated = try await service.send(.patch, "/api/activities/" + id, #"{"perceived_effort": 5}"#)
    #expect(rated.json["load"].double == 52.6 && rated.json["load_kind"].string == "effort")
  }

  @Test(arguments: [0..<300, 0..<0]) func doesNotTrustAMeterThatDied(working: Range<Int>)
    async throws
  {
    try await giveLimits()
    let samples =
      steadySamples(working, watts: 250, bpm: 165)
      + steadySamples(working.upperBound..<3600, watts: working.isEmpty ? 0 : nil, bpm: 165)
    let ride = try await service.activity(service.ride(samples))
    #expect(ride["load"].double == 100 && ride["energy_kind"].string == "heart_rate")
  }

  @Test(arguments: [Sport.running, .walking, .strength, .boxing, .eBiking])
  func countsOtherSportsTowardsFitnessOnly(sport: Sport) async throws {
    try await giveLimits()
    try await service.addSteady(3600, watts: 400, bpm: 165, sport: sport)
    let day = try await service.get("/api/fitness?from=2024-03-01&to=2024-03-01")
    #expect(day["load"] == [100].json)
    #expect(try await service.get("/api/best-efforts")["efforts"].elements.isEmpty)
  }

  @Test func typesInAndCorrectsAnActivity() async throws {
    let body =
      #"{"sport": "Boxing", "duration_s": 1800, "perceived_effort": 10, "day": "2024-03-01"}"#
    let added = try await service.send(.post, "/api/activities", body)
    #expect(added.status == 201 && added.json["load"].double == 50)
    #expect(added.json["origin"].string == "typed" && added.json["totals_only"].bool == true)
    // With no time given, neither a second one nor a ride at noon is the same session.
    try await service.send(.post, "/api/activities", body)
    try await service.addSteady(1800, bpm: 120, at: 20, sport: .boxing)
    #expect(try await service.listed().count == 3)

    let path = "/api/activities/" + (try #require(added.json["id"].string))
    let changes = #"{"duration_s": 3600, "day": "2024-03-02", "time": "18:30", "energy_kcal": 600}"#
    try await service.send(.patch, path, changes)
    let changed = try await service.get(path)
    #expect(changed["load"].double == 100 && changed["energy_kind"].string == "stated")
    #expect(changed["start"].string == CalendarDay.timestamp(unixTime: firstOfMarch + 109_800))
    #expect(try await service.get(path + "/samples")["t_s"] == .array([]))
  }

  @Test(arguments: [
    (#"{"sport": "running"}"#, "duration_s"),
    (#"{"sport": "running", "duration_s": 0}"#, "time must be from 1"),
    (#"{"sport": "running", "duration_s": 60, "distance_m": -1}"#, "distance must be"),
    (#"{"sport": "running", "duration_s": 60, "time": "25:00"}"#, "18:30"),
    (#"{"sport": "running", "duration_s": 60, "day": "2999-01-01"}"#, "future"),
    (#"{"sport": "running", "duration_s": 60, "day": "1900-01-01"}"#, "1970"),
    (#"{"sport": "running", "duration_s": 60, "perceived_effort": 0}"#, "from 1 to 10"),
    (#"{"sport": "running", "duration_s": 60, "notes": 5}"#, "\"notes\" has the wrong type"),
  ])
  func refusesABadTypedActivity(body: String, says: String) async throws {
    let response = try await service.send(.post, "/api/activities", body)
    #expect(response.status == 400 && response.json["error"].string?.contains(says) == true)
    #expect(try await service.listed().isEmpty)
  }
}
