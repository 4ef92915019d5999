import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import WatthouseStore

@testable import WatthouseRideService

@Test func anotherAppControlsTheTrainerExceptInAWorkout() async throws {
  let gym = try Gym(named: ["demo:tacx", "demo:heart-rate"])
  try await gym.run { () async throws in
    gym.simulator.rider.steadyHeartRate = HeartRate(beatsPerMinute: 147)
    #expect(
      try await gym.send(.put, "/api/bridge", ["is_on": true]).json["bridge"]["is_on"].bool == true)
    let app = FitnessDevice("Watthouse", radio: Radio(gym.outside, clock: gym.clock))
    await app.start()
    await app.set(.power(Power(watts: 325)))
    try await gym.wait(100)
    #expect(gym.simulator.rider.load == .power(Power(watts: 325)))
    let seen = await app.readings().first { _ in true }
    #expect(seen?.heartRate?.beatsPerMinute == 147 && abs((seen?.power?.watts ?? 0) - 325) < 20)

    _ = try await gym.start()
    try await gym.wait(10)
    await app.set(.power(Power(watts: 400)))
    try await gym.wait(10)
    #expect(gym.simulator.rider.load == .power(Power(watts: 100)))

    #expect(
      try await gym.send(.put, "/api/bridge", ["is_on": false]).json["bridge"]["is_on"].bool
        == false)
    #expect(gym.outside.links(to: "memory:Watthouse").isEmpty)
    await app.stop()
  }
}
