// Runs the conformance suite on real BlueZ, between two adapters in range of each other.
import BlueZTransport
import Glibc
import SystemCalls
import TransportConformance

let adapters = CommandLine.arguments.dropFirst()
guard adapters.count == 2 else {
  Console.note("Usage: bluez-conformance CLIENT-ADAPTER SERVER-ADAPTER")
  exit(2)
}
let transport = Transport(
  central: BlueZCentral(adapter: adapters.first),
  peripheral: BlueZPeripheral(adapter: adapters.last))
var failures = 0
for check in ConformanceCheck.all {
  do {
    try await check.run(on: transport)
  } catch {
    Console.note("\(check): \(error)")
    failures += 1
  }
}
Console.print(
  "\(ConformanceCheck.all.count - failures) of \(ConformanceCheck.all.count) checks hold")
exit(failures == 0 ? 0 : 1)
