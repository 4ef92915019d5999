import BLECore
import FitnessSimulator

/// The radios that a program's rides and pages can use.
package struct Radios: Sendable {
  /// `nil` when only simulated devices are wanted.
  package let real: Radio?
  package let simulator: Simulator
  package let clock: any Timeline
  /// The devices that the command line names.
  package let named: [String]
  package let replay: RideReplay?
  package let demo: Radio
  /// Where the bridge advertises.
  package let peripheral: any Peripheral
  /// Throws for an id that no device can have.
  let checkId: @Sendable (String) throws -> Void

  package init(
    real: Radio?, peripheral: any Peripheral, simulator: Simulator, clock: any Timeline,
    named: [String] = [], replay: RideReplay? = nil,
    checkId: @escaping @Sendable (String) throws -> Void
  ) {
    self.real = real
    self.peripheral = peripheral
    self.simulator = simulator
    self.clock = clock
    self.named = named
    self.replay = replay
    self.checkId = checkId
    demo = Radio(simulator.central, clock: clock)
  }

  /// The simulator has a radio of its own, so that the start of a name never finds a demo device.
  func radio(reaching id: String) -> Radio { simulator.central.owns(id) ? demo : real ?? demo }
}
