import Testing
import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore

/// The figures that the pages lead with.
@Suite struct PageTests {
  let service: HistoryClient

  init() async throws {
    service = try HistoryClient()
    let limits = #"{"ftp_w": 250, "mass_kg": 80, "day": "2024-01-01"}"#
    try await service.send(.patch, "/api/athletes/1", limits)
  }

  @Test func setsARideBesideItsPlanAndTheLastTime() async throws {
    let workout = try Workout(
      name: "Hold", steps: [.init(.time(seconds: 720), target: .init(1, .ftp))])
    func ride(_ seconds: Int, watts: Double, day: Int, origin: ActivityRecord.Origin = .real)
      async throws -> String
    {
      try await service.ride(
        steadySamples(0..<seconds, watts: watts, target: 250), start: firstOfMarch + day * 86400,
        origin: origin, workout: workout)
    }
    let first = try await ride(720, watts: 200, day: 0)
    _ = try await ride(720, watts: 250, day: 1, origin: .demo)
    let page = try await service.activity(ride(360, watts: 250, day: 2))
    let planned = ["duration_s", "load", "work_kj", "done_percent", "on_target_percent"]
    #expect(planned.map { page["planned"][$0].double } == [720, 20, 180, 50, 100])
    #expect(
      page["last_time"]["id"].string == first && page["last_time"]["on_target_percent"].int == 0)
    #expect(page["new_bests"].numbers("duration_s") == [1, 5, 15, 30, 60, 120, 300])
  }

  @Test func labelsASessionByItsHardWork() async throws {
    var stretches: [(seconds: Int, watts: Double)] = [(900, 150)]
    for _ in 0..<4 { stretches += [(180, 282), (180, 125)] }
    let page = try await service.activity(service.add(stretches, on: "2024-03-01"))
    #expect(page["zone_name"].string == "VO2 max" && page["intensity"].double ?? 1 < 0.9)
    let shape = page["shape"].elements.compactMap(\.double)
    #expect(shape.count == 24 && shape.first == 0.6 && shape.max() == 1.13)
  }

  @Test func tellsWorkFromRest() async throws {
    var samples = lappedSamples([(60, 125), (60, 280), (60, 125)])
    for index in samples.indices { samples[index].targetWatts = samples[index].watts }
    let intervals = try await service.activity(service.ride(samples))["intervals"]
    #expect(intervals.elements.map { $0["is_work"].bool } == [false, true, false])
    #expect(intervals.numbers("zone") == [1, 5, 1])
  }

  @Test func givesARoadsTrackAndAscent() async throws {
    var samples = steadySamples(0..<2001, watts: 200)
    for index in samples.indices {
      samples[index].position = Position(latitude: 45 + Double(index) / 20_000, longitude: 7)
      samples[index].altitudeMetres = Double(index) / 20
    }
    let id = try await service.ride(samples)
    let track = try await service.get("/api/activities/\(id)/track")["latitude"].elements
    #expect(track.count == 1000 && track.first?.double == 45 && track.last?.double == 45.1)
    #expect(try await service.activity(id)["ascent_m"].double == 100)
  }

  @Test func anFTPOfYearsAgoShowsNoGain() async throws {
    try await service.send(.patch, "/api/athletes/1", #"{"ftp_w": 260, "day": "2025-06-07"}"#)
    let progress = try await service.get("/api/progress?from=2025-06-01&to=2025-06-30")
    #expect(progress["ftps"].numbers("ftp_w") == [260, 260])
    #expect(try await service.get("/api/period?from=2025-05-01&to=2025-05-31")["ftp_w"] == .null)
  }

  @Test func saysWhatHasChanged() async throws {
    let target = "/api/progress?from=2024-03-01&to=2024-03-07"
    #expect(
      try await service.get(target)["sentence"].string?.hasPrefix("There is no training") == true)
    for day in 0..<7 { try await service.addSteady(3600, watts: 250, at: day * 86400) }
    try await service.send(.patch, "/api/athletes/1", #"{"ftp_w": 260, "day": "2024-03-07"}"#)
    let progress = try await service.get(target)
    #expect(
      progress["sentence"].string
        == "In 7 days your fitness rose from 0 to 15, and your FTP rose from 250 to 260 W.")
    #expect(progress["form_band"].string == "Overreaching")
    #expect(progress["ftps"].numbers("w_per_kg") == [3.13, 3.25])
    #expect(progress["weeks"].elements.map { $0["zones_s"].elements[3].int } == [10800, 14400])
  }

  @Test func sumsUpAYearAndAPeriod() async throws {
    try await service.add([(360, 250)], on: "2023-12-31", at: 86000)
    try await service.add([(360, 250)], on: "2024-01-01", at: 0)
    try await service.add([(720, 250)], on: "2024-12-31")
    try await service.send(
      .post, "/api/activities", #"{"sport": "walking", "duration_s": 60, "day": "2024-12-30"}"#)
    let year = try await service.get("/api/year?year=2024")
    #expect(year["first_year"].int == 2023 && year["load"].int == 30)
    #expect(year["months"].numbers("count") == [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2])
    let days = year["daily_load"].elements
    #expect(days.count == 366 && days.first?.int == 10 && days.last?.int == 20)
    let period = try await service.get("/api/period?from=2024-12-01&to=2024-12-31")
    #expect(["moving_s", "unzoned_s", "ftp_w"].map { period[$0].int } == [780, 60, 250])
  }

  @Test func searchesAndFilters() async throws {
    var ids: [String] = []
    for (day, text) in ["Größe Runde", "100% [hill]", "Évian *"].enumerated() {
      ids.append(try await service.addSteady(10, watts: 200, at: day * 86400))
      let changes: JSON = [day == 2 ? "notes" : "name": text, "sport": day == 1 ? "rowing" : nil]
      try await service.send(.patch, "/api/activities/" + ids[day], changes.text)
    }
    let queries: [(String, [Int])] = [
      ("q=runde%20GR%C3%96", [0]), ("q=%C3%A9VIAN", [2]), ("q=%25", [1]), ("q=%5Bhill%5D", [1]),
      ("q=*", [2]), ("q=_", []), ("q=%3F", []), ("q=rowing", [1]), ("sport=cycling", [2, 0]),
      ("from=2024-03-02&to=2024-03-02", [1]), ("setting=outdoor", []),
    ]
    for (query, expected) in queries {
      #expect(try await service.listed(query) == expected.map { ids[$0] }, "\(query)")
    }
    let page = try await service.get("/api/activities?limit=1&sport=cycling&totals=true")
    #expect(page["totals"]["count"].int == 2 && page["sports"] == ["cycling", "rowing"].json)
  }
}
