import Testing
import Training
import WatthouseBasics

/// A change of mode starts from the present effort.
@Suite struct ModeChangeTests {
  private let levels = SimulatedRide.Trainer(
    capabilities: TrainerCapabilities(takesResistance: true, resistanceLevels: 32))

  @Test(arguments: [120.0, 300], [400.0, 900])
  func resistanceFindsThePowerThatWasHeld(watts: Double, heaviest: Double) {
    var simulation = SimulatedRide(
      Ride([.steady(200, watts)]), trainer: .init(brakeWatts: 50...heaviest))
    simulation.run(20)
    simulation.command(.mode(.resistance))
    simulation.run(20)
    #expect(abs(simulation.watts / watts - 1) < 0.08)
    let sent = simulation.targets.count
    simulation.rpm = 70
    simulation.run(60)
    #expect(simulation.targets.count == sent, "from then on the brake is fixed")
  }

  @Test func theRidersHandEndsTheSearchForABrake() {
    var simulation = SimulatedRide(Ride([.steady(200, 300)]))
    simulation.run(20)
    simulation.command(.mode(.resistance))
    simulation.command(.set(.resistance, to: 10))
    simulation.run(20)
    #expect(simulation.target == .resistance(fraction: 0.1))
  }

  @Test(arguments: [ControlMode.resistance, .slope, .heartRate])
  func aBikeWithLevelsKeepsItsLevel(mode: ControlMode) {
    var simulation = SimulatedRide(Ride([.steady(200, 240)]), trainer: levels)
    simulation.run(60)
    let before = simulation.watts
    simulation.command(.mode(mode))
    simulation.run(3)
    #expect(abs(simulation.watts - before) < 12)
  }

  @Test func aSlopeTakesThePowerThatWasHeld() {
    var simulation = SimulatedRide(Ride([.steady(200, 320)]))
    simulation.run(20)
    simulation.command(.mode(.slope))
    let percent = simulation.ride.status.control.dials.gradePercent
    let power = RoadPhysics().power(at: Speed(metresPerSecond: 9), on: Grade(percent: percent))
    #expect(simulation.target == .grade(Grade(percent: percent)) && abs(power.watts - 320) < 20)
  }

  @Test(arguments: [ControlMode.erg, .heartRate])
  func aFreeRidesPowerCarriesOver(mode: ControlMode) {
    var simulation = SimulatedRide(Ride([]))
    simulation.freeWatts = 215
    simulation.run(20)
    simulation.command(.mode(mode))
    #expect(simulation.targetWatts == 215)
  }

  @Test func aDialThatWasSetBeforehandHolds() {
    var simulation = SimulatedRide(Ride([]))
    simulation.run(20)
    for command in [RideCommand.set(.power, to: 260), .mode(.erg)] { simulation.command(command) }
    simulation.run(6)
    #expect(simulation.targetWatts == 260)
  }

  @Test func aHarderStepIsReachedFromThePresentPower() {
    var simulation = SimulatedRide(Ride([.steady(200, 400)]))
    simulation.command(.mode(.slope))
    simulation.run(20)
    simulation.command(.mode(.erg))
    #expect(simulation.targetWatts == 150)
    simulation.run(6)
    #expect(simulation.targetWatts == 400)
  }
}
