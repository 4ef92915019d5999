import Testing
import Training
import WatthouseBasics

/// A change of mode starts from the present effort.
@Suite struct ModeChangeTests {
  private let levels = Rig.Trainer(
    capabilities: TrainerCapabilities(takesResistance: true, resistanceLevels: 32))

  @Test(arguments: [120.0, 300], [400.0, 900])
  func resistanceFindsThePowerThatWasHeld(watts: Double, heaviest: Double) {
    var rig = Rig(Ride([.steady(200, watts)]), trainer: .init(brakeWatts: 50...heaviest))
    rig.run(20)
    rig.command(.mode(.resistance))
    rig.run(20)
    #expect(abs(rig.watts / watts - 1) < 0.08)
    let sent = rig.targets.count
    rig.rpm = 70
    rig.run(60)
    #expect(rig.targets.count == sent, "from then on the brake is fixed")
  }

  @Test func theRidersHandEndsTheSearchForABrake() {
    var rig = Rig(Ride([.steady(200, 300)]))
    rig.run(20)
    rig.command(.mode(.resistance))
    rig.command(.set(.resistance, to: 10))
    rig.run(20)
    #expect(rig.target == .resistance(fraction: 0.1))
  }

  @Test(arguments: [ControlMode.resistance, .slope, .heartRate])
  func aBikeWithLevelsKeepsItsLevel(mode: ControlMode) {
    var rig = Rig(Ride([.steady(200, 240)]), trainer: levels)
    rig.run(60)
    let before = rig.watts
    rig.command(.mode(mode))
    rig.run(3)
    #expect(abs(rig.watts - before) < 12)
  }

  @Test func aSlopeTakesThePowerThatWasHeld() throws {
    var rig = Rig(Ride([.steady(200, 320)]))
    rig.run(20)
    rig.command(.mode(.slope))
    let percent = try #require(rig.ride.status["control"]["grade_percent"].double)
    let power = RoadPhysics().power(at: Speed(metresPerSecond: 9), on: Grade(percent: percent))
    #expect(rig.target == .grade(Grade(percent: percent)) && abs(power.watts - 320) < 20)
  }

  @Test(arguments: [ControlMode.erg, .heartRate])
  func aFreeRidesPowerCarriesOver(mode: ControlMode) {
    var rig = Rig(Ride([]))
    rig.freeWatts = 215
    rig.run(20)
    rig.command(.mode(mode))
    #expect(rig.targetWatts == 215)
  }

  @Test func aDialThatWasSetBeforehandHolds() {
    var rig = Rig(Ride([]))
    rig.run(20)
    for command in [RideCommand.set(.power, to: 260), .mode(.erg)] { rig.command(command) }
    rig.run(6)
    #expect(rig.targetWatts == 260)
  }

  @Test func aHarderStepIsReachedFromThePresentPower() {
    var rig = Rig(Ride([.steady(200, 400)]))
    rig.command(.mode(.slope))
    rig.run(20)
    rig.command(.mode(.erg))
    #expect(rig.targetWatts == 150)
    rig.run(6)
    #expect(rig.targetWatts == 400)
  }
}
