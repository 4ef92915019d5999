import Testing
import Training
import WatthouseBasics

/// 600 m due north, with a climb in its second half.
private struct Hill: Course {
  var metres = 0.0
  let name = "Hill"
  var position: Position { Position(latitude: min(metres, 600) / 111_195, longitude: 0) }
  var altitudeMetres: Double? { max(0, metres - 300) * 0.06 }
  var grade: Grade { Grade(percent: metres < 300 ? 0 : 6) }
  var isFinished: Bool { metres >= 600 }
  var progress: CourseProgress { CourseProgress() }

  static func list(_ fields: inout JSONFields<Self>) { fields.add("distance_m", "", \.metres) }

  mutating func advance(by distance: Distance, over time: Duration) -> [String] {
    metres += distance.metres
    return []
  }

  mutating func steer(_ choice: String) {}
}

@Suite struct RideTests {
  private let intervals: [Workout.Step] = [.steady(20, 150), .steady(30, 300), .steady(20, 110)]

  @Test func aWorkoutGivesASampleASecondAndALapAStep() {
    var steps = intervals
    steps[1].cues = [Workout.Cue("Go"), Workout.Cue("Halfway", offsetSeconds: 15)]
    var simulation = SimulatedRide(Ride(steps))
    simulation.run()
    #expect(simulation.samples.map(\.second) == Array(0..<70))
    #expect(simulation.samples.lapRanges == [0..<20, 20..<50, 50..<70])
    #expect(simulation.samples[30].watts == 300 && simulation.samples[20].targetWatts == 300)
    #expect(simulation.cues == ["Go", "Halfway"])
    #expect(simulation.target == nil && simulation.ride.nextTick == nil)
  }

