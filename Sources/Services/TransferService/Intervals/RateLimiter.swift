import WatthouseFileDecoding

/// Keeps requests within intervals.icu's limits: 10 a second from an address, and for a key 2,500 in
/// 15 minutes and 5,000 in a day of UTC.
actor RateLimiter {
  /// It allows 2,250 requests in 15 minutes, whatever their keys.
  static let spacing = Duration.milliseconds(400)
  /// What a backlog leaves for uploads, the plan, and the athlete's other programs.
  static let reserve = (quarterHour: 100, day: 500)

  private let spacing: Duration
  private var nextTurn = ContinuousClock.now
  /// By key, as the latest answer gave them.
  private var remaining: [String: (quarterHour: Int, day: Int)] = [:]

  init(spacing: Duration) { self.spacing = spacing }

  func waitForTurn() async throws {
    let turn = max(nextTurn, .now)
    nextTurn = turn + spacing
    try await Task.sleep(until: turn)
  }

  /// Takes the header `X-RateLimit-Remaining`.
  func note(remaining header: String?, key: String) {
    let counts = (header ?? "").split(separator: ",").compactMap { Int($0.trimmed) }
    remaining[key] = counts.count == 2 ? (counts[0], counts[1]) : nil
  }

  /// The seconds for which a backlog should stop, if the latest answer says that it is down to the
  /// reserve.
  func takePause(key: String, unixNow: Int) -> Int? {
    guard let left = remaining.removeValue(forKey: key) else { return nil }
    if left.day <= Self.reserve.day { return 86_400 - unixNow % 86_400 + 60 }
    return left.quarterHour <= Self.reserve.quarterHour ? 900 : nil
  }
}
