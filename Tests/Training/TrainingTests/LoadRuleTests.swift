import Testing
import Training
import WatthouseBasics
import WatthouseTestSupport

/// A rider who is in trouble or has stopped gets a light load, and a heavy one returns only on evidence.
@Suite struct LoadRuleTests {
  enum Machine: CaseIterable {
    case smart, smartWithMeter, ergOnly, levels, slopeOnly
    case noCadence, zeroCadence, levelsWithNoCadence, powerAlone

    var hasCadence: Bool {
      ![.noCadence, .zeroCadence, .levelsWithNoCadence, .powerAlone].contains(self)
    }

    func rig(_ ride: Ride, seed: UInt64 = 1) -> Rig {
      var trainer = Rig.Trainer()
      switch self {
      case .ergOnly: trainer.capabilities = TrainerCapabilities(takesPower: true)
      case .slopeOnly: trainer.capabilities = TrainerCapabilities(takesGrade: true)
      case .levels, .levelsWithNoCadence:
        trainer.capabilities = TrainerCapabilities(takesResistance: true, resistanceLevels: 24)
      default: break
      }
      let meter = self == .smartWithMeter ? Rig.Meter(gain: 0.85) : nil
      var rig = Rig(ride, trainer: trainer, meter: meter, seed: seed)
      rig.distort = { readings in
        if !hasCadence { readings.cadence = self == .zeroCadence ? Cadence(perMinute: 0) : nil }
        if self == .powerAlone { readings.speed = nil }
      }
      return rig
    }
  }

  private static let commands: [RideCommand] = [
    .pause, .resume, .resume, .resume, .suspend, .skip, .repeat, .extend(seconds: 20), .lap,
    .mode(.erg), .mode(.erg), .mode(.resistance), .mode(.slope), .mode(.heartRate),
    .set(.intensity, to: 150), .set(.power, to: 500), .set(.resistance, to: 90),
    .set(.grade, to: 15), .set(.gear, to: 24), .set(.heartRate, to: 190), .set(.ceiling, to: 600),
    .option(.autoPause, isOn: false), .option(.autoPause, isOn: true),
    .option(.powerMatch, isOn: false), .option(.powerMatch, isOn: true),
    .source(.cadence, device: "trainer"), .source(.power, device: "trainer"),
    .source(.power, device: nil), .outside(.power(Power(watts: 450))),
    .outside(.grade(Grade(percent: 14))), .outside(.resistance(fraction: 1)), .outside(nil),
  ]

  /// Spells of good pedalling and of trouble take turns, under random commands and faults.
  @Test(arguments: Machine.allCases, 1...6 as ClosedRange<UInt64>)
  func theRuleHoldsAtEveryStep(machine: Machine, seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let steps = (0..<40).map { _ in
      Workout.Step.steady(Double(random.int(5...40)), Double(random.int(100...450)))
    }
    let ride = Ride(seed % 3 == 0 ? [] : steps) { $0.options.carryOn = true }
    var rig = machine.rig(ride, seed: seed)
    rig.noise = 0.03

    func disturb() {
      switch random.int(0...39) {
      case 0...4: rig.command(Self.commands[random.int(0...Self.commands.count - 1)])
      case 5:
        rig.silent = [["trainer"], ["meter"], ["trainer", "meter", "strap"]][random.int(0...2)]
      case 6, 7: rig.silent = []
      case 8: rig.send(.deviceLost("trainer"))
      case 9:
        rig.send(.device("trainer", kinds: [.trainer], capabilities: rig.trainer.capabilities))
      default: break
      }
    }
    func step() throws {
      rig.run(Rig.stepSeconds)
      try #require(rig.ride.state == .riding || rig.target == nil, "at \(rig.seconds) s")
    }

    for _ in 0..<5 {
      rig.rpm = Double(random.int(80...100))
      for _ in 0..<random.int(40...120) {
        disturb()
        try step()
      }
      // A rider who pedals well, and is heard, gets the load back.
      rig.silent = []
      rig.command(.resume)
      rig.run(15)
      try #require(!rig.isReleased, "at \(rig.seconds) s")

      // With no cadence, only a stop can be told from a steep climb or an easy spin.
      rig.rpm = machine.hasCadence && random.int(0...1) == 0 ? Double(random.int(10...28)) : 0
      rig.run(5)
      for _ in 0..<random.int(20...200) {
        try #require(rig.isLight, "\(rig.target as Any) at \(rig.seconds) s")
        disturb()
        try #require(rig.isLight, "\(rig.target as Any) after \(rig.events.last as Any)")
        try step()
      }
    }
  }

