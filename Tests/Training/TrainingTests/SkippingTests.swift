import Testing
import Training
import WatthouseBasics

@Suite struct SkippingTests {
  private let steps: [Workout.Step] = [.steady(20, 150), .steady(60, 300), .steady(40, 110)]

  @Test func anUndoneDoubleTapLosesNoneOfTheInterval() {
    var simulation = SimulatedRide(Ride(steps))
    simulation.run(10.25)
    for _ in 0..<2 { simulation.command(.skip) }
    simulation.run(5)
    let revision = simulation.ride.planRevision
    #expect(simulation.ride.status.workout?.canUndoSkip == true)
    simulation.command(.undoSkip)
    #expect(simulation.ride.status.stepRemaining == .seconds(60))
    #expect(simulation.ride.planRevision > revision && simulation.targetWatts == 300)

    let resumed = Ride(simulation.ride.setup, resuming: simulation.ride.checkpoint)
    #expect(resumed.status.stepRemaining == .seconds(60))
    simulation.run()
    #expect(simulation.samples.count == 10 + 5 + 60 + 40)
  }

  @Test func anUndoneSkipLeavesTheStepsAsTheyWereSet() {
    var simulation = SimulatedRide(Ride(steps))
    simulation.run(10)
    let before = simulation.ride.status.json["workout"]
    for _ in 0..<2 {
      simulation.command(.skip)
      simulation.run(3)
    }
    for _ in 0..<2 { simulation.command(.undoSkip) }
    let resumed = Ride(simulation.ride.setup, resuming: simulation.ride.checkpoint)
    for ride in [simulation.ride, resumed] {
      for key in ["step", "next", "step_elapsed_s", "step_remaining_s", "remaining_s"] {
        #expect(ride.status.json["workout"][key] == before[key] && before[key] != .null)
      }
      // The drawn plan holds the six seconds, so that it lines up with the samples.
      let drawn = ride.plan?.json["steps"].elements ?? []
      #expect(drawn.map(\.["duration_s"].double) == [26, 60, 40])
      #expect(drawn.map(\.["full_duration_s"].double) == [20, nil, nil])
    }
  }

  @Test func anOldSkipStands() {
    var simulation = SimulatedRide(Ride(steps))
    simulation.run(5)
    simulation.command(.skip)
    simulation.run(16)
    simulation.command(.undoSkip)
    let place = simulation.ride.status.workout
    #expect(place?.stepIndex == 1 && place?.canUndoSkip == false)
  }

  @Test func theRiderEndsARampTest() {
    var ramp = (1...5).map { Workout.Step.steady(60, 100 * Double($0)) }
    for index in ramp.indices { ramp[index].role = .rampTest }
    var simulation = SimulatedRide(Ride([.steady(10, 100)] + ramp + [.steady(60, 90)]))
    simulation.run(5)
    simulation.command(.endTest)
    #expect(simulation.ride.status.workout?.stepIndex == 0, "the test has not begun")
    simulation.run(126)
    simulation.command(.endTest)
    let status = simulation.ride.status
    #expect(status.workout?.stepIndex == 6 && status.rampTest?.isFinished == true)
    #expect(abs((status.rampTest?.ftp?.watts ?? 0) - 150) <= 2)
    simulation.command(.undoSkip)
    #expect(simulation.ride.status.rampTest?.isFinished == false)
  }

  @Test func theRunningFiguresEndAsTheSummarys() {
    var simulation = SimulatedRide(Ride([.steady(600, 150), .steady(600, 300)]))
    simulation.run(1100)
    let status = simulation.ride.status.json
    let weighted = Series(.power, of: simulation.samples).weightedMean ?? 0
    let load = TrainingLoad(
      weightedWatts: weighted, seconds: simulation.samples.count, ftp: Power(watts: 250))
    #expect(status["weighted_power_w"].double == weighted.rounded())
    #expect(status["load"].double == load?.load.rounded())
    #expect(status["power_w_per_kg"].double == 4)
  }
}
