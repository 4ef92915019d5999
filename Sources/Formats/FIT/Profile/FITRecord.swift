/// The fields of a ``FITMessage/Kind/record`` message.
public enum FITRecord {
  /// Degrees north.
  public static let latitude = FITField<Double>.degrees(0)
  /// Degrees east.
  public static let longitude = FITField<Double>.degrees(1)
  /// Metres above sea level.
  public static let altitude = FITField<Double>(2, .uint16, scale: 5, offset: 500)
  /// Beats a minute.
  public static let heartRate = FITField<Double>(3, .uint8)
  /// Whole turns of the crank, or strokes, a minute.
  public static let cadence = FITField<Double>(4, .uint8)
  /// Metres from the start.
  public static let distance = FITField<Double>(5, .uint32, scale: 100)
  /// Metres a second.
  public static let speed = FITField<Double>(6, .uint16, scale: 1000)
  /// Watts.
  public static let power = FITField<Double>(7, .uint16)
  /// The slope in percent.
  public static let grade = FITField<Double>(9, .sint16, scale: 100)
  /// A machine's setting, from 0 to 254.
  package static let resistance = FITField<Double>(10, .uint8)
  /// One pedal's share in percent, plus 128 if that is the right pedal.
  public static let leftRightBalance = FITField<Int>(30, .uint8)
  /// The fraction to add to ``cadence``.
  public static let fractionalCadence = FITField<Double>(53, .uint8, scale: 128)
  /// Metres a second. Newer devices write it in place of ``speed``.
  public static let enhancedSpeed = FITField<Double>(73, .uint32, scale: 1000)
  /// Metres above sea level. Newer devices write it in place of ``altitude``.
  public static let enhancedAltitude = FITField<Double>(78, .uint32, scale: 5, offset: 500)
}

/// The fields of a ``FITMessage/Kind/hrv`` message.
public enum FITHRV {
  /// Seconds between beats, oldest first.
  public static let intervals = FITField<[Double]>(0, .uint16, scale: 1000)
}
