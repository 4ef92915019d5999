import BLECore
import WatthouseBasics

/// A link through BlueZ. Requests take turns, since BlueZ refuses one that overlaps another.
struct BlueZLink: Link {
  let attributes: AttributeTable
  let inbox: LinkInbox
  let device: RemoteDevice
  private let requests = SerialQueue()

  func read(bytesOf characteristic: BluetoothUUID) async throws -> [UInt8] {
    try checkRead(of: characteristic)
    return try await request { try await device.read(characteristic) }
  }

  func write(bytes: [UInt8], to characteristic: BluetoothUUID) async throws {
    try checkWrite(bytes, to: characteristic)
    let withResponse = attributes.characteristics[characteristic]?.contains(.write) == true
    try await request {
      try await device.write(bytes, to: characteristic, withResponse: withResponse)
    }
  }

  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) async throws {
    try checkSubscription(to: characteristic)
    try await request { try await device.setNotifying(isOn, for: characteristic) }
  }

  func disconnect() async { await device.disconnect() }

  private func request<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value)
    async throws -> Value
  {
    do {
      return try await requests.run(work)
    } catch is BluetoothError where inbox.isClosed {
      throw BluetoothError.disconnected
    }
  }
}
