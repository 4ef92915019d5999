import Testing
import WatthouseRouting
import WatthouseStore

@Suite struct ActivityTests {
  let service: HistoryClient

  init() async throws {
    service = try HistoryClient()
    let limits = #"{"ftp_w": 250, "max_heart_rate_bpm": 200, "day": "2024-01-01"}"#
    try await service.send(.patch, "/api/athletes/1", limits)
  }

  @Test func analysesARide() async throws {
    let id = try await service.add([(120, 350), (300, 150), (60, 204)], on: "2024-03-01")
    let ride = try await service.get("/api/activities/\(id)")
    #expect(ride["intervals"].numbers("target_error_percent") == [75, -25, 2])
    #expect(ride["intervals"].numbers("on_target_percent") == [0, 0, 100])
    let zones = ["power", "heart_rate"].map {
      ride["distributions"][$0]["zones"].numbers("duration_s")
    }
    #expect(zones == [[0, 300, 60, 0, 0, 120, 0], [0, 0, 480, 0, 0]])
    #expect(ride["w_prime"]["lowest_balance_kj"].double == 8)

    let part = try await service.get("/api/activities/\(id)/figures?from_s=60&to_s=179")
    #expect([part["average_power_w"].double, part["work_kj"].double] == [250, 30])
    let samples = try await service.get("/api/activities/\(id)/samples")
    #expect(samples["w_prime_balance_kj"].elements[419].double == 17.3)
    #expect(samples["cadence_rpm"] == .null)
  }

  @Test func marksOnlyWhatBeatsEveryEarlierRide() async throws {
    try await service.add([(10, 500), (290, 100)], on: "2024-03-01")
    try await service.add([(300, 900)], on: "2024-03-01", at: 100, sport: .rowing)
    let id = try await service.add([(600, 250)], on: "2024-03-02")
    try await service.add([(600, 400)], on: "2024-03-03")
    let efforts = try await service.get("/api/activities/\(id)")["best_efforts"].elements
    let newBests = efforts.filter { $0["is_new_best"].bool == true }.map { $0["duration_s"].int }
    #expect(newBests == [30, 60, 120, 300])
  }

  @Test func editsClearsDeletesAndBringsBack() async throws {
    let path = "/api/activities/" + (try await service.add([(60, 200)], on: "2024-03-01"))
    try await service.send(.patch, path, #"{"name": "<b>", "notes": "x", "perceived_effort": 7}"#)
    let edited = try await service.send(.patch, path, #"{"notes": null, "own_ftp_w": 200}"#).json
    let seen = ["name", "notes", "perceived_effort", "intensity"].map { edited[$0] }
    #expect(seen == [.string("<b>"), .null, .number(7), .number(1)])
    try await service.send(.delete, path)
    #expect(try await service.get("/api/activities")["activities"].elements.isEmpty)
    #expect(try await service.send(.post, path + "/undelete").json == edited)
  }

  @Test func takesBestsAlongToAnotherAthlete() async throws {
    let id = try await service.add([(60, 200)], on: "2024-03-01")
    try await service.send(.post, "/api/athletes", #"{"name": "Ada"}"#)
    try await service.send(.patch, "/api/activities/\(id)", #"{"athlete_id": 2}"#)
    #expect(try await service.get("/api/best-efforts")["efforts"].elements.isEmpty)
    #expect(try await service.get("/api/best-efforts?athlete_id=2")["efforts"].elements.count == 11)
    #expect(try await service.send(.delete, "/api/athletes/2").status == 409)
    #expect(try await service.send(.delete, "/api/athletes/2?with_activities=true").status == 204)
  }

  @Test func listsInPages() async throws {
    for day in 1...3 { try await service.add([(10, 200)], on: "2024-03-0\(day)") }
    let first = try await service.get("/api/activities?limit=2")
    let second = try await service.get(
      "/api/activities?limit=2&before=\(first["next"].string ?? "")")
    let days = [first, second].flatMap { $0["activities"].elements.map { $0["day"].string } }
    #expect(days == ["2024-03-03", "2024-03-02", "2024-03-01"] && second["next"] == .null)
  }

  @Test(arguments: [
    (Route.Method.patch, "/api/athletes/1", #"{"ftp_w": 1e300}"#, 400, "FTP must be from"),
    (.patch, "/api/athletes/1", #"{"ftp": 200}"#, 400, "\"ftp\" cannot be set"),
    (.patch, "/api/athletes/1", #"{"units": "si"}"#, 400, "metric or imperial"),
    (.patch, "/api/athletes/1", #"{"birth_date": "1990-02-30"}"#, 400, "birth_date"),
    (.post, "/api/athletes", #"{"name": "RIDER"}"#, 409, "already"),
    (.post, "/api/athletes", "{}", 400, "needs a name"),
    (.get, "/api/activities?athlete_id=9", "", 404, "no athlete 9"),
    (.get, "/api/activities/nothing", "", 404, "no activity nothing"),
    (.get, "/api/activities/last/figures?from_s=9&to_s=1", "", 400, "to_s"),
    (.patch, "/api/activities/last", #"{"perceived_effort": 11}"#, 400, "from 1 to 10"),
    (.get, "/api/calendar?from=0001-01-01", "", 400, "too long"),
    (.get, "/api/fitness?from=2024-02-01&to=2024-01-01", "", 400, "after the last"),
  ])
  func refusesBadInput(
    method: Route.Method, target: String, body: String, status: Int, says: String
  )
    async throws
  {
    try await service.add([(10, 200)], on: "2024-03-01")
    let response = try await service.send(method, target, body)
    #expect(response.status == status && response.json["error"].string?.contains(says) == true)
  }
}
