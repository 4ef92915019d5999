import BLECore
import WatthouseBasics
import WatthouseCommandTable
import WatthouseReflex
import WatthouseReflexService
import WatthouseSystemCalls

extension Command {
  static var reflexDevice: Command {
    Command(
      "reflex device", summary: "Run the reflex trainer's board, for a coach to connect to",
      details: """
        The numbers are GPIO lines, not header pins. Sensors and LEDs are active high, and \
        --active-low inverts the sensors. "reflex test" checks the wiring.
        """,
      flags: Flag.wiring
    ) { invocation in
      let board = try GPIOBoard(invocation.wiring())
      let trainer = ReflexTrainer(board: board, clock: .system)
      let server = await GATTServer(name: ReflexTrainer.name, services: [trainer])
      try await Signals.cancellingOnTermination {
        try await board.whileWorking {
          // The drill is stopped before this returns, or it could light an LED on the way out.
          async let _ = trainer.stopWhenCancelled()
          try await realPeripheral(adapter: invocation.string(.adapter)).serve(server) {
            Console.note("Advertising as \"\(server.name)\" with \(board.targetCount) targets")
          }
        }
      }
    }
  }
}

extension ReflexTrainer {
  fileprivate func stopWhenCancelled() async {
    await untilCancelled()
    stop()
  }
}
