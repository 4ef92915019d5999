/// Why an operation on a radio or a link failed. The description says what to do.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum BluetoothError: Error, Hashable, CustomStringConvertible {
  /// The radio cannot be used. The text gives the cause and the cure, and ``Radio/state()`` gives the
  /// cause as a value.
  case unavailable(String)
  /// No device that matches was heard in time.
  case notFound(String)
  /// The device was heard, but no link came about.
  case connectionFailed(device: String, reason: String)
  /// The link has closed.
  case disconnected
  /// The device has no such characteristic.
  case missing(BluetoothUUID)
  /// The device turned the request down.
  case refused(ATTError)
  /// There was no answer in time. The text names what was awaited.
  case timedOut(String)
  /// The transport reported some other fault.
  case failed(String)

  public var description: String {
    switch self {
    case .unavailable(let reason), .failed(let reason): reason
    case .notFound(let device): "found no \(device): wake it, and close other apps that use it"
    case .connectionFailed(let device, let reason):
      "cannot connect to \(device) (\(reason)): close other apps that use it, and move it closer"
    case .disconnected: "the link has closed: connect again"
    case .missing(let uuid):
      "the device has no characteristic \(uuid): check that it is the right one"
    case .refused(let error): "the device refused the request: \(error)"
    case .timedOut(let what): "no \(what) in time: check that the device is awake and in range"
    }
  }
}

/// A server's refusal of a read or a write (Core Specification, volume 3, part F, 3.4.1.1).
public struct ATTError: Error, Hashable, CustomStringConvertible {
  /// The code on the wire.
  public let code: UInt8

  /// Takes the code on the wire.
  public init(code: UInt8) { self.code = code }

  /// The characteristic cannot be read.
  public static let readNotPermitted = Self(code: 0x02)
  /// The characteristic cannot be written.
  public static let writeNotPermitted = Self(code: 0x03)
  /// The server does not support the request.
  public static let requestNotSupported = Self(code: 0x06)
  /// The value is too long or too short.
  public static let invalidLength = Self(code: 0x0D)
  /// Something went wrong that has no code of its own.
  public static let unlikely = Self(code: 0x0E)
  /// The value has the right length but is not allowed.
  public static let valueNotAllowed = Self(code: 0x13)
  /// A control point was written with its indications off.
  public static let notSubscribed = Self(code: 0xFD)
  /// A control point was written before it had answered the last write.
  public static let procedureInProgress = Self(code: 0xFE)

  /// A code that the service itself defines, from 0x80 to 0x9F.
  public static func application(_ code: UInt8) -> Self { Self(code: code) }

  public var description: String {
    let meanings: [Self: String] = [
      .readNotPermitted: "it cannot be read", .writeNotPermitted: "it cannot be written",
      .requestNotSupported: "it is not supported", .invalidLength: "the length is wrong",
      .valueNotAllowed: "the value is not allowed", .notSubscribed: "indications are off",
      .procedureInProgress: "it is still busy",
    ]
    return meanings[self] ?? "ATT error 0x\([code].hex)"
  }
}
