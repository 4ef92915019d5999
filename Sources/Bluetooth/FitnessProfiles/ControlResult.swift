/// How a request to a standard control point ended.
public struct ControlResult: WireCode, Hashable, Sendable {
  /// The code as it is sent.
  public let rawValue: UInt8

  /// Takes any value, named here or not.
  public init(rawValue: UInt8) { self.rawValue = rawValue }

  /// It was done.
  public static let success = Self(rawValue: 1)
  /// The device does not know the request.
  public static let notSupported = Self(rawValue: 2)
  /// A parameter is out of range or has the wrong size.
  public static let invalidParameter = Self(rawValue: 3)
  /// The device tried and failed.
  public static let failed = Self(rawValue: 4)
  /// This client does not have control of the machine.
  public static let controlNotPermitted = Self(rawValue: 5)
}

extension ControlResult: CustomStringConvertible {
  /// The result in words.
  public var description: String {
    switch self {
    case .success: "success"
    case .notSupported: "not supported"
    case .invalidParameter: "invalid parameter"
    case .failed: "operation failed"
    case .controlNotPermitted: "control not permitted"
    default: "result \(rawValue)"
    }
  }
}
