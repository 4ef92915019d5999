import FitnessSimulator
import WatthouseCommandTable
import WatthouseSystemCalls

extension Command {
  static var simulate: Command {
    let kinds = Simulator.models.joined(separator: ", ")
    return Command(
      "simulate", arguments: ["KIND"], summary: "Act as a device on the radio, to test other apps",
      details: """
        A simulated rider pedals it, and follows its targets. A controller presses a button every \
        3 seconds. KIND is one of \(kinds).
        """
    ) { invocation in
      let kind = invocation.arguments[0]
      guard Simulator.models.contains(kind) else {
        throw UsageError("there is no kind \"\(kind)\": use one of \(kinds)")
      }
      let peripheral = realPeripheral(adapter: invocation.string(.adapter))
      try await Signals.cancellingOnTermination {
        try await Simulator().serve(model: kind, on: peripheral) {
          Console.note("Advertising as \"\($0)\"")
        }
      }
    }
  }
}
