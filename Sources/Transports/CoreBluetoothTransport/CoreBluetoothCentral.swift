import BLECore

/// Reaches Bluetooth LE devices through CoreBluetooth, on iOS and macOS.
///
/// A device's id is the UUID that the system has given it. The app's `Info.plist` needs
/// `NSBluetoothAlwaysUsageDescription`; the system asks the user at the first scan.
public struct CoreBluetoothCentral: Central {
  /// Touches no hardware until it is used.
  public init() {}

  /// Waits until the system says. The first time, it asks the user for permission.
  public func state() async -> RadioState { await StateQuery().run() }

  /// Waits until Bluetooth's state is known, and then scans or throws.
  public func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void)
    async throws
  {
    try await DeviceScanner(filter, found: found).run()
  }

  /// Opens a link to a device that a scan has reported, in this run of the app or an earlier one.
  public func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    let remote = RemotePeripheral(device)
    do {
      try await remote.connect()
      await discovering()
      return CoreBluetoothLink(attributes: try await remote.discover(), remote: remote)
    } catch {
      remote.close()
      throw error
    }
  }
}

struct CoreBluetoothLink: Link {
  let attributes: AttributeTable
  let remote: RemotePeripheral

  var inbox: LinkInbox { remote.inbox }

  func read(bytesOf characteristic: BluetoothUUID) async throws -> [UInt8] {
    try checkRead(of: characteristic)
    return try await remote.perform(.read, on: characteristic)
  }

  func write(bytes: [UInt8], to characteristic: BluetoothUUID) async throws {
    try checkWrite(bytes, to: characteristic)
    let withResponse = attributes.characteristics[characteristic]?.contains(.write) == true
    try await remote.perform(withResponse ? .write(bytes) : .send(bytes), on: characteristic)
  }

  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) async throws {
    try checkSubscription(to: characteristic)
    try await remote.perform(.notify(isOn), on: characteristic)
  }

  func disconnect() { remote.close() }
}
