import BLECore
import FitnessSimulator
import WatthouseBasics
import WatthouseReflex

/// The reflex trainers that the service can run a drill on.
package struct Boards: Sendable {
  static let screenDevice = "screen"

  private let real: Radio?
  private let demo: Radio
  private let screen: VirtualBoard
  private let screenRunner: DrillRunner
  private let wired: (runner: DrillRunner, targetCount: Int)?

  init(
    real: Radio?, demo: Radio, wired board: (any ReflexBoard)?, events: any EventPublisher,
    clock: any Timeline
  ) async {
    self.real = real
    self.demo = demo
    screen = VirtualBoard(targetCount: Drill.targetCounts.upperBound, clock: clock) { flash, _ in
      events.publish(.screenLight, ScreenLight(flash: flash))
    }
    screenRunner = await DrillRunner(screen, origin: .screen, clock: clock)
    if let board {
      wired = (await DrillRunner(board, origin: .real, clock: clock), board.targetCount)
    } else {
      wired = nil
    }
  }

  package var hasRadio: Bool { real != nil }
  /// The size of the board that is wired to this machine.
  package var wiredTargetCount: Int? { wired?.targetCount }

  var defaultDevice: String { wired != nil ? "gpio" : real == nil ? "demo:reflex" : "nearest" }

  func runner(for device: String) throws(Refusal) -> DrillRunner {
    if device == Self.screenDevice { return screenRunner }
    if device == "gpio" {
      if let wired { return wired.runner }
      throw .conflict(
        "no board is wired to this machine: start the service with --leds and --sensors")
    }
    if device.lowercased().hasPrefix("demo:") {
      try Refusal.blamingInput { try Simulator.check(device) }
      return DrillRunner(device, on: demo)
    }
    guard let real else {
      throw .conflict("the service runs with demo devices only: start it without --demo")
    }
    return DrillRunner(device == "nearest" ? nil : device, on: real)
  }

  /// The page times the punch, so that the network's delay stays out of it.
  package func punchScreen(target: Int, after reaction: Duration, flash: Int) {
    screen.punch(target, reaction, afterFlash: flash)
  }

  package func punchDarkScreen(target: Int) { screen.punchInTheDark(target) }
}

/// What the on-screen board shows. It is empty while the board is dark.
package struct ScreenLight: JSONObject {
  let flash: VirtualBoard.Flash?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("flash", "The light's number, which a punch must name") { $0.flash?.number }
    fields.add("target", "The target that is lit") { $0.flash?.target }
    fields.add("decoy", "A second lit target, which makes it a signal not to hit") {
      $0.flash?.decoy
    }
  }
}

extension EventKind<ScreenLight> {
  package static var screenLight: Self { Self("reflex_light", "The on-screen board has changed") }
}
