/// Turns the edges of bouncing sensors into punches.
///
/// The first edge counts at once and the line is then ignored for a while. Waiting for it to settle
/// would add delay and lose a fast jab.
package struct Debouncer: Sendable {
  private let quietTime: Duration
  private var ignoredUntil: [Int: Duration] = [:]

  package init(quietTime: Duration) { self.quietTime = quietTime }

  /// The punch that this edge begins, if any. A release starts a quiet time too, since it also bounces.
  package mutating func punch(target: Int, isPressed: Bool, at time: Duration) -> Punch? {
    if let end = ignoredUntil[target], time < end { return nil }
    ignoredUntil[target] = time + quietTime
    return isPressed ? Punch(target: target, time: time) : nil
  }
}
