import BLECore

/// One notification from a power meter (Cycling Power Service 1.1, section 3.2).
public struct CyclingPowerMeasurement: DataConvertible, FieldGroup, Hashable, Sendable {
  /// The greatest and the least of something during a turn of the crank.
  public struct Extremes: FieldGroup, Hashable, Sendable {
    /// The greatest value.
    public var greatest: Int16 = 0
    /// The least value.
    public var least: Int16 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&greatest, "greatest magnitude")
      try coder.field(&least, "least magnitude")
    }
  }

  /// Where in a turn of the crank the extremes fell.
  public struct ExtremeAngles: FieldGroup, Hashable, Sendable {
    /// The angle of the greatest force or torque.
    public var greatestDegrees: UInt16 = 0
    /// The angle of the least.
    public var leastDegrees: UInt16 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&greatestDegrees, "extreme angles", bits: 12)
      try coder.field(&leastDegrees, "extreme angles", bits: 12)
    }
  }

  /// The power at this moment.
  public var powerWatts: Int16 = 0
  /// One pedal's share of the power, in 0.5 %. Over 200 is unknown.
  public var balanceHalfPercent: UInt8?
  /// Whether the share is the left pedal's. If not, the side is unknown.
  public var isBalanceLeft = false
  /// The sum of the torque of every turn, in 1/32 N·m. It wraps.
  public var accumulatedTorque32nds: UInt16?
  /// Whether the torque is the crank's, not the wheel's.
  public var isTorqueAtCrank = false
  /// The wheel's turns, timed in 1/2048 s.
  public var wheel: Revolutions<UInt32>?
  /// The crank's turns, timed in 1/1024 s.
  public var crank: Revolutions<UInt16>?
  /// The extremes of force.
  public var extremeForcesNewtons: Extremes?
  /// The extremes of torque, in 1/32 N·m.
  public var extremeTorques32nds: Extremes?
  /// Where the extremes fell.
  public var extremeAngles: ExtremeAngles?
  /// The angle at which the force turns positive.
  public var topDeadSpotDegrees: UInt16?
  /// The angle at which the force turns negative.
  public var bottomDeadSpotDegrees: UInt16?
  /// The work done so far.
  public var energyKilojoules: UInt16?
  /// Whether the meter asks to be zeroed.
  public var needsZeroOffset = false

  /// A value with every field at its default.
  public init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.flags(bits: 16)
    try coder.field(&powerWatts, "power")
    try coder.field(&balanceHalfPercent, "pedal balance", flag: 0)
    coder.flag(&isBalanceLeft, bit: 1)
    try coder.field(&accumulatedTorque32nds, "accumulated torque", flag: 2)
    coder.flag(&isTorqueAtCrank, bit: 3)
    try coder.group(&wheel, flag: 4)
    try coder.group(&crank, flag: 5)
    try coder.group(&extremeForcesNewtons, flag: 6)
    try coder.group(&extremeTorques32nds, flag: 7)
    try coder.group(&extremeAngles, flag: 8)
    try coder.field(&topDeadSpotDegrees, "top dead spot", flag: 9)
    try coder.field(&bottomDeadSpotDegrees, "bottom dead spot", flag: 10)
    try coder.field(&energyKilojoules, "energy", flag: 11)
    coder.flag(&needsZeroOffset, bit: 12)
  }
}

extension Characteristic<CyclingPowerMeasurement> {
  /// The power, one to four times a second.
  public static var cyclingPowerMeasurement: Self { Self(0x2A63, .notify) }
}
