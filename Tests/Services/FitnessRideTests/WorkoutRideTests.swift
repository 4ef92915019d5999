import BLECore
import FIT
import FitnessDevices
import FitnessRide
import FitnessSimulator
import FitnessUnits
import Testing
import Training
import WatthouseBasics

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

private struct Bench: Sendable {
  let clock = VirtualClock()
  let simulator: Simulator
  let ride: WorkoutRide

  init(_ text: String, on ids: [String]) throws {
    simulator = Simulator(clock: clock)
    let radio = Radio(simulator.central, clock: clock)
    let workout = try Workout(data: Data(text.utf8), fileName: "Test.txt")
    ride = WorkoutRide(
      workout, ftp: Power(watts: 200), devices: ids.map { FitnessDevice($0, radio: radio) })
  }
}

@Test func ridesAWorkoutFileToAFITFile() async throws {
  let bench = try Bench("- 60s 100%", on: ["demo:trainer", "demo:power", "demo:heart-rate"])
  let result = await bench.clock.run { await bench.ride.run() }
  #expect(result.duration == .seconds(60) && result.averageHeartRate != nil)
  #expect(abs(try #require(result.averagePower).watts - 200) < 8)
  #expect(abs(try #require(result.load) - 100.0 / 60) < 0.15)
  #expect(try FITFile(data: try #require(result.fitFile)).messages(.record).count == 60)
  #expect(!result.isLoadStuck && bench.simulator.rider.load != .power(Power(watts: 200)))
}

@Test func letsGoOfAStallingRiderAndEndsWithItsTask() async throws {
  let bench = try Bench("- 10m 150%", on: ["demo:trainer"])
  bench.simulator.rider.activity = .stalling
  let finished = Locked<FinishedRide?>(nil)
  await bench.clock.run {
    let statuses = bench.ride.statuses()
    let task = bench.clock.spawn {
      let result = await bench.ride.run()
      finished.withLock { $0 = result }
    }
    for await status in statuses where status.isLoadReleased { break }
    task.cancel()
    await task.value
  }
  let result = try #require(finished.withLock { $0 })
  #expect(result.duration < .seconds(30) && result.fitFile != nil)
  #expect(bench.simulator.rider.load != .power(Power(watts: 300)))
}

@Test func namesTheFileAndLineOfABadWorkout() {
  let read = Result { try Workout(data: Data("- 5m 50%\n- 5m 9000%".utf8), fileName: "Bad.txt") }
  #expect("\(read)".contains("Bad.txt, line 2:"))
}
