import Testing
import Training
import WatthouseArchives
import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseTrainingFiles

@testable import WatthouseTransferService

extension TestService {
  @discardableResult
  fileprivate func fetch(at seconds: Int = 0) async -> Duration? {
    await work(service.intervals.jobs.activities, at: seconds)
  }

  /// Lists the activity `i<day>` on the stand-in, with a file of that day unless another is given.
  fileprivate func list(day: Int, _ fields: JSON = [:], file: [UInt8]?? = .none) throws {
    let usual: JSON = [
      "id": "i\(day)", "type": "Ride", "source": "GARMIN_CONNECT", "name": "Day \(day)",
      "start_date": CalendarDay.timestamp(unixTime: noon + day * 86_400),
    ]
    let bytes = try file ?? fit(day: day)
    standIn.change {
      $0.activities.append(usual.merging(fields))
      $0.files["i\(day)/file"] = bytes
    }
  }

  fileprivate var names: [String?] { get async throws { try await history.map(\.summary.name) } }
}

private func connected() async throws -> TestService {
  let test = try TestService()
  try await test.connect()
  return test
}

@Test func fetchesEachActivityOnceWithWhatTheAthleteSaidOfIt() async throws {
  let test = try await connected()
  let packed = Deflater.pack(try RideFormat.tcx.write(ride(day: 1)), as: .gzip)
  try test.list(
    day: 1, ["type": "EBikeRide", "icu_rpe": 4, "description": "Wet\r\nroads"], file: packed)
  try test.list(day: 2, ["icu_ftp": 240])
  test.standIn.change { $0.activities.append(["id": "77", "source": "STRAVA"]) }
  for _ in 0..<2 {
    #expect(await test.fetch() == ActivityFetcher.listInterval)
    test.restart()
  }
  #expect(test.standIn.downloads == ["i2/file", "i1/file"])
  let (history, status) = (try await test.history, try await test.status)
  #expect(history.map(\.summary.name) == ["Day 2", "Day 1"])
  #expect(history[1].summary.sport == .eBiking)
  #expect((history[1].perceivedEffort, history[1].notes) == (4, "Wet\nroads"))
  #expect(["fetched", "to_fetch", "from_strava"].map { status[$0].int } == [2, 0, 1])
  let (original, stated) = try await test.store.read {
    (try $0.originalFile(of: history[1].id), try $0.activity(id: history[0].id).statedFTP)
  }
  #expect(original == OriginalFile(name: "i1.tcx.gz", bytes: packed) && stated?.watts == 240)
}

@Test func aBacklogGoesOnAfterARestart() async throws {
  let test = try await connected()
  for day in 1...5 { try test.list(day: day) }
  for _ in 0..<3 { _ = await test.service.intervals.jobs.activities.work(at: .zero) }
  test.restart()
  let status = try await test.status
  #expect((status["fetched"].int, status["to_fetch"].int) == (2, 3))
  await test.fetch()
  #expect(test.standIn.downloads == (1...5).reversed().map { "i\($0)/file" })
}

@Test func neitherFetchesItsUploadsNorUploadsWhatItFetched() async throws {
  let test = try await connected()
  let id = await test.finishRide()
  await test.work(test.service.intervals.jobs.uploads, at: 0)
  // One is known by the receipt. The other's answer was lost, so it is known by its sender's id.
  try test.list(day: 1, ["id": "uploaded", "source": "UPLOAD"])
  try test.list(day: 2, ["source": "UPLOAD", "external_id": id])
  try test.list(day: 3, ["source": "UPLOAD", "external_id": "elsewhere.fit"])
  await test.fetch()
  await test.work(test.service.intervals.jobs.uploads, at: 9999)
  #expect(test.standIn.downloads == ["i3/file"] && test.standIn.uploads == [id])
}

@Test func whatWasDeletedHereStaysDeleted() async throws {
  let test = try await connected()
  try test.list(day: 1)
  await test.fetch()
  try await test.send(.post, "/api/imports", fit(day: 2))
  for record in try await test.history {
    try await test.store.write { try $0.deleteActivity(id: record.id) }
  }
  try test.list(day: 2)
  try await test.send(.delete, "/api/intervals")
  try await test.connect()
  await test.fetch()
  #expect(try await test.names == [])
}

@Test func anOldActivityThatArrivesLateIsFoundWithinADay() async throws {
  let test = try await connected()
  await test.fetch()
  try test.list(day: 1)
  await test.fetch(at: 900)
  #expect(try await test.names == [])
  await test.fetch(at: 86_400)
  #expect(try await test.names == ["Day 1"])
}

