/// The fields of a ``FITMessage/Kind/fileID`` message.
public enum FITFileID {
  /// 4 for an activity, 5 for a workout, 6 for a course.
  public static let type = FITField<Int>(0, .enumeration)
  /// The maker's number: 1 is Garmin, and 255 is for makers that have none.
  public static let manufacturer = FITField<Int>(1, .uint16)
  /// The maker's number for the product.
  public static let product = FITField<Int>(2, .uint16)
  /// With ``timeCreated``, it identifies the file. It is never 0.
  public static let serialNumber = FITField<Int>(3, .uint32z)
  /// Unix time.
  public static let timeCreated = FITField<Int>.time(4)
  /// The product's name.
  public static let productName = FITField<String>(8, .string)
}

/// The fields of a ``FITMessage/Kind/deviceInfo`` message.
public enum FITDeviceInfo {
  /// The device's number within the file. 0 is the writer.
  public static let deviceIndex = FITField<Int>(0, .uint8)
  /// What it is, in the numbering of its ``sourceType``.
  public static let deviceType = FITField<Int>(1, .uint8)
  /// The maker's number.
  public static let manufacturer = FITField<Int>(2, .uint16)
  /// 1 for ANT+, 3 for Bluetooth LE, 4 for Wi-Fi, 5 for the writer itself.
  public static let sourceType = FITField<Int>(25, .enumeration)
  /// The product's name.
  public static let productName = FITField<String>(27, .string)
}
