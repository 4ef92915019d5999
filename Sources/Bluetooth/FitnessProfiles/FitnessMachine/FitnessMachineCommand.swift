import BLECore

/// A request to a fitness machine (Fitness Machine Service 1.0, section 4.16).
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum FitnessMachineCommand: DataConvertible, Hashable, Sendable {
  /// Must succeed before any other request.
  case requestControl
  /// Clears the targets and gives control up.
  case reset
  /// Sets the brake's level.
  case targetResistance(tenths: Int16)
  /// Sets the brake's level in one byte, as version 1.0 has it.
  case narrowTargetResistance(tenths: UInt8)
  /// Enters ERG mode.
  case targetPower(watts: Int16)
  /// Starts or resumes the session.
  case start
  /// Ends the session.
  case stop
  /// Pauses the session.
  case pause
  /// Enters simulation mode.
  case simulation(BikeSimulation)
  /// Sets the size of the wheel.
  case wheelCircumference(tenthsMillimetre: UInt16)
  /// Starts a calibration.
  case startSpinDown
  /// Turns down the machine's own request for a calibration.
  case declineSpinDown
  /// Any other request, or a known one with an undefined choice.
  case other(code: UInt8, parameters: [UInt8])

  /// Reads the code and its parameters.
  public init(from reader: inout ByteReader) throws(PacketError) {
    switch try reader.read("op code") as UInt8 {
    case 0x00: self = .requestControl
    case 0x01: self = .reset
    case 0x04 where reader.remaining == 1:
      self = .narrowTargetResistance(tenths: try reader.read("resistance level"))
    case 0x04: self = .targetResistance(tenths: try reader.read("resistance level"))
    case 0x05: self = .targetPower(watts: try reader.read("power"))
    case 0x07: self = .start
    case 0x11: self = .simulation(try reader.read())
    case 0x12: self = .wheelCircumference(tenthsMillimetre: try reader.read("circumference"))
    case let code:
      switch (code, reader.readRest()) {
      case (0x08, [1]): self = .stop
      case (0x08, [2]): self = .pause
      case (0x13, [1]): self = .startSpinDown
      case (0x13, [2]): self = .declineSpinDown
      case (_, let parameters): self = .other(code: code, parameters: parameters)
      }
    }
  }

  /// Writes the code and its parameters.
  public func encode(to writer: inout ByteWriter) {
    switch self {
    case .requestControl: writer.write(bytes: [0x00])
    case .reset: writer.write(bytes: [0x01])
    case .targetResistance(let tenths): writer.write(code: 0x04, tenths)
    case .narrowTargetResistance(let tenths): writer.write(code: 0x04, tenths)
    case .targetPower(let watts): writer.write(code: 0x05, watts)
    case .start: writer.write(bytes: [0x07])
    case .stop: writer.write(bytes: [0x08, 1])
    case .pause: writer.write(bytes: [0x08, 2])
    case .simulation(let simulation): writer.write(code: 0x11, simulation)
    case .wheelCircumference(let length): writer.write(code: 0x12, length)
    case .startSpinDown: writer.write(bytes: [0x13, 1])
    case .declineSpinDown: writer.write(bytes: [0x13, 2])
    case .other(let code, let parameters): writer.write(code: code, bytes: parameters)
    }
  }
}

/// The road that a trainer is to imitate. By default it is level asphalt in still air.
public struct BikeSimulation: FieldGroup, Hashable, Sendable {
  /// The headwind.
  public var windMillimetresPerSecond: Int16 = 0
  /// The slope.
  public var gradeHundredthsPercent: Int16 = 0
  /// The coefficient of rolling resistance.
  public var rollingTenThousandths: UInt8 = 40
  /// The coefficient of wind resistance, in 0.01 kg/m.
  public var windHundredths: UInt8 = 51

  /// A value with every field at its default.
  public init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.field(&windMillimetresPerSecond, "wind speed")
    try coder.field(&gradeHundredthsPercent, "grade")
    try coder.field(&rollingTenThousandths, "rolling coefficient")
    try coder.field(&windHundredths, "wind coefficient")
  }
}

/// A machine's answer to a ``FitnessMachineCommand``.
public struct FitnessMachineResponse: DataConvertible, Hashable, Sendable {
  /// The first byte of the request.
  public var requestCode: UInt8
  /// How the request ended.
  public var result: ControlResult
  /// For a spin-down, the lowest and the highest speed to reach, in 0.01 km/h.
  public var parameters: [UInt16]

  /// Takes the fields.
  public init(requestCode: UInt8, result: ControlResult, parameters: [UInt16] = []) {
    self.requestCode = requestCode
    self.result = result
    self.parameters = parameters
  }
}

extension FitnessMachineResponse: FieldGroup {
  init() { self.init(requestCode: 0, result: .success) }

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.constant(0x80, "response code")
    try coder.field(&requestCode, "request code")
    try coder.field(&result, "result")
    try coder.list(&parameters, "parameters")
  }
}

extension Characteristic<FitnessMachineCommand> {
  /// Requests, one at a time. Subscribe to ``fitnessMachineResponses`` first.
  public static var fitnessMachineControlPoint: Self { Self(0x2AD9, [.write, .indicate]) }
}

extension Characteristic<FitnessMachineResponse> {
  /// The control point's answers.
  public static var fitnessMachineResponses: Self { Self(0x2AD9, .indicate) }
}
