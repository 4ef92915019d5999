import BLECore

/// A change in a machine (Fitness Machine Service 1.0, section 4.17).
///
/// Some trainers also report the changes that this client made.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum FitnessMachineStatus: DataConvertible, Hashable, Sendable {
  /// A step of a spin-down.
  public struct SpinDown: WireCode, Hashable, Sendable {
    /// The code as it is sent.
    public let rawValue: UInt8

    /// Takes any value, named here or not.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// The trainer asks for a spin-down.
    public static let requested = Self(rawValue: 1)
    /// It is done.
    public static let succeeded = Self(rawValue: 2)
    /// It went wrong.
    public static let failed = Self(rawValue: 3)
    /// The rider is to let the flywheel coast.
    public static let stopPedalling = Self(rawValue: 4)
  }

  /// The machine was reset, which ends control.
  case reset
  /// The user stopped the session.
  case stopped
  /// The user paused the session.
  case paused
  /// The user started or resumed the session.
  case started
  /// The brake has a new level.
  case targetResistanceChanged(tenths: Int16)
  /// ERG mode has a new target.
  case targetPowerChanged(watts: Int16)
  /// The road changed.
  case simulationChanged(BikeSimulation)
  /// A calibration moved on.
  case spinDown(SpinDown)
  /// This client no longer has control.
  case controlLost
  /// Any other change.
  case other(code: UInt8, parameters: [UInt8])

  /// Reads the code and its parameters.
  public init(from reader: inout ByteReader) throws(PacketError) {
    switch try reader.read("status code") as UInt8 {
    case 0x01: self = .reset
    case 0x04: self = .started
    case 0x07 where reader.remaining == 1:
      self = .targetResistanceChanged(tenths: Int16(try reader.read("resistance level") as UInt8))
    case 0x07: self = .targetResistanceChanged(tenths: try reader.read("resistance level"))
    case 0x08: self = .targetPowerChanged(watts: try reader.read("power"))
    case 0x12: self = .simulationChanged(try reader.read())
    case 0x14: self = .spinDown(SpinDown(rawValue: try reader.read("spin-down status")))
    case 0xFF: self = .controlLost
    case let code:
      switch (code, reader.readRest()) {
      case (0x02, [1]): self = .stopped
      case (0x02, [2]): self = .paused
      case (_, let parameters): self = .other(code: code, parameters: parameters)
      }
    }
  }

  /// Writes the code and its parameters.
  public func encode(to writer: inout ByteWriter) {
    switch self {
    case .reset: writer.write(bytes: [0x01])
    case .stopped: writer.write(bytes: [0x02, 1])
    case .paused: writer.write(bytes: [0x02, 2])
    case .started: writer.write(bytes: [0x04])
    case .targetResistanceChanged(let tenths): writer.write(code: 0x07, tenths)
    case .targetPowerChanged(let watts): writer.write(code: 0x08, watts)
    case .simulationChanged(let simulation): writer.write(code: 0x12, simulation)
    case .spinDown(let step): writer.write(code: 0x14, step.rawValue)
    case .controlLost: writer.write(bytes: [0xFF])
    case .other(let code, let parameters): writer.write(code: code, bytes: parameters)
    }
  }
}

extension Characteristic<FitnessMachineStatus> {
  /// Changes in the machine.
  public static var fitnessMachineStatus: Self { Self(0x2ADA, .notify) }
}
