import Testing
import Training
import WatthouseBasics

@Suite struct ControlTests {
  @Test(arguments: [0.9, 1.1])
  func powerMatchHoldsTheMeterToTheTarget(gain: Double) {
    var simulation = SimulatedRide(
      Ride([.steady(240, 150), .steady(180, 290), .steady(180, 130)]), meter: .init(gain: gain))
    simulation.noise = 0.03
    simulation.run()
    let accuracy = Accuracy(of: simulation)
    #expect(accuracy.meanError <= 0.01)
    #expect(accuracy.overshoot <= 0.05)
  }

  @Test func powerMatchKeepsWhatItLearned() {
    var simulation = SimulatedRide(
      Ride([.steady(90, 180), .steady(90, 270)]), meter: .init(gain: 0.9))
    simulation.run(90)
    #expect(abs((simulation.targetWatts ?? 0) - 300) <= 4, "the next step starts corrected")
    simulation.run(40)
    simulation.silent = ["meter"]
    simulation.run(10)
    #expect(abs((simulation.targetWatts ?? 0) - 300) <= 6, "a lost meter does not change the load")
    simulation.command(.option(.powerMatch, isOn: false))
    #expect(simulation.targetWatts == 270)
  }

  @Test func powerMatchDoesNotWindUpWhenTheTrainerCannotFollow() {
    var simulation = SimulatedRide(Ride([.steady(200, 300)]), meter: .init(gain: 1))
    simulation.run(60)
    simulation.strongestWatts = 200
    simulation.run(100)
    #expect((295...312).contains(simulation.targetWatts ?? 0))
  }

  @Test func aCollapseReleasesTheLoadAndItReturnsSmoothly() {
    var simulation = SimulatedRide(Ride([.steady(180, 280)]))
    simulation.run(10)
    simulation.rpm = 30
    simulation.run(6)
    #expect(simulation.targetWatts == 80)
    #expect(simulation.ride.status.isLoadReleased)
    simulation.rpm = 90
    let sent = simulation.targets.count - 1
    simulation.run(9)
    let watts = simulation.targets[sent...].map {
      if case .power(let power) = $0.target { power.watts } else { 0.0 }
    }
    #expect(watts.last == 280)
    #expect(zip(watts, watts.dropFirst()).allSatisfy { (0...25).contains($1 - $0) })
  }

  @Test func slowPedallingThatIsMeantIsNoCollapse() {
    var drill = Workout.Step.steady(60, 220)
    drill.cadence = 45...50
    for ride in [Ride([drill]), Ride([.steady(60, 220)]) { $0.options.spiralRelease = false }] {
      var simulation = SimulatedRide(ride)
      simulation.rpm = 45
      simulation.run(20)
      #expect(simulation.targetWatts == 220)
    }
  }

  @Test(arguments: [(25, 400.0), (16, 300), (32, 900)])
  func levelsAreSteeredToThePowerAndStayThere(levels: Int, heaviest: Double) {
    let can = TrainerCapabilities(takesResistance: true, resistanceLevels: levels)
    var simulation = SimulatedRide(
      Ride([.steady(180, 250)]), trainer: .init(capabilities: can, brakeWatts: 54...heaviest))
    simulation.noise = 0.02
    simulation.run(150)
    #expect(abs(simulation.watts - 250) <= (heaviest - 54) / Double(levels - 1))
    #expect(simulation.targets.allSatisfy { $0.seconds < 45 })
  }

  @Test func heartRateHoldReachesThePulseWithinItsCeiling() {
    var simulation = SimulatedRide(Ride([]))
    simulation.command(.mode(.heartRate))
    simulation.command(.set(.heartRate, to: 140))
    simulation.run(360)
    #expect(abs(simulation.bpm - 140) <= 2)
    #expect(simulation.samples.allSatisfy { $0.heartRateBpm ?? 0 <= 143 })
    simulation.command(.set(.ceiling, to: 170))
    simulation.run(30)
    #expect(simulation.targetWatts == 170)
    simulation.silent = ["strap"]
    simulation.run(40)
    #expect(simulation.targetWatts == 113, "without the strap it eases off to 45% of FTP")
  }

