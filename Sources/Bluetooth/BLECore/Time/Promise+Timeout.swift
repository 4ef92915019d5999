import WatthouseBasics

extension Promise {
  /// Waits for the result for this long in real time. `what` names it in the error.
  package func value(within limit: Duration, for what: String = "answer") async throws -> Value {
    try await SystemClock().withTimeout(limit, for: what) { try await value() }
  }
}
