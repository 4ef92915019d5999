import Testing
import Training
import WatthouseBasics

@Suite struct ControlTests {
  @Test(arguments: [0.9, 1.1])
  func powerMatchHoldsTheMeterToTheTarget(gain: Double) {
    var rig = Rig(
      Ride([.steady(240, 150), .steady(180, 290), .steady(180, 130)]), meter: .init(gain: gain))
    rig.noise = 0.03
    rig.run()
    let accuracy = Accuracy(of: rig)
    #expect(accuracy.meanError <= 0.01)
    #expect(accuracy.overshoot <= 0.05)
  }

  @Test func powerMatchKeepsWhatItLearned() {
    var rig = Rig(Ride([.steady(90, 180), .steady(90, 270)]), meter: .init(gain: 0.9))
    rig.run(90)
    #expect(abs((rig.targetWatts ?? 0) - 300) <= 4, "the next step starts corrected")
    rig.run(40)
    rig.silent = ["meter"]
    rig.run(10)
    #expect(abs((rig.targetWatts ?? 0) - 300) <= 6, "a lost meter does not change the load")
    rig.command(.option(.powerMatch, isOn: false))
    #expect(rig.targetWatts == 270)
  }

  @Test func powerMatchDoesNotWindUpWhenTheTrainerCannotFollow() {
    var rig = Rig(Ride([.steady(200, 300)]), meter: .init(gain: 1))
    rig.run(60)
    rig.strongestWatts = 200
    rig.run(100)
    #expect((295...312).contains(rig.targetWatts ?? 0))
  }

  @Test func aCollapseReleasesTheLoadAndItReturnsSmoothly() {
    var rig = Rig(Ride([.steady(180, 280)]))
    rig.run(10)
    rig.rpm = 30
    rig.run(6)
    #expect(rig.targetWatts == 80)
    #expect(rig.ride.status["control"]["released"] == .bool(true))
    rig.rpm = 90
    let sent = rig.targets.count - 1
    rig.run(9)
    let watts = rig.targets[sent...].map {
      if case .power(let power) = $0.target { power.watts } else { 0.0 }
    }
    #expect(watts.last == 280)
    #expect(zip(watts, watts.dropFirst()).allSatisfy { (0...25).contains($1 - $0) })
  }

  @Test func slowPedallingThatIsMeantIsNoCollapse() {
    var drill = Workout.Step.steady(60, 220)
    drill.cadence = 45...50
    for ride in [Ride([drill]), Ride([.steady(60, 220)]) { $0.options.spiralRelease = false }] {
      var rig = Rig(ride)
      rig.rpm = 45
      rig.run(20)
      #expect(rig.targetWatts == 220)
    }
  }

  @Test(arguments: [(25, 400.0), (16, 300), (32, 900)])
  func levelsAreSteeredToThePowerAndStayThere(levels: Int, heaviest: Double) {
    let can = TrainerCapabilities(takesResistance: true, resistanceLevels: levels)
    var rig = Rig(
      Ride([.steady(180, 250)]), trainer: .init(capabilities: can, brakeWatts: 54...heaviest))
    rig.noise = 0.02
    rig.run(150)
    #expect(abs(rig.watts - 250) <= (heaviest - 54) / Double(levels - 1))
    #expect(rig.targets.allSatisfy { $0.seconds < 45 })
  }

  @Test func heartRateHoldReachesThePulseWithinItsCeiling() {
    var rig = Rig(Ride([]))
    rig.command(.mode(.heartRate))
    rig.command(.set(.heartRate, to: 140))
    rig.run(360)
    #expect(abs(rig.bpm - 140) <= 2)
    #expect(rig.samples.allSatisfy { $0.heartRateBpm ?? 0 <= 143 })
    rig.command(.set(.ceiling, to: 170))
    rig.run(30)
    #expect(rig.targetWatts == 170)
    rig.silent = ["strap"]
    rig.run(40)
    #expect(rig.targetWatts == 113, "without the strap it eases off to 45% of FTP")
  }

  @Test func aHeartRateStepUsesTheAthletesLimits() {
    let step = Workout.Step(.time(seconds: 60), target: .init(0.8, .thresholdHeartRate))
    var rig = Rig(Ride([step]) { $0.thresholdHeartRate = HeartRate(beatsPerMinute: 170) })
    rig.run(5)
    #expect(rig.ride.status["target"]["heart_rate_bpm"] == .number(136))
    #expect(rig.ride.status["control"]["acting"] == .string("heart_rate"))
  }

  @Test func targetsGoEarlyByTheTrainersOwnLag() {
    let steps: [Workout.Step] = (0..<12).map { .steady(20, $0 % 2 == 0 ? 120 : 360) }
    var rig = Rig(Ride(steps), trainer: .init(delaySeconds: 1, timeConstant: 2))
    rig.run()
    #expect(rig.trueWatts[219] < 240 && rig.trueWatts[220] > 240)
  }

  @Test func everyGearIsHarderThanTheOneBelow() {
    var rig = Rig(Ride([]))
    rig.command(.set(.grade, to: 3))
    rig.run(5)
    #expect(rig.target == .grade(Grade(percent: 3)))
    let grades = (1...25).map { gear -> Double in
      rig.command(.set(.gear, to: Double(gear)))
      return if case .grade(let grade) = rig.target { grade.percent } else { .nan }
    }
    #expect(zip(grades, grades.dropFirst()).count { $0 < $1 } == 23)
  }

  @Test func aWorkoutOutranksAnOutsideApp() {
    var rig = Rig(Ride([.steady(60, 200)]))
    rig.run(5)
    rig.command(.change(.intensity, by: 1))
    rig.command(.outside(.power(Power(watts: 90))))
    #expect(rig.targetWatts == 202)
  }

  @Test func anOutsideAppControlsAFreeRide() {
    var rig = Rig(Ride([]))
    rig.run(5)
    rig.command(.outside(.power(Power(watts: 325))))
    #expect(rig.targetWatts == 325)
    rig.command(.outside(nil))
    #expect(rig.target == .grade(Grade(percent: 0)))
  }

  @Test(arguments: [(150.0, "below"), (205, "on"), (240, "above")])
  func aMachineWithNoControlIsGuided(watts: Double, verdict: String) {
    var ride = Ride([.steady(60, 200)])
    var readings = Readings()
    readings.power = Power(watts: watts)
    let effects = (0...5).flatMap {
      ride.handle(.readings(readings, from: "erg"), at: .seconds($0))
    }
    #expect(ride.status["target"]["effort"] == .string(verdict))
    #expect(!effects.contains { if case .target = $0 { true } else { false } })
  }

  @Test func aRampTestEndsWhenTheRiderGivesUp() {
    var stages = stride(from: 200.0, to: 500, by: 40).map { Workout.Step.steady(60, $0) }
    for index in stages.indices { stages[index].role = .rampTest }
    var rig = Rig(Ride(stages + [.steady(60, 100)]))
    rig.run(179)
    rig.rpm = 0
    rig.run(9)
    rig.rpm = 80
    rig.run(10)
    #expect(rig.targetWatts == 100)
    #expect(abs((rig.ride.estimatedFTP?.watts ?? 0) - 210) <= 2, "75% of a minute at 280 W")
    #expect(rig.cues.count == 1 && rig.cues[0].hasPrefix("The test is over. Your FTP is about"))
    #expect(rig.ride.status["ramp_test"]["finished"] == .bool(true))
  }
}
