import BLECore
import FitnessSimulator
import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// The coach's side of the reflex trainer: its boards, and the session that runs on one.
package struct ReflexService: Sendable {
  private static let demoDevice = "demo:reflex"
  package static let mostAthletes = 100

  private let store: Store
  package let session: DrillSession
  private let real: Radio?
  private let demo: Radio
  private let screen: VirtualBoard
  private let screenRunner: DrillRunner
  private let wired: (runner: DrillRunner, targetCount: Int)?

  /// `real` is `nil` when only simulated devices are wanted. `board` is one that is wired to this machine.
  package init(
    store: Store, events: any EventPublisher, real: Radio?, demo: Radio, board: (any ReflexBoard)?,
    clock: any Timeline = .system
  ) async {
    self.store = store
    self.real = real
    self.demo = demo
    session = DrillSession(store: store, events: events)
    screen = VirtualBoard(targetCount: Drill.targetCounts.upperBound, clock: clock) { flash, _ in
      events.publish(.screenLight, ScreenLight(flash: flash?.number, target: flash?.target))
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

  /// When cancelled, it stops a drill that is under way and saves its steps.
  @Sendable package func run() async {
    await untilCancelled()
    await session.close()
  }

  /// Starts a session for a queue of athletes, in which `nil` is the default one.
  package func begin(_ drill: Drill, named name: String, for ids: [Int?], device: String?)
    async throws
  {
    guard (1...Self.mostAthletes).contains(ids.count) else {
      throw Refusal.invalid("choose 1 to \(Self.mostAthletes) athletes")
    }
    let device = device ?? (wired != nil ? "gpio" : real == nil ? Self.demoDevice : "nearest")
    let runner = try runner(for: device)
    let athletes = try await store.read { records in try ids.map { try records.athlete(id: $0) } }
    try await session.begin(
      DrillSessionState(
        name: name, drill: drill, device: device, runner: runner,
        turns: athletes.map { .init(athlete: $0) }))
  }

  private func runner(for device: String) throws(Refusal) -> DrillRunner {
    if device == "screen" { return screenRunner }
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
}
