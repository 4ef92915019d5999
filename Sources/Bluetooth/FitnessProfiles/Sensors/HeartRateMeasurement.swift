import BLECore

/// One notification from a heart rate sensor (Heart Rate Service 1.0, section 3.1).
public struct HeartRateMeasurement: Hashable, Sendable {
  /// The pulse. A sensor with no measurement sends 0.
  public var beatsPerMinute: UInt16
  /// Whether the sensor touches skin, or `nil` if it cannot tell.
  public var hasContact: Bool?
  /// The energy spent since the last reset. Most packets leave it out.
  public var energyKilojoules: UInt16?
  /// The times between new beats, oldest first, in 1/1024 s.
  public var rrTicks: [UInt16] = []
  /// The times between new beats, oldest first.
  public var rrIntervals: [Duration] { rrTicks.map { .seconds($0) / 1024 } }

  /// A measurement of the pulse alone.
  public init(beatsPerMinute: UInt16) { self.beatsPerMinute = beatsPerMinute }
}

extension HeartRateMeasurement: DataConvertible, FieldGroup {
  init() { self.init(beatsPerMinute: 0) }

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.flags(bits: 8)
    let isWide = coder.isFlagged(0, wanted: beatsPerMinute > UInt8.max)
    try coder.field(&beatsPerMinute, "rate", bits: isWide ? 16 : 8)
    if coder.isFlagged(2, wanted: hasContact != nil) {
      hasContact = coder.isFlagged(1, wanted: hasContact == true)
    }
    try coder.field(&energyKilojoules, "energy", flag: 3)
    if coder.isFlagged(4, wanted: !rrTicks.isEmpty) { try coder.list(&rrTicks, "RR interval") }
  }
}

/// A request to a heart rate sensor.
public struct HeartRateCommand: DataConvertible, WireCode, Hashable, Sendable {
  /// The code as it is sent.
  public let rawValue: UInt8

  /// Takes any value, named here or not.
  public init(rawValue: UInt8) { self.rawValue = rawValue }

  /// Sets the energy spent back to 0.
  public static let resetEnergy = Self(rawValue: 1)
}

extension Characteristic<HeartRateMeasurement> {
  /// The pulse, about once a second.
  public static var heartRateMeasurement: Self { Self(0x2A37, .notify) }
}

extension Characteristic<HeartRateCommand> {
  /// Requests to sensors that count energy.
  public static var heartRateControlPoint: Self { Self(0x2A39, .write) }
}
