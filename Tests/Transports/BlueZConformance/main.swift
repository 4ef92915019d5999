// Runs the conformance suite on real BlueZ, between two adapters in range of each other.
import BlueZTransport
import Glibc
import WatthouseSystemCalls
import WatthouseTransportConformance

let adapters = CommandLine.arguments.dropFirst().prefix(2)
/// Words from the names of the checks to run, in this order. With none, all run.
let wanted = CommandLine.arguments.dropFirst(3)
guard adapters.count == 2 else {
  Console.note("Usage: bluez-conformance CLIENT-ADAPTER SERVER-ADAPTER [WORD...]")
  exit(2)
}
let transport = Transport(
  central: BlueZCentral(adapter: adapters.first),
  peripheral: BlueZPeripheral(adapter: adapters.last))
var failures = 0
let all = ConformanceCheck.all
let checks = wanted.isEmpty ? all : wanted.flatMap { word in all.filter { "\($0)".contains(word) } }
for check in checks {
  do {
    try await check.run(on: transport)
  } catch {
    Console.note("\(check): \(error)")
    failures += 1
  }
}
Console.print("\(checks.count - failures) of \(checks.count) checks hold")
exit(failures == 0 ? 0 : 1)