  @Test func aHeartRateStepUsesTheAthletesLimits() {
    let step = Workout.Step(.time(seconds: 60), target: .init(0.8, .thresholdHeartRate))
    var simulation = SimulatedRide(
      Ride([step]) { $0.thresholdHeartRate = HeartRate(beatsPerMinute: 170) })
    simulation.run(5)
    #expect(simulation.ride.status.json["target"]["heart_rate_bpm"] == .number(136))
    #expect(simulation.ride.status.json["control"]["acting"] == .string("heart_rate"))
  }

  @Test func targetsGoEarlyByTheTrainersOwnLag() {
    let steps: [Workout.Step] = (0..<12).map { .steady(20, $0 % 2 == 0 ? 120 : 360) }
    var simulation = SimulatedRide(Ride(steps), trainer: .init(delaySeconds: 1, timeConstant: 2))
    simulation.run()
    #expect(simulation.trueWatts[219] < 240 && simulation.trueWatts[220] > 240)
  }

  @Test func everyGearIsHarderThanTheOneBelow() {
    var simulation = SimulatedRide(Ride([]))
    simulation.command(.set(.grade, to: 3))
    simulation.run(5)
    #expect(simulation.target == .grade(Grade(percent: 3)))
    let grades = (1...25).map { gear -> Double in
      simulation.command(.set(.gear, to: Double(gear)))
      return if case .grade(let grade) = simulation.target { grade.percent } else { .nan }
    }
    #expect(zip(grades, grades.dropFirst()).count { $0 < $1 } == 23)
  }

  @Test func aWorkoutOutranksAnOutsideApp() {
    var simulation = SimulatedRide(Ride([.steady(60, 200)]))
    simulation.run(5)
    simulation.command(.change(.intensity, by: 1))
    simulation.command(.outside(.power(Power(watts: 90))))
    #expect(simulation.targetWatts == 202)
  }

  @Test func anOutsideAppControlsAFreeRide() {
    var simulation = SimulatedRide(Ride([]))
    simulation.run(5)
    simulation.command(.outside(.power(Power(watts: 325))))
    #expect(simulation.targetWatts == 325)
    simulation.command(.outside(nil))
    #expect(simulation.target == .grade(Grade(percent: 0)))
  }

  @Test(arguments: [(150.0, "below"), (205, "on"), (240, "above")])
  func aMachineWithNoControlIsGuided(watts: Double, verdict: String) {
    var ride = Ride([.steady(60, 200)])
    var readings = Readings()
    readings.power = Power(watts: watts)
    let effects = (0...5).flatMap {
      ride.handle(.readings(readings, from: "erg"), at: .seconds($0))
    }
    #expect(ride.status.json["target"]["effort"] == .string(verdict))
    #expect(!effects.contains { if case .target = $0 { true } else { false } })
  }

  @Test func aRampTestEndsWhenTheRiderGivesUp() {
    var stages = stride(from: 200.0, to: 500, by: 40).map { Workout.Step.steady(60, $0) }
    for index in stages.indices { stages[index].role = .rampTest }
    var simulation = SimulatedRide(Ride(stages + [.steady(60, 100)]))
    simulation.run(179)
    simulation.rpm = 0
    simulation.run(9)
    simulation.rpm = 80
    simulation.run(10)
    #expect(simulation.targetWatts == 100)
    #expect(abs((simulation.ride.estimatedFTP?.watts ?? 0) - 210) <= 2, "75% of a minute at 280 W")
    #expect(
      simulation.cues.count == 1
        && simulation.cues[0].hasPrefix("The test is over. Your FTP is about"))
    #expect(simulation.ride.status.json["ramp_test"]["finished"] == .bool(true))
  }
}
