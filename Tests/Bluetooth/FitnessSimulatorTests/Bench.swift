import BLECore
import FitnessSimulator
import FitnessUnits
import WatthouseBasics

/// A simulator on a virtual clock, and a client that deals in bytes, as another maker's app would.
final class Bench: Sendable {
  let clock = VirtualClock()
  let simulator: Simulator
  let radio: Radio
  private let heard = Locked<[Packet]>([])

  var rider: SimulatedRider { simulator.rider }

  private init() {
    simulator = Simulator(clock: clock)
    radio = Radio(simulator.central, clock: clock)
  }

  static func run(_ test: @Sendable (Bench) async throws -> Void) async throws {
    let bench = Bench()
    try await bench.clock.run {
      try await test(bench)
      await bench.radio.release()
    }
  }

  /// Connects, and subscribes to these characteristics or else to all.
  @discardableResult
  func connect(_ id: String, to only: [BluetoothUUID]? = nil) async throws -> any Link {
    let link = try await radio.connect(to: radio.find(ScanFilter(device: id)))
    let all = link.attributes.characteristics.filter(\.value.isSubscribable).keys
    let packets = try await link.packets(of: only ?? Array(all))
    clock.spawn { for await packet in packets { self.heard.withLock { $0.append(packet) } } }
    return link
  }

  /// Waits, and returns all that has come since the last wait.
  @discardableResult
  func wait(_ seconds: Double) async throws -> [Packet] {
    try await clock.sleep(for: .seconds(seconds))
    return heard.withLock { heard in
      defer { heard = [] }
      return heard
    }
  }

  /// Writes, and returns what comes back on that characteristic.
  @discardableResult
  func ask(_ link: any Link, _ uuid: BluetoothUUID, _ hex: String) async throws -> [String] {
    try await link.write(bytes: [UInt8](hex: hex) ?? [], to: uuid)
    return try await wait(0.1).hex(of: uuid)
  }
}

extension [Packet] {
  func hex(of uuid: BluetoothUUID) -> [String] {
    filter { $0.characteristic == uuid }.map(\.bytes.hex)
  }

  func values<Value>(of characteristic: Characteristic<Value>) throws -> [Value] {
    try filter { $0.characteristic == characteristic.uuid }.map { try Value(bytes: $0.bytes) }
  }
}
