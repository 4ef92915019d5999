import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import Training
import WatthouseBasics

@testable import WatthouseRideService

extension TestProgram {
  fileprivate func press(_ buttons: String..., on device: String = "demo:controller") async throws {
    for button in buttons {
      try await send(.post, "/api/devices/press", ["device": device, "button": button])
      try await wait(0.3)
    }
  }
}

@Test(arguments: [
  ("controller", "shift_up"), ("zwift-click", "right_shift_upper"), ("di2", "channel_2"),
])
func aPressShiftsOneGearAndReplaysOnce(model: String, button: String) async throws {
  let program = try TestProgram(named: ["demo:trainer", "demo:" + model])
  let result = try await program.run {
    let ride = try await program.start(workout: nil)
    try await program.wait(6)
    try await program.press(button, button, on: "demo:" + model)
    try await program.wait(4)
    #expect(await ride.session.live.status.control.dials.gear == 14)
    await ride.session.perform(.stop)
    return await ride.result()
  }
  let replay = try TestProgram(replaying: try program.capture(of: result.id))
  let again = try await replay.run { try await replay.start(workout: nil).result() }
  #expect(again.status.control.dials.gear == 14)
  #expect(again.activity.samples == result.activity.samples)
}

@Test func aPressReachesTheTrainerWithNoWaitForTheNextStep() async throws {
  let program = try TestProgram(named: ["demo:trainer", "demo:controller"])
  try await program.run {
    _ = try await program.start(workout: nil)
    try await program.wait(8)
    // Each press comes at another point of the ride's quarter second.
    for button in ["shift_up", "shift_down", "shift_down", "shift_up"] {
      let before = program.simulator.rider.load
      await program.simulator.press(button, device: "demo:controller")
      try await program.wait(0.001)
      #expect(program.simulator.rider.load != before)
      try await program.wait(0.56)
    }
  }
}

@Test func buttonsTurnTheDialOfTheModeAndSkipAndPause() async throws {
  let program = try TestProgram(named: ["demo:trainer", "demo:controller"])
  try await program.run {
    let session = try await program.start().session
    try await program.wait(3)
    // The shifter says "harder" too, which must not count twice.
    try await program.press("shift_up", "harder", "steer_left")
    #expect(await session.live.status.control.dials.intensityPercent == 102)
    await session.perform(.mode(.slope))
    await session.perform(.set(.gear, to: 12))
    try await program.press("shift_down", "easier", "next_interval")
    let status = await session.live.status
    #expect(status.control.dials.gear == 11 && status.control.dials.intensityPercent == 101)
    #expect(status.workout?.stepIndex == 1)
    try await program.press("pause", "pause")
    #expect(await session.live.status.state == .paused)
    try await program.press("resume")
    #expect(await session.live.status.state == .riding)
  }
}

@Test func anAssignedButtonKeepsItsActionAfterARestart() async throws {
  let first = try TestProgram()
  try await first.run { () async throws in
    let body: JSON = ["button": "key_AudioVolumeUp", "action": "pause_or_resume"]
    #expect(try await first.send(.put, "/api/buttons", body).status == 200)
    let wrong = try await first.send(.put, "/api/buttons", ["button": "a", "action": "fly"])
    #expect(wrong.status == 400)
  }
  let program = try TestProgram(folder: first.store.path, named: ["demo:trainer"])
  try await program.run {
    let id = try await program.start().session.id
    try await program.wait(3)
    @Sendable func press() async throws -> String? {
      try await program.send(.post, "/api/rides/\(id)/buttons", ["button": "key_AudioVolumeUp"])
        .json["status"]["state"].string
    }
    #expect(try await [press(), press()] == ["paused", "riding"])
    #expect(try await program.send(.delete, "/api/buttons").json["assigned"].elements.isEmpty)
    #expect(try await press() == "riding")
  }
}

@Test func aButtonThatTwoHalvesReportCountsOnce() async throws {
  let halves = ["demo:zwift-ride", "demo:zwift-play-right"]
  let program = try TestProgram(named: ["demo:trainer"] + halves)
  try await program.run {
    let session = try await program.start(workout: nil).session
    try await program.wait(3)
    for half in halves { await program.simulator.press("right_shift_upper", device: half) }
    try await program.wait(1)
    #expect(await session.live.status.control.dials.gear == 13)
  }
}
