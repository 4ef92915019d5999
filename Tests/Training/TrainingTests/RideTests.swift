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
    var rig = Rig(Ride(steps))
    rig.run()
    #expect(rig.samples.map(\.second) == Array(0..<70))
    #expect(rig.samples.lapRanges == [0..<20, 20..<50, 50..<70])
    #expect(rig.samples[30].watts == 300 && rig.samples[20].targetWatts == 300)
    #expect(rig.cues == ["Go", "Halfway"])
    #expect(rig.target == nil && rig.ride.nextTick == nil)
  }

  @Test func aRampIsFollowedWithAWriteASecond() {
    var rig = Rig(Ride([Workout.Step(.time(seconds: 100), target: .init(0.4, to: 1.2, .ftp))]))
    rig.run()
    #expect(abs((rig.samples[50].watts ?? 0) - 201) <= 3 && rig.samples[50].targetWatts == 201)
    #expect(rig.targets.count < 110)
  }

  @Test func speedComesFromPower() {
    var rig = Rig(Ride([.steady(120, 200)]))
    rig.run()
    #expect(abs((rig.samples[119].metresPerSecond ?? 0) - 9.429) < 0.01)
  }

  @Test func theClockWaitsForThePedalsAndPausesWithThem() {
    var rig = Rig(Ride(intervals))
    for (rpm, seconds, state) in [
      (0.0, 9.0, Ride.State.waiting), (90, 5, .riding), (0, 20, .autoPaused), (90, 5, .riding),
    ] {
      rig.rpm = rpm
      rig.run(seconds)
      #expect(rig.ride.state == state)
      #expect((rig.target == nil) == (state != .riding))
    }
    #expect(rig.samples.map(\.second) == Array(0..<8) + Array(25..<29))
  }

  @Test func stoppingInARestDoesNotPause() {
    var rig = Rig(Ride(intervals + [.steady(20, 300)]))
    rig.run(52)
    rig.rpm = 0
    rig.run(15)
    #expect(rig.ride.state == .riding)
    rig.run(15)
    #expect(rig.ride.state == .autoPaused)
  }

  @Test func aPauseByTheRiderLastsUntilResumed() {
    var rig = Rig(Ride(intervals))
    rig.run(5.5)
    rig.command(.pause)
    rig.run(60)
    #expect(rig.samples.count == 6 && rig.target == nil)
    rig.command(.resume)
    rig.run()
    #expect(rig.samples.count == 70 && rig.samples.last?.second == 129)
  }

  @Test func aSilentDeviceIsUnknownAndNotZero() {
    var rig = Rig(Ride([.steady(100, 180)]))
    rig.run(10.25)
    rig.silent = ["trainer"]
    rig.run(12)
    #expect(
      rig.samples.suffix(12).map(\.watts) == [180, 180, 180] + Array(repeating: nil, count: 9))
    #expect(rig.samples.last?.heartRateBpm != nil && rig.targetWatts == 180)
    rig.run(30)
    #expect(rig.ride.state == .autoPaused)
  }

  @Test func aSleepIsAPause() {
    var rig = Rig(Ride(intervals))
    rig.run(10.25)
    let effects = rig.ride.handle(.tick, at: .seconds(1e9))
    #expect(effects == [.slept(since: .seconds(10.25)), .target(nil, device: "trainer")])
    #expect(rig.ride.state == .autoPaused && rig.ride.status["elapsed_s"] == .number(10))
  }

  @Test func editsChangeThePlanSoThatItLinesUpWithTheSamples() {
    var rig = Rig(Ride(intervals))
    rig.run(5.25)
    for command in [RideCommand.skip, .extend(seconds: 10), .repeat] { rig.command(command) }
    let plan = rig.ride.plan?["steps"].elements.map { $0["duration_s"].int }
    #expect(plan == [5, 40, 20, 40, 20])
    #expect(rig.ride.status["workout"]["remaining_s"] == .number(120))
    rig.run()
    #expect(rig.samples.lapRanges.map(\.count) == plan)
  }

  @Test func anOpenStepWaitsAndTheRideCanCarryOn() {
    let open = Workout.Step(.open(estimatedSeconds: 5), target: .init(200, .watts))
    var rig = Rig(Ride([open, .steady(10, 120)]) { $0.options.carryOn = true })
    rig.run(30)
    #expect(rig.targetWatts == 200)
    rig.command(.skip)
    rig.run(30)
    #expect(rig.ride.state == .riding && rig.targetWatts == 120)
  }

  @Test func aRideStoppedAtOnceHasASample() {
    var rig = Rig(Ride([]))
    rig.run(0.25)
    rig.command(.stop)
    #expect(rig.samples.count == 1)
  }

  @Test func aRouteSetsTheSlopeAndEndsTheRide() {
    var rig = Rig(Ride([], course: Hill()) { $0.options.gradeScalePercent = 50 })
    rig.freeWatts = 400
    rig.run()
    let grades = [0.0, 3].map { TrainerTarget.grade(Grade(percent: $0)) }
    #expect(rig.targets.compactMap(\.target) == grades)
    #expect(abs((rig.samples.last?.distanceMetres ?? 0) - 600) < 3)
    #expect(rig.samples.allSatisfy { $0.position != nil && $0.altitudeMetres != nil })
  }

  @Test func aResumedRideCarriesOnWhereItStopped() throws {
    var first = Rig(Ride(intervals))
    first.run(3.25)
    for command in [RideCommand.skip, .set(.intensity, to: 90)] { first.command(command) }
    first.run(10)
    let setup = try JSON.decode(RideSetup.self, from: JSON.encode(first.ride.setup).utf8)
    var checkpoint = try JSON.decode(
      RideCheckpoint.self, from: JSON.encode(first.ride.checkpoint).utf8)
    #expect(checkpoint == first.ride.checkpoint)
    checkpoint.nextSecond = 500
    var second = Rig(Ride(setup, resuming: checkpoint))
    second.run()
    #expect(second.samples.map(\.second) == Array(500..<540))
    #expect(second.samples[0].lap == 1 && second.samples[0].targetWatts == 270)
    #expect(second.samples[0].distanceMetres ?? 0 > first.samples.last?.distanceMetres ?? 0)
  }

  @Test func aRideThatWasOverAddsNothingWhenResumed() {
    var first = Rig(Ride(intervals))
    first.run()
    var resumed = Ride(first.ride.setup, resuming: first.ride.checkpoint)
    let effects = resumed.handle(.tick, at: .seconds(1))
    #expect(effects.count == 1 && resumed.nextTick == nil)
    #expect(effects.allSatisfy { if case .ended = $0 { true } else { false } })
  }

  @Test func samplesDoNotDependOnTicks() {
    var rig = Rig(Ride(intervals), meter: .init(gain: 0.9))
    rig.noise = 0.05
    rig.run(12.5)
    rig.command(.skip)
    rig.rpm = 0
    rig.run(9)
    (rig.rpm, rig.silent) = (90, ["trainer"])
    rig.run(8)
    rig.command(.stop)
    var ride = Ride(intervals)
    let effects = rig.events.filter { $0.event != .tick }.flatMap {
      ride.handle($0.event, at: $0.time)
    }
    #expect(
      effects.compactMap { if case .sample(let sample) = $0 { sample } else { nil } } == rig.samples
    )
  }
}
