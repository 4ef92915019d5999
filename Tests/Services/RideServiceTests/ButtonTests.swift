import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import Training
import WatthouseBasics

@testable import WatthouseRideService

extension Gym {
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
  let gym = try Gym(named: ["demo:trainer", "demo:" + model])
  let result = try await gym.run {
    let ride = try await gym.start(workout: nil)
    try await gym.wait(6)
    try await gym.press(button, button, on: "demo:" + model)
    try await gym.wait(4)
    #expect(await ride.session.live.status.control.dials.gear == 14)
    await ride.session.perform(.stop)
    return await ride.result()
  }
  let replay = try Gym(replaying: try gym.capture(of: result.id))
  let again = try await replay.run { try await replay.start(workout: nil).result() }
  #expect(again.status.control.dials.gear == 14)
  #expect(again.activity.samples == result.activity.samples)
}

@Test func aPressReachesTheTrainerWithNoWaitForTheNextStep() async throws {
  let gym = try Gym(named: ["demo:trainer", "demo:controller"])
  try await gym.run {
    _ = try await gym.start(workout: nil)
    try await gym.wait(8)
    // Each press comes at another point of the ride's quarter second.
    for button in ["shift_up", "shift_down", "shift_down", "shift_up"] {
      let before = gym.simulator.rider.load
      await gym.simulator.press(button, device: "demo:controller")
      try await gym.wait(0.001)
      #expect(gym.simulator.rider.load != before)
      try await gym.wait(0.56)
    }
  }
}

@Test func buttonsTurnTheDialOfTheModeAndSkipAndPause() async throws {
  let gym = try Gym(named: ["demo:trainer", "demo:controller"])
  try await gym.run {
    let session = try await gym.start().session
    try await gym.wait(3)
    // The shifter says "harder" too, which must not count twice.
    try await gym.press("shift_up", "harder", "steer_left")
    #expect(await session.live.status.control.dials.intensityPercent == 102)
    await session.perform(.mode(.slope))
    await session.perform(.set(.gear, to: 12))
    try await gym.press("shift_down", "easier", "next_interval")
    let status = await session.live.status
    #expect(status.control.dials.gear == 11 && status.control.dials.intensityPercent == 101)
    #expect(status.workout?.stepIndex == 1)
    try await gym.press("pause", "pause")
    #expect(await session.live.status.state == .paused)
    try await gym.press("resume")
    #expect(await session.live.status.state == .riding)
  }
}

@Test func anAssignedButtonKeepsItsActionAfterARestart() async throws {
  let first = try Gym()
  try await first.run { () async throws in
    let body: JSON = ["button": "key_AudioVolumeUp", "action": "pause_or_resume"]
    #expect(try await first.send(.put, "/api/buttons", body).status == 200)
    let wrong = try await first.send(.put, "/api/buttons", ["button": "a", "action": "fly"])
    #expect(wrong.status == 400)
  }
  let gym = try Gym(folder: first.store.path, named: ["demo:trainer"])
  try await gym.run {
    let id = try await gym.start().session.id
    try await gym.wait(3)
    @Sendable func press() async throws -> String? {
      try await gym.send(.post, "/api/rides/\(id)/buttons", ["button": "key_AudioVolumeUp"])
        .json["status"]["state"].string
    }
    #expect(try await [press(), press()] == ["paused", "riding"])
    #expect(try await gym.send(.delete, "/api/buttons").json["assigned"].elements.isEmpty)
    #expect(try await press() == "riding")
  }
}

@Test func aButtonThatTwoHalvesReportCountsOnce() async throws {
  let halves = ["demo:zwift-ride", "demo:zwift-play-right"]
  let gym = try Gym(named: ["demo:trainer"] + halves)
  try await gym.run {
    let session = try await gym.start(workout: nil).session
    try await gym.wait(3)
    for half in halves { await gym.simulator.press("right_shift_upper", device: half) }
    try await gym.wait(1)
    #expect(await session.live.status.control.dials.gear == 13)
  }
}