@Test func takesTheBestFormThatThereIs() async throws {
  let test = try await connected()
  let totals: JSON = ["moving_time": 1800, "distance": 5000.5, "average_heartrate": 140]
  try test.list(day: 1, file: Array("{}".utf8))
  try test.list(day: 2, file: .some(nil))
  for day in 1...2 {
    let generated = try fit(day: day)
    test.standIn.change { $0.files["i\(day)/fit-file"] = generated }
  }
  try test.list(day: 3, totals, file: [])
  try test.list(day: 4, totals.merging(["source": "MANUAL", "type": "Run"]), file: .some(nil))
  try test.list(day: 5, file: [1, 2, 3])
  try test.list(day: 6, totals)
  for ending in ["i6/file", "i6/fit-file"] { test.standIn.queue(404, for: ending) }
  await test.fetch()
  let history = try await test.history
  #expect(history.map(\.summary.movingSeconds) == [1800, 1800, 60, 60])
  #expect((history[0].summary.sport, history[0].summary.distanceMetres) == (.running, 5000.5))
  #expect(!test.standIn.downloads.contains("i4/file"))
  let warnings = try await test.store.read { try $0.activity(id: history[1].id).warnings }
  #expect(warnings.first?.hasPrefix("only its totals") == true)
  #expect(try await test.status["not_fetched"].elements.map { $0["id"].string } == ["i6", "i5"])

  await test.fetch(at: 86_400)
  #expect(try await test.history.count == 4)
  try await test.send(.post, "/api/intervals/retry")
  await test.fetch(at: 86_401)
  #expect(try await test.names.first == "Day 6")
}

@Test(arguments: [
  (403, "error code: 1010", 30, "firewall"), (403, "<html>Just a moment", 30, "firewall"),
  (403, #"{"status":403,"error":"Access denied"}"#, 30, "Access denied"),
  (401, "<html>Sign in to the hotel's network", 30, "firewall"),
  (200, "<!DOCTYPE html><p>Sign in", 30, "web page"), (302, "", 30, "status 302"),
  (429, "", 7, "too many"), (500, "", 30, "status 500"), (502, "<html>Bad gateway", 30, "502"),
])
func aFailureThatMayPassLosesNothing(status: Int, body: String, wait: Int, words: String)
  async throws
{
  for ending in ["/activities", "/file"] {
    let test = try await connected()
    try test.list(day: 1)
    test.standIn.queue(status, body, headers: ["Retry-After": "7"], for: ending)
    #expect(await test.fetch() == .seconds(wait))
    let (state, calls) = (try await test.status, test.standIn.calls.count)
    #expect(state["needs_key"].bool == false && state["problem"].string?.contains(words) == true)
    await test.fetch(at: wait - 1)
    #expect(test.standIn.calls.count == calls)
    await test.fetch(at: wait)
    let (names, after) = (try await test.names, try await test.status)
    #expect(names == ["Day 1"] && after["problem"] == .null, "\(names) \(after.text)")
  }
}

@Test func aRefusedKeyIsNeverTriedAgain() async throws {
  let test = try await connected()
  try test.list(day: 1)
  test.standIn.queue(401, for: "/file")
  await test.fetch()
  #expect(await test.fetch(at: 9999) == nil && test.standIn.downloads.count == 1)
  try await test.connect()
  await test.fetch(at: 9999)
  #expect(try await test.names == ["Day 1"])
}

@Test func oneActivityThatAlwaysFailsHoldsUpNoOther() async throws {
  let test = try await connected()
  for day in 1...2 { try test.list(day: day) }
  for _ in 0..<20 { test.standIn.queue(500, for: "i2/file") }
  var now = 0
  for _ in 0..<8 { now += Int(await test.fetch(at: now)?.components.seconds ?? 0) }
  let status = try await test.status
  #expect(try await test.names == ["Day 1"])
  #expect(test.standIn.downloads.count { $0 == "i2/file" } == ActivityFetcher.mostFailures)
  #expect(status["not_fetched"].elements.count == 1 && status["problem"] == .null)
}

@Test(arguments: ["90,4000", "2000, 450"])
func aBacklogStopsShortOfTheLimits(remaining: String) async throws {
  let test = try await connected()
  try test.list(day: 1)
  test.standIn.change { $0.headers["X-RateLimit-Remaining"] = remaining }
  await test.fetch()
  await test.fetch(at: 59)
  #expect(test.standIn.downloads == [])
  #expect(try await test.status["paused_until"].string != nil)
  test.standIn.change { $0.headers["X-RateLimit-Remaining"] = "2500,5000" }
  await test.fetch(at: 90_000)
  #expect(try await test.names == ["Day 1"])
  #expect(try await test.status["paused_until"] == .null)
}

@Test func theDailyPauseEndsJustAfterMidnightInUTC() async {
  let limiter = RateLimiter(spacing: .zero)
  await limiter.note(remaining: "2000,500", key: "a")
  #expect(await limiter.takePause(key: "b", unixNow: noon) == nil)
  #expect(await limiter.takePause(key: "a", unixNow: noon) == 12 * 3600 + 60)
  #expect(Duration.seconds(900) / RateLimiter.spacing < 2500)
}
