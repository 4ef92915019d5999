import BLECore
import FitnessDevices
import FitnessUnits
import WatthouseBasics

/// A device that is a table of bytes, for the faults that the simulator's good devices lack.
final class ScriptedDevice: Central {
  /// Gives the packets that answer a write, or throws to refuse it.
  typealias Script = @Sendable (String) throws -> [(characteristic: String, hex: String)]

  struct State {
    var link: ScriptedLink?
    var subscriptions: [String] = []
    var writes: [(time: Duration, hex: String)] = []
  }

  let clock = VirtualClock()
  let state = Locked(State())
  let name: String
  let table: AttributeTable
  let reads: [String: String]
  let refusedSubscriptions: [String]
  let delay: Duration
  let script: Script

  /// The characteristics in `has` notify and take writes.
  init(
    name: String = "Scripted", has: [String], reads: [String: String] = [:],
    refusedSubscriptions: [String] = [], delay: Duration = .milliseconds(100),
    script: @escaping Script = { _ in [] }
  ) {
    let entries: [(String, Access)] =
      has.map { ($0, [.notify, .write]) } + reads.keys.map { ($0, .read) }
    table = AttributeTable(
      characteristics: Dictionary(entries.map { (uuid($0), $1) }) { $0.union($1) })
    self.name = name
    self.reads = reads
    self.refusedSubscriptions = refusedSubscriptions
    self.delay = delay
    self.script = script
  }

  /// An FTMS bike that takes every target, unless `result` says otherwise.
  static func trainer(
    reads: [String: String] = ["2acc": "02400000 0ca00000"], delay: Duration = .milliseconds(100),
    result: @escaping @Sendable (String) -> String? = { _ in "01" }
  ) -> ScriptedDevice {
    ScriptedDevice(has: ["2ad2", "2ad9", "2ada"], reads: reads, delay: delay) { request in
      result(request).map { [("2ad9", "80" + request.prefix(2) + $0)] } ?? []
    }
  }

  var writes: [String] { state.withLock { $0.writes.map(\.hex) } }

  /// Runs a test with the device connected for two seconds.
  func run(_ test: @escaping @Sendable (FitnessDevice) async throws -> Void) async throws {
    try await clock.run {
      let device = FitnessDevice("scripted", radio: Radio(self, clock: clock))
      await device.start()
      try await wait(2)
      try await test(device)
      await device.stop()
    }
  }

  func wait(_ seconds: Double) async throws { try await clock.sleep(for: .seconds(seconds)) }

  /// The writes that come of an action in the time after it.
  func writes(within seconds: Double = 1, of action: () async -> Void) async throws -> [String] {
    let before = writes.count
    await action()
    try await wait(seconds)
    return Array(writes.dropFirst(before))
  }

  func send(_ characteristic: String, _ hex: String) {
    state.withLock { $0.link }?.inbox.deliver(Packet(uuid(characteristic), bytes: bytes(hex)))
  }

  func drop() { state.withLock { $0.link }?.inbox.close() }

  func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) async {
    found(Advertisement(id: "scripted", name: name))
    await untilCancelled()
  }

  func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    -> any Link
  {
    let link = ScriptedLink(device: self)
    state.withLock { $0.link = link }
    return link
  }
}

struct ScriptedLink: Link {
  let device: ScriptedDevice
  let inbox = LinkInbox()
  var attributes: AttributeTable { device.table }

  func read(bytesOf characteristic: BluetoothUUID) -> [UInt8] {
    bytes(device.reads["\(characteristic)"]!)
  }
  func disconnect() { inbox.close() }

  func write(bytes: [UInt8], to characteristic: BluetoothUUID) throws {
    device.state.withLock { $0.writes.append((device.clock.now, bytes.hex)) }
    let answers = try device.script(bytes.hex)
    device.clock.spawn {
      for answer in answers {
        try? await device.clock.sleep(for: device.delay)
        device.send(answer.characteristic, answer.hex)
      }
    }
  }

  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) throws {
    guard !device.refusedSubscriptions.contains("\(characteristic)") else {
      throw BluetoothError.refused(.unlikely)
    }
    device.state.withLock { $0.subscriptions.append("\(characteristic)") }
  }
}

extension TrainerTarget {
  static func watts(_ watts: Double) -> Self { .power(Power(watts: watts)) }
  static func percent(_ percent: Double) -> Self { .grade(Grade(percent: percent)) }
}

extension AsyncSequence {
  func collected() async throws -> [Element] { try await reduce(into: []) { $0.append($1) } }
}
