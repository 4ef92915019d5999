/// Measures how long a trainer takes to get halfway to a new target. Targets go out that much
/// early, so that the change straddles the boundary between steps.
struct TrainerLag: Sendable {
  private struct Change {
    let halfwayWatts: Double
    let isRising: Bool
    var seconds = 0.0
  }

  private(set) var seconds: Double
  private var lastWatts: Double?
  private var change: Change?

  init(seconds: Double = 1) { self.seconds = seconds }

  /// Takes the power measured over the last `elapsed` seconds, and what is asked from now on.
  mutating func observe(asked: Double?, measured: Double?, elapsed: Double) {
    defer { lastWatts = asked }
    guard let asked, let measured, let lastWatts else {
      change = nil
      return
    }
    let jump = asked - lastWatts
    if abs(jump) >= max(30, 0.2 * lastWatts) {
      let wasSettled = abs(measured - lastWatts) < abs(jump) / 4
      change = wasSettled ? Change(halfwayWatts: lastWatts + jump / 2, isRising: jump > 0) : nil
    } else if var pending = change {
      pending.seconds += elapsed
      let hasCrossed = (measured > pending.halfwayWatts) == pending.isRising
      if hasCrossed { seconds += (min(pending.seconds - elapsed / 2, 4) - seconds) * 0.4 }
      change = hasCrossed || pending.seconds > 8 ? nil : pending
    }
  }
}
