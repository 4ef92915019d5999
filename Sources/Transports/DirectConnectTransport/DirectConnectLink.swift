import BLECore

struct DirectConnectLink: PingableLink {
  let attributes: AttributeTable
  private let channel: DirectConnectChannel

  var inbox: LinkInbox { channel.inbox }

  /// Discovers what the trainer offers.
  init(over channel: DirectConnectChannel) async throws {
    var table = AttributeTable(services: Set(try await channel.ask(.services).services))
    for service in table.services.sorted() {
      let found = try await channel.ask(.characteristics, about: service).characteristics
      table.characteristics.merge(found.map { ($0.uuid, $0.access) }) { first, _ in first }
    }
    attributes = table
    self.channel = channel
  }

  func read(bytesOf characteristic: BluetoothUUID) async throws -> [UInt8] {
    try checkRead(of: characteristic)
    return try await channel.ask(.read, about: characteristic).packet?.bytes ?? []
  }

  func write(bytes: [UInt8], to characteristic: BluetoothUUID) async throws {
    try checkWrite(bytes, to: characteristic)
    try await channel.ask(.write, about: characteristic, bytes)
  }

  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) async throws {
    try checkSubscription(to: characteristic)
    try await channel.ask(.subscribe, about: characteristic, [isOn ? 1 : 0])
  }

  func ping() async throws { try await channel.ask(.services) }

  func disconnect() { channel.close() }
}
