import BLECore

/// Where a power, speed or cadence sensor is fitted.
public struct SensorLocation: DataConvertible, WireCode, Hashable, Sendable {
  /// The code as it is sent.
  public let rawValue: UInt8

  /// Takes any value, named here or not.
  public init(rawValue: UInt8) { self.rawValue = rawValue }

  /// Anywhere that has no code.
  public static let other = Self(rawValue: 0)
  /// The left crank.
  public static let leftCrank = Self(rawValue: 5)
  /// The right crank.
  public static let rightCrank = Self(rawValue: 6)
  /// The left pedal.
  public static let leftPedal = Self(rawValue: 7)
  /// The right pedal.
  public static let rightPedal = Self(rawValue: 8)
  /// The rear wheel.
  public static let rearWheel = Self(rawValue: 12)
  /// The rear hub.
  public static let rearHub = Self(rawValue: 13)
  /// The spider.
  public static let spider = Self(rawValue: 15)
}

extension Characteristic<SensorLocation> {
  /// Where the sensor is fitted.
  public static var sensorLocation: Self { Self(0x2A5D, .read) }
}
