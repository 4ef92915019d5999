import BLECore

/// One notification from a speed or cadence sensor (Cycling Speed and Cadence Service 1.0).
public struct SpeedCadenceMeasurement: DataConvertible, FieldGroup, Hashable, Sendable {
  /// The wheel's turns, timed in 1/1024 s.
  public var wheel: Revolutions<UInt32>?
  /// The crank's turns, timed in 1/1024 s.
  public var crank: Revolutions<UInt16>?

  /// A value with every field at its default.
  public init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.flags(bits: 8)
    try coder.group(&wheel, flag: 0)
    try coder.group(&crank, flag: 1)
  }
}

/// What a speed or cadence sensor counts.
public struct SpeedCadenceFeatures: DataConvertible, OptionSet, WireCode, Hashable, Sendable {
  /// The bits as they are sent.
  public let rawValue: UInt16

  /// Takes any value, named here or not.
  public init(rawValue: UInt16) { self.rawValue = rawValue }

  /// Turns of the wheel.
  public static let wheel = Self(rawValue: 1 << 0)
  /// Turns of the crank.
  public static let crank = Self(rawValue: 1 << 1)
}

extension Characteristic<SpeedCadenceMeasurement> {
  /// The counters, about once a second.
  public static var speedCadenceMeasurement: Self { Self(0x2A5B, .notify) }
}

extension Characteristic<SpeedCadenceFeatures> {
  /// What the sensor counts.
  public static var speedCadenceFeatures: Self { Self(0x2A5C, .read) }
}
