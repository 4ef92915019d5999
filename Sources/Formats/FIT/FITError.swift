/// Why bytes can't be read as a FIT file at all.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum FITError: Error, Hashable, CustomStringConvertible {
  /// There are no bytes.
  case empty
  /// The header lacks `.FIT`.
  case notFIT
  /// The header is followed by no whole message.
  case noMessages
  /// There are more messages than the limit.
  case tooManyMessages(limit: Int)

  /// The cause, for the user.
  public var description: String {
    switch self {
    case .empty: "the file is empty"
    case .notFIT: "it is not a FIT file"
    case .noMessages: "the FIT file has a header and nothing that can be read"
    case .tooManyMessages(let limit): "the FIT file has more than \(limit) messages"
    }
  }
}

/// A fault in a file that could still be read, at least in part.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum FITWarning: Hashable, Sendable, CustomStringConvertible {
  /// The file ends early, or the device never closed it. Every whole message is kept.
  case cutShort
  /// A checksum does not match, so a value may be wrong.
  case wrongChecksum
  /// The message at this byte has no definition. Those before it are kept.
  case undefinedMessage(offset: Int)

  /// The fault and its effect, for the user.
  public var description: String {
    switch self {
    case .cutShort: "the file is cut short; all that it holds was read"
    case .wrongChecksum: "the file's checksum is wrong, so some values may be damaged"
    case .undefinedMessage(let offset): "the file is damaged at byte \(offset); all before was read"
    }
  }
}
