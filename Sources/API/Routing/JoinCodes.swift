import WatthouseBasics

/// Short codes that a joined screen shows, and that a new one trades for the token.
///
/// One code is open at a time, and only for a few tries, so a guess has 5 chances in a million.
package final class JoinCodes: Sendable {
  static let lifetimeSeconds = 300
  private static let tries = 5

  private struct OpenCode {
    let digits: String
    let end: ContinuousClock.Instant
    var triesLeft: Int
  }

  private let current = Locked<OpenCode?>(nil)
  private let now: @Sendable () -> ContinuousClock.Instant

  package init(now: @escaping @Sendable () -> ContinuousClock.Instant = { .now }) { self.now = now }

  /// Six digits, which take the place of any earlier code.
  package func issue() -> String {
    let digits = (0..<6).map { _ in String(Int.random(in: 0...9)) }.joined()
    let end = now() + .seconds(Self.lifetimeSeconds)
    current.withLock { $0 = OpenCode(digits: digits, end: end, triesLeft: Self.tries) }
    return digits
  }

  /// Uses up the code, or throws. Spaces in it do not count.
  package func redeem(_ offer: String) throws {
    let digits = offer.filter { !$0.isWhitespace }
    guard digits.utf8.count == 6, digits.allSatisfy({ $0.isASCII && $0.isNumber }) else {
      throw Refusal.invalid("a code has six digits")
    }
    try current.withLock { state in
      guard var code = state, now() < code.end else {
        throw APIError(status: 403, "that code is used up or too old: show a new one")
      }
      code.triesLeft -= 1
      state = digits == code.digits || code.triesLeft == 0 ? nil : code
      guard digits == code.digits else {
        let cure =
          code.triesLeft > 0 ? "check it and try again" : "that was the last try, so show a new one"
        throw APIError(status: 403, "the code is wrong: \(cure)")
      }
    }
  }
}
