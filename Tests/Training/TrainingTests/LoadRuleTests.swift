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

    func simulation(_ ride: Ride, seed: UInt64 = 1) -> SimulatedRide {
      var trainer = SimulatedRide.Trainer()
      switch self {
      case .ergOnly: trainer.capabilities = TrainerCapabilities(takesPower: true)
      case .slopeOnly: trainer.capabilities = TrainerCapabilities(takesGrade: true)
      case .levels, .levelsWithNoCadence:
        trainer.capabilities = TrainerCapabilities(takesResistance: true, resistanceLevels: 24)
      default: break
      }
      let meter = self == .smartWithMeter ? SimulatedRide.Meter(gain: 0.85) : nil
      var simulation = SimulatedRide(ride, trainer: trainer, meter: meter, seed: seed)
      simulation.distort = { readings in
        if !hasCadence { readings.cadence = self == .zeroCadence ? Cadence(perMinute: 0) : nil }
        if self == .powerAlone { readings.speed = nil }
      }
      return simulation
    }
  }

  private static let commands: [RideCommand] = [
    .pause, .resume, .resume, .resume, .suspend, .skip, .undoSkip, .repeat, .extend(seconds: 20),
    .lap,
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
    var simulation = machine.simulation(ride, seed: seed)
    simulation.noise = 0.03

    func disturb() {
      switch random.int(0...39) {
      case 0...4: simulation.command(Self.commands[random.int(0...Self.commands.count - 1)])
      case 5:
        simulation.silent =
          [["trainer"], ["meter"], ["trainer", "meter", "strap"]][random.int(0...2)]
      case 6, 7: simulation.silent = []
      case 8: simulation.send(.deviceLost("trainer"))
      case 9:
        simulation.send(
          .device("trainer", kinds: [.trainer], capabilities: simulation.trainer.capabilities))
      default: break
      }
    }
    func step() throws {
      simulation.run(SimulatedRide.stepSeconds)
      try #require(
        simulation.ride.state == .riding || simulation.target == nil, "at \(simulation.seconds) s")
    }

    for _ in 0..<5 {
      simulation.rpm = Double(random.int(80...100))
      for _ in 0..<random.int(40...120) {
        disturb()
        try step()
      }
      // A rider who pedals well, and is heard, gets the load back.
      simulation.silent = []
      simulation.command(.resume)
      simulation.run(15)
      try #require(!simulation.isReleased, "at \(simulation.seconds) s")

      // With no cadence, only a stop can be told from a steep climb or an easy spin.
      simulation.rpm =
        machine.hasCadence && random.int(0...1) == 0 ? Double(random.int(10...28)) : 0
      simulation.run(5)
      for _ in 0..<random.int(20...200) {
        try #require(simulation.isLight, "\(simulation.target as Any) at \(simulation.seconds) s")
        disturb()
        try #require(
          simulation.isLight, "\(simulation.target as Any) after \(simulation.events.last as Any)")
        try step()
      }
    }
  }

  @Test(arguments: [Machine.smart, .levels, .noCadence, .zeroCadence, .levelsWithNoCadence])
  func aCollapseLetsGoUntilTheRiderSpinsUp(machine: Machine) {
    var simulation = machine.simulation(Ride([.steady(300, 300)]))
    simulation.run(60)
    simulation.rpm = 35
    simulation.run(2)
    #expect(simulation.isLight && simulation.isReleased)
    simulation.run(20)
    #expect(simulation.isLight)
    simulation.rpm = 90
    simulation.run(15)
    #expect(abs(simulation.watts - 300) < 20)
  }

  @Test func withPowerAloneItsCollapseServes() {
    var simulation = Machine.powerAlone.simulation(Ride([.steady(60, 100), .steady(300, 400)]))
    simulation.trainer.timeConstant = 2
    simulation.run(90)
    #expect(simulation.targets.count { $0.seconds > 5 } == 1, "a slow trainer is no collapse")
    simulation.strongestWatts = 20
    simulation.run(6)
    #expect(simulation.isLight && simulation.isReleased)
    simulation.strongestWatts = 500
    simulation.run(15)
    #expect(simulation.targetWatts == 400)
  }

  @Test func aCadenceOfZeroWithPowerIsNoRecovery() {
    var simulation = SimulatedRide(Ride([.steady(300, 400)]))
    simulation.run(10)
    simulation.rpm = 30
    simulation.run(3)
    simulation.distort = {
      ($0.cadence, $0.power, $0.speed) = (Cadence(perMinute: 0), Power(watts: 80), nil)
    }
    simulation.run(120)
    #expect(simulation.targets.allSatisfy { $0.seconds < 13 } && simulation.targetWatts == 80)
  }

  @Test func aCadenceThatIsLostForGoodGivesWayToTheSpeed() {
    var simulation = SimulatedRide(Ride([.steady(300, 400)]))
    simulation.run(10)
    simulation.rpm = 30
    simulation.run(3)
    simulation.distort = { $0.cadence = nil }
    simulation.run(60)
    #expect(simulation.targetWatts == 80)
    simulation.rpm = 90
    simulation.run(8)
    #expect(simulation.targetWatts == 400)
  }

  @Test func aLongSilenceLetsGoThoughTheClockRuns() {
    var simulation = SimulatedRide(Ride([.steady(300, 400)]) { $0.options.autoPause = false })
    simulation.run(10)
    simulation.silent = ["trainer"]
    simulation.run(34)
    #expect(simulation.ride.state == .riding && simulation.targetWatts == 80)
  }

  @Test func resumingWithStillPedalsBringsNoLoad() {
    var simulation = SimulatedRide(Ride([.steady(300, 400)]))
    simulation.run(10)
    simulation.command(.pause)
    simulation.rpm = 0
    simulation.run(10)
    let sent = simulation.targets.count
    simulation.command(.resume)
    simulation.run(10)
    #expect(simulation.targets[sent...].map(\.target) == [.power(Power(watts: 80)), nil])
  }

  @Test func aSlowClimbKeepsItsSlope() {
    var simulation = SimulatedRide(Ride([]))
    simulation.command(.set(.grade, to: 12))
    simulation.run(5)
    simulation.rpm = 40
    simulation.run(30)
    #expect(simulation.target == .grade(Grade(percent: 12)))
  }

  @Test(arguments: [nil, 0, 120] as [Double?])
  func steeringStopsWhenThePowerDoesNotAnswerTheBrake(reported: Double?) {
    var simulation = Machine.levels.simulation(Ride([.steady(60, 300), .steady(200, 380)]))
    simulation.distort = { $0.power = reported.map(Power.init) }
    simulation.run(90)
    #expect(simulation.targets.allSatisfy { ($0.target?.fraction ?? 0) < 0.6 })
    #expect((simulation.target?.fraction ?? 1) <= 0.2)
    #expect(simulation.ride.status.control.isSteeringStopped)
    simulation.distort = { $0.power?.watts += 30 }
    simulation.run(45)
    #expect(abs(simulation.watts + 30 - 380) < 16)
    #expect(!simulation.ride.status.control.isSteeringStopped)
  }

  @Test func steeringFollowsARiderWhoSlowsOnPurpose() {
    var simulation = Machine.levels.simulation(Ride([.steady(300, 220)]))
    simulation.rpm = 105
    simulation.run(60)
    simulation.rpm = 62
    simulation.run(40)
    #expect(abs(simulation.watts - 220) < 16)
  }
}

extension SimulatedRide {
  fileprivate var isReleased: Bool { ride.status.isLoadReleased }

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
