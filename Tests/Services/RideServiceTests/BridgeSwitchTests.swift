import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import WatthouseStore

@testable import WatthouseRideService

@Test func anotherAppControlsTheTrainerExceptInAWorkout() async throws {
  let program = try TestProgram(named: ["demo:tacx", "demo:heart-rate"])
  try await program.run { () async throws in
    program.simulator.rider.steadyHeartRate = HeartRate(beatsPerMinute: 147)
    #expect(
      try await program.send(.put, "/api/bridge", ["is_on": true]).json["bridge"]["is_on"].bool
        == true)
    let app = FitnessDevice("Watthouse", radio: Radio(program.outside, clock: program.clock))
    await app.start()
    await app.set(.power(Power(watts: 325)))
    try await program.wait(100)
    #expect(program.simulator.rider.load == .power(Power(watts: 325)))
    let seen = await app.readings().first { _ in true }
    #expect(seen?.heartRate?.beatsPerMinute == 147 && abs((seen?.power?.watts ?? 0) - 325) < 20)

    _ = try await program.start()
    try await program.wait(10)
    await app.set(.power(Power(watts: 400)))
    try await program.wait(10)
    #expect(program.simulator.rider.load == .power(Power(watts: 100)))

    #expect(
      try await program.send(.put, "/api/bridge", ["is_on": false]).json["bridge"]["is_on"].bool
        == false)
    #expect(program.outside.links(to: "memory:Watthouse").isEmpty)
    await app.stop()
  }
}