  @Test(arguments: [Machine.smart, .levels, .noCadence, .zeroCadence, .levelsWithNoCadence])
  func aCollapseLetsGoUntilTheRiderSpinsUp(machine: Machine) {
    var rig = machine.rig(Ride([.steady(300, 300)]))
    rig.run(60)
    rig.rpm = 35
    rig.run(2)
    #expect(rig.isLight && rig.isReleased)
    rig.run(20)
    #expect(rig.isLight)
    rig.rpm = 90
    rig.run(15)
    #expect(abs(rig.watts - 300) < 20)
  }

  @Test func withPowerAloneItsCollapseServes() {
    var rig = Machine.powerAlone.rig(Ride([.steady(60, 100), .steady(300, 400)]))
    rig.trainer.timeConstant = 2
    rig.run(90)
    #expect(rig.targets.count { $0.seconds > 5 } == 1, "a slow trainer is no collapse")
    rig.strongestWatts = 20
    rig.run(6)
    #expect(rig.isLight && rig.isReleased)
    rig.strongestWatts = 500
    rig.run(15)
    #expect(rig.targetWatts == 400)
  }

  @Test func aCadenceOfZeroWithPowerIsNoRecovery() {
    var rig = Rig(Ride([.steady(300, 400)]))
    rig.run(10)
    rig.rpm = 30
    rig.run(3)
    rig.distort = {
      ($0.cadence, $0.power, $0.speed) = (Cadence(perMinute: 0), Power(watts: 80), nil)
    }
    rig.run(120)
    #expect(rig.targets.allSatisfy { $0.seconds < 13 } && rig.targetWatts == 80)
  }

  @Test func aCadenceThatIsLostForGoodGivesWayToTheSpeed() {
    var rig = Rig(Ride([.steady(300, 400)]))
    rig.run(10)
    rig.rpm = 30
    rig.run(3)
    rig.distort = { $0.cadence = nil }
    rig.run(60)
    #expect(rig.targetWatts == 80)
    rig.rpm = 90
    rig.run(8)
    #expect(rig.targetWatts == 400)
  }

  @Test func aLongSilenceLetsGoThoughTheClockRuns() {
    var rig = Rig(Ride([.steady(300, 400)]) { $0.options.autoPause = false })
    rig.run(10)
    rig.silent = ["trainer"]
    rig.run(34)
    #expect(rig.ride.state == .riding && rig.targetWatts == 80)
  }

  @Test func resumingWithStillPedalsBringsNoLoad() {
    var rig = Rig(Ride([.steady(300, 400)]))
    rig.run(10)
    rig.command(.pause)
    rig.rpm = 0
    rig.run(10)
    let sent = rig.targets.count
    rig.command(.resume)
    rig.run(10)
    #expect(rig.targets[sent...].map(\.target) == [.power(Power(watts: 80)), nil])
  }

  @Test func aSlowClimbKeepsItsSlope() {
    var rig = Rig(Ride([]))
    rig.command(.set(.grade, to: 12))
    rig.run(5)
    rig.rpm = 40
    rig.run(30)
    #expect(rig.target == .grade(Grade(percent: 12)))
  }

  @Test(arguments: [nil, 0, 120] as [Double?])
  func steeringStopsWhenThePowerDoesNotAnswerTheBrake(reported: Double?) {
    var rig = Machine.levels.rig(Ride([.steady(60, 300), .steady(200, 380)]))
    rig.distort = { $0.power = reported.map(Power.init) }
    rig.run(90)
    #expect(rig.targets.allSatisfy { ($0.target?.fraction ?? 0) < 0.6 })
    #expect((rig.target?.fraction ?? 1) <= 0.2)
    #expect(rig.ride.status["control"]["steering_stopped"] == .bool(true))
    rig.distort = { $0.power?.watts += 30 }
    rig.run(45)
    #expect(abs(rig.watts + 30 - 380) < 16)
    #expect(rig.ride.status["control"]["steering_stopped"] == .null)
  }

  @Test func steeringFollowsARiderWhoSlowsOnPurpose() {
    var rig = Machine.levels.rig(Ride([.steady(300, 220)]))
    rig.rpm = 105
    rig.run(60)
    rig.rpm = 62
    rig.run(40)
    #expect(abs(rig.watts - 220) < 16)
  }
}

extension Rig {
  fileprivate var isReleased: Bool { ride.status["control"]["released"] == .bool(true) }

  fileprivate var isLight: Bool {
    switch target {
    case .power(let power): power.watts <= 80
    case .resistance(let fraction): fraction <= 0.1
    case .grade(let grade): grade.percent <= 0
    case nil: true
    }
  }
}

extension TrainerTarget {
  fileprivate var fraction: Double? { if case .resistance(let value) = self { value } else { nil } }
}
