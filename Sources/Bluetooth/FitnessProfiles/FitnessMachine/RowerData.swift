import BLECore

/// One notification from a rowing machine (Fitness Machine Service 1.0, section 4.8).
///
/// A machine can spread its values over several packets, so a field that is `nil` is unchanged.
public struct RowerData: DataConvertible, FieldGroup, Hashable, Sendable {
  /// The stroke rate and count, which are sent together.
  public struct Strokes: FieldGroup, Hashable, Sendable {
    /// The rate, in half strokes a minute.
    public var rateHalvesPerMinute: UInt8 = 0
    /// The strokes so far.
    public var count: UInt16 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&rateHalvesPerMinute, "stroke rate")
      try coder.field(&count, "stroke count")
    }
  }

  /// The stroke rate and count.
  public var strokes: Strokes?
  /// The machine's own mean rate, in half strokes a minute.
  public var averageStrokeRateHalvesPerMinute: UInt8?
  /// The total distance.
  public var distanceMetres: UInt32?
  /// The time for 500 m. At rest, machines send 0 or 65535.
  public var paceSeconds: UInt16?
  /// The machine's own mean time for 500 m.
  public var averagePaceSeconds: UInt16?
  /// The power of the latest stroke.
  public var powerWatts: Int16?
  /// The machine's own mean power.
  public var averagePowerWatts: Int16?
  /// The brake's setting, on the machine's own scale.
  public var resistanceLevel: Int16?
  /// The energy, the pulse and the time.
  public var exercise = ExerciseData()

  /// A value with every field at its default.
  public init() {}

  /// Reads the flagged fields. A packet that is cut short gives the whole fields before the cut.
  public init(from reader: inout ByteReader) throws(PacketError) {
    try readUpToCut(from: &reader)
  }

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.flags(bits: 16)
    if !coder.isFlagged(0, wanted: strokes == nil) { try coder.present(&strokes) }
    try coder.field(&averageStrokeRateHalvesPerMinute, "average stroke rate", flag: 1)
    try coder.field(&distanceMetres, "distance", flag: 2, bits: 24)
    try coder.field(&paceSeconds, "pace", flag: 3)
    try coder.field(&averagePaceSeconds, "average pace", flag: 4)
    try coder.field(&powerWatts, "power", flag: 5)
    try coder.field(&averagePowerWatts, "average power", flag: 6)
    try coder.field(&resistanceLevel, "resistance level", flag: 7)
    try exercise.layOut(&coder)
  }
}

extension Characteristic<RowerData> {
  /// A rowing machine's live data.
  public static var rowerData: Self { Self(0x2AD1, .notify) }
}
