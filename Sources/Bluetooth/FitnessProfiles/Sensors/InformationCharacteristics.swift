import BLECore

extension Characteristic<String> {
  /// The maker's name.
  public static var manufacturerName: Self { Self(0x2A29, .read) }
  /// The model's name or number.
  public static var modelNumber: Self { Self(0x2A24, .read) }
  /// The serial number.
  public static var serialNumber: Self { Self(0x2A25, .read) }
  /// The hardware's revision.
  public static var hardwareRevision: Self { Self(0x2A27, .read) }
  /// The firmware's revision.
  public static var firmwareRevision: Self { Self(0x2A26, .read) }
  /// A PM5's model name. Old firmware lacks it.
  public static var pm5ModelNumber: Self { Self(.pm5(0x11), .read) }
  /// A PM5's serial number.
  public static var pm5SerialNumber: Self { Self(.pm5(0x12), .read) }
  /// A PM5's hardware revision.
  public static var pm5HardwareRevision: Self { Self(.pm5(0x13), .read) }
  /// A PM5's firmware revision.
  public static var pm5FirmwareRevision: Self { Self(.pm5(0x14), .read) }
  /// A PM5's maker.
  public static var pm5ManufacturerName: Self { Self(.pm5(0x15), .read) }
}
