import BLECore

/// One notification from a trainer or an exercise bike (Fitness Machine Service 1.0, section 4.9).
///
/// A machine can spread its values over several packets, so a field that is `nil` is unchanged.
public struct IndoorBikeData: DataConvertible, FieldGroup, Hashable, Sendable {
  /// The speed of the flywheel.
  public var speedHundredthsKilometrePerHour: UInt16?
  /// The machine's own mean speed.
  public var averageSpeedHundredthsKilometrePerHour: UInt16?
  /// The pedalling rate, in 0.5 rpm.
  public var cadenceHalvesPerMinute: UInt16?
  /// The machine's own mean cadence, in 0.5 rpm.
  public var averageCadenceHalvesPerMinute: UInt16?
  /// The total distance.
  public var distanceMetres: UInt32?
  /// The brake's setting, on the machine's own scale.
  public var resistanceLevel: Int16?
  /// The power at this moment.
  public var powerWatts: Int16?
  /// The machine's own mean power.
  public var averagePowerWatts: Int16?
  /// The energy, the pulse and the time.
  public var exercise = ExerciseData()

  /// A value with every field at its default.
  public init() {}

  /// Reads the flagged fields. A packet that is cut short gives the whole fields before the cut.
  public init(from reader: inout ByteReader) throws(PacketError) {
    try readUpToCut(from: &reader)
  }

  @inline(__always) mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.flags(bits: 16)
    coder.mendFlags(Self.mend)
    if !coder.isFlagged(0, wanted: speedHundredthsKilometrePerHour == nil) {
      try coder.present(&speedHundredthsKilometrePerHour, "speed")
    }
    try coder.field(&averageSpeedHundredthsKilometrePerHour, "average speed", flag: 1)
    try coder.field(&cadenceHalvesPerMinute, "cadence", flag: 2)
    try coder.field(&averageCadenceHalvesPerMinute, "average cadence", flag: 3)
    try coder.field(&distanceMetres, "distance", flag: 4, bits: 24)
    try coder.field(&resistanceLevel, "resistance level", flag: 5)
    try coder.field(&powerWatts, "power", flag: 6)
    try coder.field(&averagePowerWatts, "average power", flag: 7)
    try exercise.layOut(&coder)
  }

  /// Life Fitness bikes send the cadence without its flag, which shows as two bytes too many.
  private static func mend(flags: UInt16, length: Int) -> UInt16 {
    guard flags & 0xFF == 0xFA else { return flags }
    return length == 15 + ExerciseData.length(flags: flags) + 2 ? flags | 1 << 2 : flags
  }
}

extension Characteristic<IndoorBikeData> {
  /// A bike's live data.
  public static var indoorBikeData: Self { Self(0x2AD2, .notify) }
}
