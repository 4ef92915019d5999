import FitnessSimulator
import FitnessUnits
import WatthouseCommandTable
import WatthouseSystemCalls

extension Command {
  static var simulate: Command {
    let kinds = DeviceKind.simulated.map(\.rawValue).joined(separator: ", ")
    return Command(
      "simulate", arguments: ["KIND"], summary: "Act as a device on the radio, to test other apps",
      details: "A simulated rider pedals it, and follows its targets. KIND is one of \(kinds)."
    ) { invocation in
      guard let kind = DeviceKind.simulated.first(where: { $0.rawValue == invocation.arguments[0] })
      else {
        throw UsageError("there is no kind \"\(invocation.arguments[0])\": use one of \(kinds)")
      }
      let peripheral = realPeripheral(adapter: invocation.string(.adapter))
      try await Signals.cancellingOnTermination {
        try await Simulator().serve(kind, on: peripheral) {
          Console.note("Advertising as \"\($0)\"")
        }
      }
    }
  }
}
