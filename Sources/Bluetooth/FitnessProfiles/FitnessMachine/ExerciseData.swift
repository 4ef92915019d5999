import BLECore

/// The fields that end both ``IndoorBikeData`` and ``RowerData``.
public struct ExerciseData: Hashable, Sendable {
  /// The energy figures, which are sent together.
  public struct Energy: FieldGroup, Hashable, Sendable {
    /// The energy spent so far.
    public var totalKilocalories: UInt16?
    /// The rate of spending, by the hour.
    public var kilocaloriesPerHour: UInt16?
    /// The rate of spending, by the minute.
    public var kilocaloriesPerMinute: UInt8?

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&totalKilocalories, "energy", unknown: .max)
      try coder.field(&kilocaloriesPerHour, "energy an hour", unknown: .max)
      try coder.field(&kilocaloriesPerMinute, "energy a minute", unknown: .max)
    }
  }

  /// The energy figures.
  public var energy: Energy?
  /// The pulse. With no strap, machines send 0 or 255.
  public var beatsPerMinute: UInt8?
  /// The effort as a multiple of rest, in tenths.
  public var metabolicEquivalentTenths: UInt8?
  /// The machine's own clock.
  public var elapsedSeconds: UInt16?
  /// The time left in the machine's own workout.
  public var remainingSeconds: UInt16?

  /// A value with every field at its default.
  public init() {}

  @inline(__always) mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.group(&energy, flag: 8)
    try coder.field(&beatsPerMinute, "heart rate", flag: 9)
    try coder.field(&metabolicEquivalentTenths, "metabolic equivalent", flag: 10)
    try coder.field(&elapsedSeconds, "elapsed time", flag: 11)
    try coder.field(&remainingSeconds, "remaining time", flag: 12)
  }

  /// The bytes that these flags call for.
  static func length(flags: UInt16) -> Int {
    zip(8..., [5, 1, 1, 2, 2]).reduce(0) { flags & 1 << $1.0 == 0 ? $0 : $0 + $1.1 }
  }
}

extension FieldGroup where Self: Equatable {
  /// Reads a record that the machine may have cut to fit a packet, as Matrix bikes do. It fails
  /// only if not one field is whole.
  @inline(__always) mutating func readUpToCut(from reader: inout ByteReader) throws(PacketError) {
    do { try read(from: &reader) } catch { if self == Self() { throw error } }
  }
}
