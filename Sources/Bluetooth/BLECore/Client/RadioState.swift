/// Whether a radio can be used, for an app that words the cure itself.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum RadioState: String, Hashable, Sendable {
  /// It can be used.
  case ready
  /// It is switched off.
  case off
  /// This app or this user may not use it. For ANT+, that includes having no network key.
  case notAuthorised
  /// There is no such radio, or the system's service for it is not running.
  case missing
  /// The system has not said, or the task was cancelled first.
  case unknown
}

extension Radio {
  /// Asks the first transport whether it can be used. Call it at the start, or when an operation
  /// throws ``BluetoothError/unavailable(_:)`` or a status shows a problem.
  public func state() async -> RadioState { await centrals.first?.state() ?? .missing }
}
