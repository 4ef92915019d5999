import BLECore
import WatthouseCommandTable
import WatthouseReflex
import WatthouseReflexService
import WatthouseSystemCalls

extension Command {
  static var reflexTest: Command {
    Command(
      "reflex test", summary: "Check the reflex board's wiring",
      details: """
        It lights each LED in turn, waits up to \(waitSeconds) seconds for a punch on that \
        target, and reports which sensor answered. It fails unless each target's own sensor did.
        """,
      flags: Flag.wiring
    ) { invocation in
      let wiring = try invocation.wiring()
      let board = try GPIOBoard(wiring)
      try await Signals.cancellingOnTermination {
        try await board.whileWorking { try await test(board, wiring, invocation) }
      }
    }
  }
}

private let waitSeconds = 10

private func test(_ board: GPIOBoard, _ wiring: GPIOBoard.Wiring, _ invocation: Invocation)
  async throws
{
  let stuck = try board.pressedTargets()
  var faults = 0
  for (target, led) in wiring.leds.enumerated() {
    let sensor = wiring.sensors[target]
    Console.note("Punch target \(target), which LED line \(led) lights")
    let answer = await board.sensorThatAnswers(
      target, within: .seconds(waitSeconds), clock: .system)
    if Task.isCancelled { return }
    let (outcome, advice) =
      if stuck.contains(target) {
        (
          "stuck",
          "line \(sensor) shows a punch at rest: add or remove --active-low, or move the sensor"
        )
      } else if answer == target {
        ("ok", "line \(sensor) answered")
      } else if let answer {
        ("crossed", "line \(wiring.sensors[answer]) answered, not \(sensor): reorder --sensors")
      } else {
        ("silent", "line \(sensor) did not answer: check the sensor's power and wire")
      }
    if outcome != "ok" { faults += 1 }
    invocation.emit(
      [
        "target": target, "led_line": led, "sensor_line": sensor, "outcome": outcome,
        "answering_line": answer.map { wiring.sensors[$0] },
      ], or: "Target \(target): \(outcome), \(advice)")
    // The fist must leave before the next target lights.
    try? await Task.sleep(for: .milliseconds(500))
  }
  guard faults == 0 else {
    throw CommandFailure(
      "\(faults) of \(board.targetCount) targets failed: mend them and test again")
  }
}
