import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import Training
import WatthouseBasics
import WatthouseRoadService
import WatthouseSQLite
import WatthouseStore
import WatthouseSystemCalls

@testable import WatthouseRideService

extension TestProgram {
  fileprivate func start(_ course: CourseChoice) async throws -> RideHost.Running {
    var request = RideRequest(athlete: try await read { try $0.athlete(id: nil) })
    request.course = course
    return try await host.start(request)
  }

  fileprivate func wait(on ride: RideHost.Running, until isSo: (JSON) -> Bool) async throws {
    while !isSo(await ride.courseStatus) {
      try #require(clock.now < .seconds(900))
      try await wait(1)
    }
  }
}

extension RideHost.Running {
  fileprivate var courseStatus: JSON {
    get async { await session.live.status.json["course"] }
  }
}

extension JSON {
  fileprivate func selected(_ key: String) -> JSON? {
    elements.first { $0["selected"].bool == true }?[key]
  }
}

/// Whole rides in the built-in town.
@Suite struct CityRideTests {
  @Test func handlebarButtonsChooseAJobAndSteerAndReplayOnce() async throws {
    let program = try TestProgram(named: ["demo:trainer", "demo:zwift-ride"])
    let result = try await program.run {
      let ride = try await program.start(.city(id: 0, seed: 7, jobs: 1))
      func press(_ button: String) async throws -> JSON {
        await program.simulator.press(button, device: "demo:zwift-ride")
        try await program.wait(0.3)
        return await ride.courseStatus
      }
      try await program.wait(5)
      let moved = try await press("right")
      #expect(moved["offers"].selected("id")?.string == "job:2" && moved["choosing"].bool == true)
      #expect(try await press("up")["choosing"].bool == false)

      try await program.wait(on: ride) { status in
        status["junction"]["turns"].elements.map { $0["label"].string }
          == ["Left", "Straight on", "Right"] && status["junction"]["distance_m"].double ?? 0 > 25
      }
      let presses = [
        ("up", "Straight on"), ("left", "Left"), ("right", "Straight on"), ("right", "Right"),
      ]
      for (button, label) in presses {
        let chosen = try await press(button)["junction"]["turns"].selected("label")
        #expect(chosen?.string == label)
      }
      let street = await ride.courseStatus["junction"]["turns"].selected("street")
      try await program.wait(on: ride) { $0["street"] == street }
      await ride.session.perform(.stop)
      return await ride.result()
    }
    #expect(try await TestProgram.replay(program.capture(of: result.id)) == result.activity.samples)
  }

  @Test func aShiftThatIsInterruptedAndThenFinishedPaysOnce() async throws {
    let first = try TestProgram(named: ["demo:trainer"])
    let (id, score) = try await first.run {
      let ride = try await first.start(.city(id: 0, seed: 7, jobs: 2))
      try await first.wait(on: ride) { $0["on_time"].int == 1 }
      try await first.wait(2)
      return (ride.session.id, await ride.courseStatus["score"].int)
    }
    let program = try TestProgram(folder: first.store.path)
    try await program.run { () async throws in
      for _ in 1...2 { try await program.send(.post, "/api/rides/\(id)/finish") }
    }
    let result = try await RoadLibrary(program.store).result(activityId: id).json
    #expect(score ?? 0 > 0 && result["coins"].int == score && result["purse"].int == score)
  }

  @Test func aShiftThatEndsOnAFailingDiskIsPaidOnceItIsInTheHistory() async throws {
    let first = try TestProgram(named: ["demo:trainer"])
    let ended = try await first.run {
      let ride = try await first.start(.city(id: 0, seed: 7, jobs: 1))
      try await first.wait(on: ride) { $0["on_time"].int == 1 }
      try await first.clock.withTimePaused {
        try await first.store.write {
          try $0.execute(
            "CREATE TRIGGER fault BEFORE INSERT ON sample_run BEGIN SELECT RAISE(ABORT, 'full'); END"
          )
        }
      }
      return await ride.result()
    }
    try #require(ended.outcome != .saved)
    try await first.store.write { try $0.execute("DROP TRIGGER fault") }
    try #require(await ended.journal?.finish() == .saved)

    let program = try TestProgram(folder: first.store.path)
    try await program.run { () async throws in
      for _ in 1...2 { await program.host.reportLateRides() }
    }
    let result = try await RoadLibrary(program.store).result(activityId: ended.id).json
    let score = try #require(ended.status.json["course"]["score"].int)
    #expect(result["complete"].bool == true && result["medal"].string == "silver")
    #expect(result["coins"].int == score + 25 && result["purse"].int == score + 25)
    let unsaved = try await program.store.read { try $0.ridesWithUnsavedResults().count }
    #expect(unsaved == 0)
  }

  /// It is longer than today's shift of one job would be.
  @Test func aShiftOfTheFirstReleaseReplaysToItsEnd() async throws {
    let program = try TestProgram(named: ["demo:trainer"])
    let course = CourseChoice.city(
      id: 0, seed: 7, jobs: nil, options: CityOptions(autoFollow: false, isFlat: true))
    let result = try await program.run {
      let ride = try await program.start(course)
      try await program.wait(600)
      await ride.session.perform(.stop)
      return await ride.result()
    }
    let path = "\(program.store.path)/captures/\(result.id).jsonl"
    let text = String(decoding: try Files.read(path), as: UTF8.self)
    let old = text.replacing(
      #/"course":\{[^}]*\}/#, with: #""course":{"city_id":0,"jobs":1,"kind":"courier","seed":7}"#)
    try #require(old != text)
    #expect(try await TestProgram.replay(Capture(text: old)) == result.activity.samples)
  }
}
