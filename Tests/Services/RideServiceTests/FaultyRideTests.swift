import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import Training
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

@testable import WatthouseRideService

private let trainer = "demo:trainer"

extension TestProgram {
  fileprivate var isLight: Bool {
    switch simulator.rider.load {
    case .power(let power): power.watts <= 80
    case .resistance(let fraction): fraction <= 0.1
    case .grade(let grade): grade.percent <= 0
    case nil: true
    }
  }

  fileprivate func staysLight(for seconds: Int, _ why: Comment) async throws {
    for _ in 0..<4 * seconds {
      try #require(isLight, why)
      try await wait(0.25)
    }
  }

  /// Ends every fault, and sees the workout's power come back.
  fileprivate func recover(_ session: RideSession, from why: Comment) async throws {
    await simulator.fail(requests: [], device: trainer)
    simulator.rider.activity = .pedalling
    await session.perform(.resume)
    try await wait(20)
    let loads = [240.0, 300].map { TrainerTarget.power(Power(watts: $0)) }
    try #require(simulator.rider.load.map(loads.contains) == true, why)
    #expect(await session.live.loadWarning == nil, why)
  }

  /// The simulated rider spins up again under a light load, and so is stopped once it has come.
  fileprivate func collapse(_ why: Comment) async throws {
    simulator.rider.activity = .stalling
    for _ in 0..<32 where !isLight { try await wait(0.25) }
    try #require(isLight, why)
    simulator.rider.activity = .stopped
  }
}

@Test func aWorkoutFileIsRiddenThroughEveryFault() async throws {
  let path =
    String(#filePath.dropLast(Files.name(of: #filePath).count)) + "Fixtures/over-unders.zwo"
  let workout = try Workout(fileBytes: try Files.read(path), name: path) { Issue.record("\($0)") }
  let program = try TestProgram(named: [trainer, "demo:heart-rate"])
  let id = try await program.run {
    let session = try await program.start(workout: workout).session
    try await program.wait(70)

    try await program.collapse("a collapse")
    await program.simulator.inject(.silence(.seconds(15)), device: trainer)
    try await program.staysLight(for: 20, "silence, and then still pedals")
    for mode in [ControlMode.resistance, .slope, .heartRate, .erg] {
      await session.perform(.resume)
      await session.perform(.mode(mode))
      try await program.staysLight(for: 4, "another mode")
    }
    try await program.recover(session, from: "a collapse")

    await program.simulator.fail(requests: [0x05], device: trainer)
    try await program.collapse("a collapse on a trainer that refuses power")
    try await program.recover(session, from: "refused power")

    try await program.send(.post, "/api/devices/calibrate", ["device": trainer])
    try await program.wait(1)
    try await program.staysLight(for: 1, "a calibration")
    await session.perform(.pause)
    try await program.staysLight(for: 10, "Pause in a calibration")
    let devices = await program.host.pool.view(of: 1).json["devices"].elements
    #expect(devices.compactMap { $0["calibration"]["state"].string } == ["failed"])
    try await program.recover(session, from: "a calibration")

    for requests in [[0x11], [0x11, 0x05]] as [Set<UInt8>] {
      await program.simulator.fail(requests: requests, device: trainer)
      await session.perform(.pause)
      try await program.wait(1)
      try await program.staysLight(for: 5, "Pause on a trainer that refuses a slope")
      try await program.recover(session, from: "a refused slope")
    }

    await program.simulator.fail(requests: [0x11, 0x05, 0x04], device: trainer)
    await session.perform(.pause)
    try await program.wait(3.5)
    #expect(await session.live.loadWarning?.contains("Demo trainer") == true)
    try await program.recover(session, from: "a stuck load")

    await program.simulator.inject(.controlRevoked, device: trainer)
    try await program.recover(session, from: "lost control")
    for isInRange in [false, true] {
      await program.simulator.setInRange(isInRange, device: trainer)
      try await program.wait(10)
    }
    try await program.recover(session, from: "a drop-out")

    program.simulator.hangLinks(to: trainer)
    await session.perform(.pause)
    try await program.wait(20)
    try await program.staysLight(for: 1, "Pause on a link that hangs")
    try await program.recover(session, from: "a hung link")
    return session.id
  }
  #expect(program.isLight, "after the exit")

  let next = try TestProgram(folder: program.store.path)
  next.wallOffset.withLock { $0 += 600 }
  let samples = try await next.run {
    next.simulator.rider.activity = .stopped
    try await next.wait(30)
    let ride = try await next.host.resume(id)
    try await next.wait(5)
    #expect(next.simulator.rider.load == .grade(Grade(percent: 0)), "a load may have been left")
    try await next.recover(ride.session, from: "an interruption")
    return await ride.result().activity.samples
  }
  #expect(samples.count == 1080 && samples.lapRanges.count == 10 && next.isLight)
}
