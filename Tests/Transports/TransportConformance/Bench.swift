import BLECore
import WatthouseBasics

/// The two ends of a transport.
package struct Transport: Sendable {
  let central: any Central
  let peripheral: any Peripheral
  /// Whether a refusal keeps its ATT code on the way.
  let carriesErrorCodes: Bool

  package init(central: any Central, peripheral: any Peripheral, carriesErrorCodes: Bool = true) {
    self.central = central
    self.peripheral = peripheral
    self.carriesErrorCodes = carriesErrorCodes
  }

  /// Runs the work with a fresh ``Probe`` on the air, and then closes every link.
  package func withProbe(_ work: @escaping @Sendable (Bench) async throws -> Void) async throws {
    let (probe, onAir, radio) = (Probe(), Promise<Void>(), Radio(central))
    let serving = Task {
      do {
        try await peripheral.serve(GATTServer(name: Probe.name, services: [probe])) {
          onAir.settle(.success(()))
        }
      } catch {
        onAir.settle(.failure(error))
      }
    }
    let bench = Bench(transport: self, radio: radio, probe: probe, serving: serving)
    let outcome = await Task {
      try await radio.clock.withTimeout(.seconds(60), for: "end of the check") {
        try await onAir.value()
        try await work(bench)
      }
    }.result
    await radio.release()
    await bench.stopServing()
    try outcome.get()
  }
}

/// What a check works with.
package struct Bench: Sendable {
  let transport: Transport
  package let radio: Radio
  let probe: Probe
  let serving: Task<Void, Never>

  package func find() async throws -> Advertisement {
    for try await found in radio.scan(ScanFilter(services: [Probe.uuid])) { return found }
    throw CancellationError()
  }

  package func connect() async throws -> any Link { try await radio.connect(to: find()) }

  func stopServing() async {
    serving.cancel()
    await serving.value
  }
}

struct Mismatch: Error, CustomStringConvertible {
  let description: String
}

func expect<Value: Equatable>(_ seen: Value, _ wanted: Value, line: Int = #line) throws {
  guard seen == wanted else {
    throw Mismatch(description: "line \(line): expected \(wanted); saw \(seen)")
  }
}

func expect(_ wanted: BluetoothError, line: Int = #line, from work: () async throws -> Void)
  async throws
{
  var seen: BluetoothError?
  do { try await work() } catch let error as BluetoothError { seen = error }
  try expect(seen, wanted, line: line)
}

extension AsyncSequence {
  /// The next so many elements, or fewer if it ends.
  package func take(_ count: Int) async rethrows -> [Element] {
    try await prefix(count).reduce(into: []) { $0.append($1) }
  }
}