  @Test func aRampIsFollowedWithAWriteASecond() {
    var simulation = SimulatedRide(
      Ride([Workout.Step(.time(seconds: 100), target: .init(0.4, to: 1.2, .ftp))]))
    simulation.run()
    #expect(
      abs((simulation.samples[50].watts ?? 0) - 201) <= 3
        && simulation.samples[50].targetWatts == 201)
    #expect(simulation.targets.count < 110)
  }

  @Test func speedComesFromPower() {
    var simulation = SimulatedRide(Ride([.steady(120, 200)]))
    simulation.run()
    #expect(abs((simulation.samples[119].metresPerSecond ?? 0) - 9.429) < 0.01)
  }

  @Test func theClockWaitsForThePedalsAndPausesWithThem() {
    var simulation = SimulatedRide(Ride(intervals))
    for (rpm, seconds, state) in [
      (0.0, 9.0, Ride.State.waiting), (90, 5, .riding), (0, 20, .autoPaused), (90, 5, .riding),
    ] {
      simulation.rpm = rpm
      simulation.run(seconds)
      #expect(simulation.ride.state == state)
      #expect((simulation.target == nil) == (state != .riding))
    }
    #expect(simulation.samples.map(\.second) == Array(0..<8) + Array(25..<29))
  }

  @Test func stoppingInARestDoesNotPause() {
    var simulation = SimulatedRide(Ride(intervals + [.steady(20, 300)]))
    simulation.run(52)
    simulation.rpm = 0
    simulation.run(15)
    #expect(simulation.ride.state == .riding)
    simulation.run(15)
    #expect(simulation.ride.state == .autoPaused)
  }

  @Test func aPauseByTheRiderLastsUntilResumed() {
    var simulation = SimulatedRide(Ride(intervals))
    simulation.run(5.5)
    simulation.command(.pause)
    simulation.run(60)
    #expect(simulation.samples.count == 6 && simulation.target == nil)
    simulation.command(.resume)
    simulation.run()
    #expect(simulation.samples.count == 70 && simulation.samples.last?.second == 129)
  }

  @Test func aSilentDeviceIsUnknownAndNotZero() {
    var simulation = SimulatedRide(Ride([.steady(100, 180)]))
    simulation.run(10.25)
    simulation.silent = ["trainer"]
    simulation.run(12)
    #expect(
      simulation.samples.suffix(12).map(\.watts) == [180, 180, 180]
        + Array(repeating: nil, count: 9))
    #expect(simulation.samples.last?.heartRateBpm != nil && simulation.targetWatts == 180)
    simulation.run(30)
    #expect(simulation.ride.state == .autoPaused)
  }

  @Test func aSleepIsAPause() {
    var simulation = SimulatedRide(Ride(intervals))
    simulation.run(10.25)
    let effects = simulation.ride.handle(.tick, at: .seconds(1e9))
    #expect(effects == [.slept(since: .seconds(10.25)), .target(nil, device: "trainer")])
    #expect(simulation.ride.state == .autoPaused && simulation.ride.status.elapsed == .seconds(10))
  }

  @Test func editsChangeThePlanSoThatItLinesUpWithTheSamples() {
    var simulation = SimulatedRide(Ride(intervals))
    simulation.run(5.25)
    for command in [RideCommand.skip, .extend(seconds: 10), .repeat] { simulation.command(command) }
    let plan = simulation.ride.plan?.steps.map { $0.figures.seconds.map(Int.init) }
    #expect(plan == [5, 40, 20, 40, 20])
    #expect(simulation.ride.status.workout?.remainingSeconds == 120)
    simulation.run()
    #expect(simulation.samples.lapRanges.map(\.count) == plan)
  }

  @Test func anOpenStepWaitsAndTheRideCanCarryOn() {
    let open = Workout.Step(.open(estimatedSeconds: 5), target: .init(200, .watts))
    var simulation = SimulatedRide(Ride([open, .steady(10, 120)]) { $0.options.carryOn = true })
    simulation.run(30)
    #expect(simulation.targetWatts == 200)
    simulation.command(.skip)
    simulation.run(30)
    #expect(simulation.ride.state == .riding && simulation.targetWatts == 120)
  }

  @Test func aRideStoppedAtOnceHasASample() {
    var simulation = SimulatedRide(Ride([]))
    simulation.run(0.25)
    simulation.command(.stop)
    #expect(simulation.samples.count == 1)
  }

  @Test func aRouteSetsTheSlopeAndEndsTheRide() {
    var simulation = SimulatedRide(Ride([], course: Hill()) { $0.options.gradeScalePercent = 50 })
    simulation.freeWatts = 400
    simulation.run()
    let grades = [0.0, 3].map { TrainerTarget.grade(Grade(percent: $0)) }
    #expect(simulation.targets.compactMap(\.target) == grades)
    #expect(abs((simulation.samples.last?.distanceMetres ?? 0) - 600) < 3)
    #expect(simulation.samples.allSatisfy { $0.position != nil && $0.altitudeMetres != nil })
  }

  @Test func aResumedRideCarriesOnWhereItStopped() throws {
    var first = SimulatedRide(Ride(intervals))
    first.run(3.25)
    for command in [RideCommand.skip, .set(.intensity, to: 90)] { first.command(command) }
    first.run(10)
    let setup = try JSON.decode(RideSetup.self, from: JSON.encode(first.ride.setup).utf8)
    var checkpoint = try JSON.decode(
      RideCheckpoint.self, from: JSON.encode(first.ride.checkpoint).utf8)
    #expect(checkpoint == first.ride.checkpoint)
    checkpoint.nextSecond = 500
    var second = SimulatedRide(Ride(setup, resuming: checkpoint))
    second.run()
    #expect(second.samples.map(\.second) == Array(500..<540))
    #expect(second.samples[0].lap == 1 && second.samples[0].targetWatts == 270)
    #expect(second.samples[0].distanceMetres ?? 0 > first.samples.last?.distanceMetres ?? 0)
  }

  @Test func aRideThatWasOverAddsNothingWhenResumed() {
    var first = SimulatedRide(Ride(intervals))
    first.run()
    var resumed = Ride(first.ride.setup, resuming: first.ride.checkpoint)
    let effects = resumed.handle(.tick, at: .seconds(1))
    #expect(effects.count == 1 && resumed.nextTick == nil)
    #expect(effects.allSatisfy { if case .ended = $0 { true } else { false } })
  }

  @Test func samplesDoNotDependOnTicks() {
    var simulation = SimulatedRide(Ride(intervals), meter: .init(gain: 0.9))
    simulation.noise = 0.05
    simulation.run(12.5)
    simulation.command(.skip)
    simulation.rpm = 0
    simulation.run(9)
    (simulation.rpm, simulation.silent) = (90, ["trainer"])
    simulation.run(8)
    simulation.command(.stop)
    var ride = Ride(intervals)
    let effects = simulation.events.filter { $0.event != .tick }.flatMap {
      ride.handle($0.event, at: $0.time)
    }
    #expect(
      effects.compactMap { if case .sample(let sample) = $0 { sample } else { nil } }
        == simulation.samples
    )
  }
}
