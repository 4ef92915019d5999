import BLECore

/// Offers services to other devices through CoreBluetooth, on iOS and macOS.
public struct CoreBluetoothPeripheral: Peripheral {
  /// Touches no hardware until it is used.
  public init() {}

  /// Throws only if the server cannot get on the air at first. If Bluetooth is switched off later,
  /// it goes back on the air when that is undone, and does not call `onAir` again.
  ///
  /// The system does not report a client's leaving, so the end of its last subscription counts as that.
  public func serve(_ server: GATTServer, onAir: @escaping @Sendable () -> Void) async throws {
    try await ServerHost(server).run(onAir: onAir)
  }
}
