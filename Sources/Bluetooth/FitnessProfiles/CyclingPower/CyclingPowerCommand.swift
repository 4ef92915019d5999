import BLECore

/// A request to a power meter.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum CyclingPowerCommand: DataConvertible, Hashable, Sendable {
  /// Tells pedals the length of their cranks.
  case setCrankLength(halfMillimetres: UInt16)
  /// Asks for the crank length, which comes in 0.5 mm.
  case readCrankLength
  /// Zeroes the meter. The answer holds the signed raw force or torque before zeroing.
  case zeroOffset
  /// Any other request.
  case other(code: UInt8, parameters: [UInt8])

  /// Reads the code and its parameters.
  public init(from reader: inout ByteReader) throws(PacketError) {
    switch try reader.read("op code") as UInt8 {
    case 0x04: self = .setCrankLength(halfMillimetres: try reader.read("crank length"))
    case 0x05: self = .readCrankLength
    case 0x0C: self = .zeroOffset
    case let code: self = .other(code: code, parameters: reader.readRest())
    }
  }

  /// Writes the code and its parameters.
  public func encode(to writer: inout ByteWriter) {
    switch self {
    case .setCrankLength(let length): writer.write(code: 0x04, length)
    case .readCrankLength: writer.write(bytes: [0x05])
    case .zeroOffset: writer.write(bytes: [0x0C])
    case .other(let code, let parameters): writer.write(code: code, bytes: parameters)
    }
  }
}

/// A power meter's answer to a ``CyclingPowerCommand``.
public struct CyclingPowerResponse: DataConvertible, Hashable, Sendable {
  /// The first byte of the request.
  public var requestCode: UInt8
  /// How the request ended.
  public var result: ControlResult
  /// The number that was asked for, if any.
  public var value: Int16?

  /// Takes the fields.
  public init(requestCode: UInt8, result: ControlResult, value: Int16? = nil) {
    self.requestCode = requestCode
    self.result = result
    self.value = value
  }
}

extension CyclingPowerResponse: FieldGroup {
  init() { self.init(requestCode: 0, result: .success) }

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.constant(0x20, "response code")
    try coder.field(&requestCode, "request code")
    try coder.field(&result, "result")
    try coder.trailing(&value, "value")
  }
}

extension Characteristic<CyclingPowerCommand> {
  /// Requests. Subscribe to ``cyclingPowerResponses`` first.
  public static var cyclingPowerControlPoint: Self { Self(0x2A66, [.write, .indicate]) }
}

extension Characteristic<CyclingPowerResponse> {
  /// The control point's answers.
  public static var cyclingPowerResponses: Self { Self(0x2A66, .indicate) }
}
