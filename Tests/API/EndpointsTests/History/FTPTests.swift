import Testing
import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore

@Suite struct FTPTests {
  let service: HistoryClient
  init() throws { service = try HistoryClient() }

  private func rampTest(origin: ActivityRecord.Origin = .real) async throws -> String {
    try await service.ride(
      steadySamples(0..<60, watts: 360), start: CalendarDay.today.localStart, origin: origin,
      rampTestWatts: 270)
  }

  @Test func acceptingATestLeavesEarlierRidesAsTheyWereJudged() async throws {
    let old = try await service.addSteady(60, watts: 200)
    try await service.send(.patch, "/api/athletes/1", #"{"ftp_w": 200}"#)
    let test = try await rampTest()
    #expect(try await service.activity(test)["test"]["can_accept"].bool == true)
    let athlete = try await service.send(.post, "/api/activities/\(test)/accept-ftp").json
    #expect(athlete["ftp_w"].double == 270)

    let later = try await service.ride(
      steadySamples(0..<60, watts: 200), start: CalendarDay.today.localStart + 100)
    var ftps: [Double?] = []
    for id in [old, test, later] { ftps.append(try await service.activity(id)["ftp_w"].double) }
    #expect(ftps == [200, 200, 270])
    let result = try await service.activity(test)["test"]
    #expect(result["is_accepted"].bool == true && result["can_accept"].bool == false)
    try await service.send(.post, "/api/activities/\(test)/accept-ftp")
    #expect(try await service.activity(later)["own_ftp_w"] == .null)
  }

  @Test(arguments: [ActivityRecord.Origin.demo, .replay])
  func aDemoTestShowsItsResultAndSetsNothing(origin: ActivityRecord.Origin) async throws {
    let id = try await rampTest(origin: origin)
    let result = try await service.activity(id)["test"]
    #expect(result["ftp_w"].double == 270 && result["can_accept"].bool == false)
    #expect(try await service.send(.post, "/api/activities/\(id)/accept-ftp").status == 409)
    #expect(try await service.get("/api/athletes/1")["ftp_w"] == .null)
  }

  @Test(arguments: [(1200, 285.0), (900, nil)])
  func theTwentyMinuteTestNeedsAllTwentyMinutes(seconds: Int, ftp: Double?) async throws {
    let workout = try Workout(
      name: "Twenty-minute test",
      steps: [.init(.time(seconds: 600), target: .init(0.6, .ftp)), .init(.time(seconds: 1200))])
    let samples =
      steadySamples(0..<600, watts: 400, target: 150)
      + steadySamples(600..<600 + seconds, watts: 300)
    let ride = try await service.activity(service.ride(samples, workout: workout))
    #expect(ride["test_ftp_w"].double == ftp)
  }

  @Test func offersEachChangeThatFilesState() async throws {
    try await service.send(.patch, "/api/athletes/1", #"{"ftp_w": 280}"#)
    var ids: [String] = []
    for (day, ftp) in [220.0, 220, 240, 9999, 240, 255].enumerated() {
      ids.append(try await service.addSteady(40, watts: 200, at: day * 86400, statedFTP: ftp))
    }
    let path = "/api/athletes/1/past-ftps"
    #expect(try await service.get(path)["offers"].numbers("ftp_w") == [220, 240, 255])
    try await service.send(.post, path, #"{"activity_ids": ["\#(ids[2])"]}"#)
    #expect(try await service.get(path)["offers"].numbers("ftp_w") == [220, 255])
    #expect(try await service.send(.post, path, #"{"activity_ids": ["x"]}"#).status == 409)
    #expect(try await service.send(.post, path).json["ftp_w"].double == 280)
    #expect(try await service.get(path)["offers"] == .array([]))
    let judged = try await service.get("/api/activities")["activities"].numbers("ftp_w")
    #expect(judged == [255, 240, 240, 240, 220, 220])
  }
}
