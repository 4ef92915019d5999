/// One field of a kind of message: its number, and how its value is stored.
///
/// `Value` is `Double`, `Int`, `String` or `[Double]`. ``FITRecord`` and its siblings have the usual
/// fields. Declare any other from Garmin's profile:
///
///     let temperature = FITField<Double>(13, .sint8)
public struct FITField<Value>: Sendable {
  let number: UInt8
  let type: FITBaseType
  let scale: Double
  let offset: Double

  /// The real value is the stored one, divided by `scale`, less `offset`. `type` is for writing:
  /// reading goes by the type that the file declares.
  public init(_ number: UInt8, _ type: FITBaseType, scale: Double = 1, offset: Double = 0) {
    self.number = number
    self.type = type
    self.scale = scale
    self.offset = offset
  }

  func value(stored: Double) -> Double { stored / scale - offset }
  func bits(of value: Double) -> UInt64 { type.bits(of: (value + offset) * scale) }
}

/// Seconds from the Unix epoch to FIT's, 1989-12-31T00:00:00Z.
let fitEpoch = 631_065_600

extension FITField<Int> {
  /// A time, read and written as Unix time.
  public static func time(_ number: UInt8) -> Self {
    Self(number, .uint32, offset: -Double(fitEpoch))
  }

  /// When the message was written, in Unix time. Most kinds of message have it.
  public static var timestamp: Self { time(253) }

  /// The message's place among those of its kind, from 0.
  public static var messageIndex: Self { Self(254, .uint16) }
}

extension FITField<Double> {
  /// A latitude or a longitude, read and written in degrees.
  public static func degrees(_ number: UInt8) -> Self {
    Self(number, .sint32, scale: 2_147_483_648 / 180)
  }
}
