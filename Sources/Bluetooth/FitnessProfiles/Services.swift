import BLECore

extension BluetoothUUID {
  /// The Heart Rate Service.
  public static let heartRateService: Self = 0x180D
  /// The Battery Service.
  public static let batteryService: Self = 0x180F
  /// The Device Information Service.
  public static let deviceInformationService: Self = 0x180A
  /// The Cycling Speed and Cadence Service.
  public static let speedCadenceService: Self = 0x1816
  /// The Cycling Power Service, which also holds Wahoo's trainer control.
  public static let cyclingPowerService: Self = 0x1818
  /// The Fitness Machine Service (FTMS).
  public static let fitnessMachineService: Self = 0x1826
  /// Tacx's service for FE-C over Bluetooth.
  package static let tacxService: Self = "6e40fec1-b5a3-f393-e0a9-e50e24dcca9e"
  /// What a PM5 advertises. It is not one of the monitor's services.
  public static let pm5Advertisement = pm5(0x00)
  /// A PM5's model, serial number and machine type.
  public static let pm5InformationService = pm5(0x10)
  /// A PM5's CSAFE channel.
  public static let pm5ControlService = pm5(0x20)
  /// A PM5's live data.
  public static let pm5DataService = pm5(0x30)

  /// `ce0600XX-43e5-11e4-916c-0800200c9a66`.
  static func pm5(_ number: UInt8) -> Self {
    var bytes = ("ce060000-43e5-11e4-916c-0800200c9a66" as Self).bytes
    bytes[3] = number
    return Self(bytes: bytes)!  // Sixteen bytes are always a UUID.
  }
}
