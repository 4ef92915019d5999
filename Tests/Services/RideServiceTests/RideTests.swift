import BLECore
import FitnessDevices
import FitnessProfiles
import FitnessSimulator
import Glibc
import Testing
import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTestSupport

@testable import WatthouseRideService

@Test(arguments: ["trainer", "tacx", "wahoo"])
func eachTrainerFollowsAWorkout(kind: String) async throws {
  let program = try TestProgram(named: ["demo:\(kind)"])
  let result = try await program.run { try await program.start().result() }
  let saved = try await program.store.read {
    (try $0.record(id: result.id), try $0.activity(id: result.id))
  }
  #expect(saved.0.origin == .demo && saved.0.state == .finished && saved.1.samples.count == 240)
  for (lap, watts) in [100.0, 240, 120, 200].enumerated() {
    let middle = saved.1.samples[(lap * 60 + 15)..<(lap * 60 + 55)]
    #expect(middle.allSatisfy { $0.lap == lap })
    #expect(abs(middle.compactMap(\.watts).reduce(0, +) / 40 - watts) < 5)
  }
}

@Test func eachNewPowerIsPublishedOnce() async throws {
  let events = RecordedEvents()
  let program = try TestProgram(named: ["demo:trainer"], publisher: events)
  _ = try await program.run { try await program.start().result() }
  let watts = events["power"].compactMap { $0["power_w"].double }
  #expect(watts.count > 240 && zip(watts, watts.dropFirst()).allSatisfy { $0 != $1 })
  #expect(watts.contains(100) && watts.contains(240))
}

@Test func aDropOutIsUnknownAndTheTargetReturnsWithinASecond() async throws {
  let program = try TestProgram(named: ["demo:trainer"])
  let samples = try await program.run {
    let ride = try await program.start()
    try await program.wait(70)
    await program.simulator.setInRange(false, device: "demo:trainer")
    try await program.wait(10)
    #expect(program.simulator.rider.load == nil)
    await program.simulator.setInRange(true, device: "demo:trainer")
    try await program.wait(1)
    #expect(program.simulator.rider.load == .power(Power(watts: 240)))
    return await ride.result().activity.samples
  }
  #expect(samples.count == 240 && samples[72..<79].allSatisfy { $0.watts == nil })
}

@Test(arguments: [
  ["trainer", "heart-rate", "power"], ["tacx", "heart-rate"], ["wahoo", "speed-cadence"],
  ["speed-cadence"],
  ["rower"], ["bikeerg", "heart-rate"],
])
func aReplayGivesTheSameSamples(kinds: [String]) async throws {
  let ids = kinds.map { "demo:" + $0 }
  let program = try TestProgram(named: ids)
  let result = try await program.run {
    // The links are older than the ride, as they are in the service.
    await program.host.pool.wake(1)
    try await program.wait(7.3)
    let ride = try await program.start()
    let commands: [RideCommand] = [
      .change(.intensity, by: 5), .source(.power, device: ids[0]), .pause, .resume, .skip,
      .extend(seconds: 30),
    ]
    for command in commands {
      try await program.wait(11.111)
      await ride.session.perform(command)
    }
    try await program.send(
      .put, "/api/devices/settings",
      ["device": ids.last, "settings": ["wheel_m": 1.5, "doubles_power": true] as JSON])
    for isInRange in [false, true] {
      try await program.wait(6.007)
      await program.simulator.setInRange(isInRange, device: ids[0])
    }
    return await ride.result()
  }
  let capture = try program.capture(of: result.id)
  #expect(result.activity.samples.count > 150 && !capture.text.contains("demo:"))
  let replayed = try await TestProgram.replay(capture)
  #expect(replayed.count == result.activity.samples.count)
  #expect(zip(replayed, result.activity.samples).filter { $0 != $1 }.map(\.0.second) == [])
}

@Test func aRideResumesInAnotherProcessAndReplaysWhole() async throws {
  let first = try TestProgram(named: ["demo:trainer", "demo:heart-rate"])
  let id = try await first.run {
    let ride = try await first.start()
    try await first.wait(100.6)
    return ride.session.id
  }
  // A crash can leave half a line.
  try OutputFile("\(first.store.path)/captures/\(id).jsonl", appending: true).write(
    Array(#"{"t_s":10"#.utf8))

  let second = try TestProgram(folder: first.store.path)
  second.wallOffset.withLock { $0 += 400 }
  let samples = try await second.run {
    #expect(
      try await second.send(.get, "/api/rides").json["interrupted"].elements.map { $0["id"].string }
        == [id])
    return try await second.host.resume(id).result().activity.samples
  }
  #expect(samples.count == 240 && samples[99].second == 99 && samples[100].second >= 400)
  #expect(samples[110].targetWatts == 240 && samples[110].heartRateBpm != nil)
  #expect(try await TestProgram.replay(second.capture(of: id)) == samples)
}

@Test func aWallClockThatJumpsRedatesTheRideAndLeavesItsLength() async throws {
  let program = try TestProgram()
  program.wallOffset.withLock { $0 = 0 }
  let id = try await program.run(with: [(.trainer, "air:own", -50)]) {
    let ride = try await program.start()
    try await program.wait(100)
    program.wallOffset.withLock { $0 = 1_800_000_000 }
    return await ride.result().id
  }
  let summary = try await program.store.read { try $0.record(id: id).summary }
  #expect(
    summary.durationSeconds == 239 && (1_800_000_000...1_800_000_005).contains(summary.start ?? 0))
}

@Test func aRideThatNeverStartsLeavesNothing() async throws {
  let program = try TestProgram()
  try await program.run {
    let id = try await program.send(.post, "/api/rides").json["id"].string ?? ""
    try await program.wait(30)
    #expect(try await program.send(.post, "/api/rides").status == 409)
    #expect(try await program.send(.post, "/api/rides/\(id)/finish").json["activity_id"] == .null)
    #expect(try await program.send(.get, "/api/activities/\(id)/capture").status == 404)
  }
  #expect(try await program.store.read { try $0.records() }.isEmpty)
}

@Test func aSecondScreenGetsTheWholeRideAndBadCommandsAreNamed() async throws {
  let program = try TestProgram(named: ["demo:trainer"])
  try await program.run {
    let id =
      try await program.send(.post, "/api/rides", ["workout_id": "any"]).json["id"].string ?? ""
    try await program.wait(90.9)
    let ride = try await program.send(.get, "/api/rides/\(id)").json
    #expect(ride["samples"].elements.count == 90 && ride["plan"]["steps"].elements.count == 4)
    let refusal = try await program.send(
      .post, "/api/rides/\(id)/commands", ["action": "intensity", "percent": 1e9])
    #expect(
      refusal.status == 400
        && refusal.json["error"].string == "\"percent\" must be a number from 10 to 200")
    #expect(
      try await program.send(.post, "/api/rides/\(id)/finish").json["activity_id"].string == id)
  }
}

@Test func theOldestCapturesMakeRoom() throws {
  let folder = CaptureFolder(dataFolder: try TemporaryFolder().path)
  try Files.createFolder(folder.path)
  for (age, name) in ["new", "middle", "old"].enumerated() {
    try Files.write([UInt8](repeating: 0x20, count: 100), to: "\(folder.path)/\(name)")
    let time = timeval(tv_sec: 1000 - age, tv_usec: 0)
    utimes("\(folder.path)/\(name)", [time, time])
  }
  folder.trim(to: 250)
  #expect(try Files.list(folder.path) == ["middle", "new"])
  #expect(folder.file(of: "../watthouse") == nil)
}
