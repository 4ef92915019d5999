import BLECore

/// What a power meter measures and can be asked to do.
public struct CyclingPowerFeatures: OptionSet, Hashable, Sendable {
  /// The bits as they are sent.
  public let rawValue: UInt32

  /// Takes any value, named here or not.
  public init(rawValue: UInt32) { self.rawValue = rawValue }

  /// Each pedal's share.
  public static let pedalBalance = Self(rawValue: 1 << 0)
  /// The sum of the torque.
  public static let accumulatedTorque = Self(rawValue: 1 << 1)
  /// Turns of the wheel.
  public static let wheelRevolutions = Self(rawValue: 1 << 2)
  /// Turns of the crank.
  public static let crankRevolutions = Self(rawValue: 1 << 3)
  /// The work done.
  public static let accumulatedEnergy = Self(rawValue: 1 << 7)
  /// It can be zeroed.
  public static let zeroOffset = Self(rawValue: 1 << 9)
  /// Its crank length can be set.
  public static let crankLength = Self(rawValue: 1 << 12)
  /// Its sensor measures torque, not force.
  public static let measuresTorque = Self(rawValue: 1 << 16)
}

extension CyclingPowerFeatures: DataConvertible {
  /// Reads four bytes, or the two that a Wahoo KICKR sends.
  public init(from reader: inout ByteReader) throws(PacketError) {
    let low: UInt16 = try reader.read("features")
    let high: UInt16 = reader.remaining >= 2 ? try reader.read("features") : 0
    rawValue = UInt32(high) << 16 | UInt32(low)
  }

  /// Writes four bytes.
  public func encode(to writer: inout ByteWriter) { writer.write(rawValue) }
}

extension Characteristic<CyclingPowerFeatures> {
  /// What the meter offers.
  public static var cyclingPowerFeatures: Self { Self(0x2A65, .read) }
}
