import BLECore

/// A request to a Wahoo trainer whose firmware predates FTMS. Wahoo publishes no specification.
package enum WahooCommand: DataConvertible, Hashable, Sendable {
  /// The rider and the road, for simulation mode.
  package struct Simulation: FieldGroup, Hashable, Sendable {
    /// The mass of rider and bike together.
    package var massHundredthsKilogram: UInt16 = 8400
    /// The coefficient of rolling resistance.
    package var rollingTenThousandths: UInt16 = 40
    /// The coefficient of wind resistance, in 0.001 kg/m.
    package var windThousandths: UInt16 = 510

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&massHundredthsKilogram, "mass")
      try coder.field(&rollingTenThousandths, "rolling coefficient")
      try coder.field(&windThousandths, "wind coefficient")
    }
  }

  /// Must come before any other request.
  case unlock
  /// Sets a fixed brake, from 0, the hardest, to 16383, the lightest.
  case brake(ease: UInt16)
  /// Follows one of the trainer's speed curves, from 0 to 9.
  case level(UInt8)
  /// Enters ERG mode.
  case targetPower(watts: UInt16)
  /// Enters simulation mode.
  case simulation(Simulation)
  /// Sets the slope in simulation mode: (percent / 100 + 1) × 32768.
  case grade(offsetFraction: UInt16)
  /// Sets the headwind in simulation mode: mm/s + 32768.
  case wind(offsetMillimetresPerSecond: UInt16)
  /// Sets the size of the wheel.
  case wheelCircumference(tenthsMillimetre: UInt16)
  /// Any other request.
  case other(code: UInt8, parameters: [UInt8])

  private static let unlockKey: [UInt8] = [0xEE, 0xFC]

  /// Reads the code and its parameters.
  package init(from reader: inout ByteReader) throws(PacketError) {
    switch try reader.read("op code") as UInt8 {
    case 0x40: self = .brake(ease: try reader.read("brake"))
    case 0x41: self = .level(try reader.read("level"))
    case 0x42: self = .targetPower(watts: try reader.read("power"))
    case 0x43: self = .simulation(try reader.read())
    case 0x46: self = .grade(offsetFraction: try reader.read("grade"))
    case 0x47: self = .wind(offsetMillimetresPerSecond: try reader.read("wind speed"))
    case 0x48: self = .wheelCircumference(tenthsMillimetre: try reader.read("circumference"))
    case let code:
      let rest = reader.readRest()
      self = code == 0x20 && rest == Self.unlockKey ? .unlock : .other(code: code, parameters: rest)
    }
  }

  /// Writes the code and its parameters.
  package func encode(to writer: inout ByteWriter) {
    switch self {
    case .unlock: writer.write(code: 0x20, bytes: Self.unlockKey)
    case .brake(let ease): writer.write(code: 0x40, ease)
    case .level(let level): writer.write(code: 0x41, level)
    case .targetPower(let watts): writer.write(code: 0x42, watts)
    case .simulation(let simulation): writer.write(code: 0x43, simulation)
    case .grade(let grade): writer.write(code: 0x46, grade)
    case .wind(let speed): writer.write(code: 0x47, speed)
    case .wheelCircumference(let length): writer.write(code: 0x48, length)
    case .other(let code, let parameters): writer.write(code: code, bytes: parameters)
    }
  }
}

/// A Wahoo trainer's answer. Some requests get none.
package struct WahooResponse: DataConvertible, FieldGroup, Hashable, Sendable {
  /// 1 for success.
  package var status: UInt8 = 1
  /// The first byte of the request.
  package var requestCode: UInt8 = 0
  /// Bytes that vary with the request and the firmware.
  package var details: [UInt8] = []

  /// A value with every field at its default.
  package init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.field(&status, "status")
    try coder.field(&requestCode, "request code")
    try coder.list(&details, "details")
  }
}

private let wahooControl: BluetoothUUID = "a026e005-0a7d-4ab3-97fa-f1500f9feb8b"

extension Characteristic<WahooCommand> {
  /// Requests. Subscribe to ``wahooResponses`` first.
  package static var wahooControlPoint: Self { Self(wahooControl, [.write, .indicate]) }
}

extension Characteristic<WahooResponse> {
  /// The trainer's answers.
  package static var wahooResponses: Self { Self(wahooControl, .indicate) }
}
