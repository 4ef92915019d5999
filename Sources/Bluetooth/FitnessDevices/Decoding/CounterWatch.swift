/// Tells when a device's counters have all stopped, though it goes on sending its last values.
struct CounterWatch {
  enum Counter { case events, sum, strokes, distance, restDistance }

  /// Longer than the slowest stroke.
  static let rowerLimit = Duration.seconds(8)

  private let limit: Duration
  private var counts: [Counter: Int] = [:]
  /// Some devices leave their counters at 0 for ever, which tells nothing. Then this stays `nil`.
  private var changedAt: Duration?

  init(limit: Duration) { self.limit = limit }

  /// Takes a counter's value, if the packet has it.
  mutating func note(_ counter: Counter, _ count: (some BinaryInteger)?, at now: Duration) {
    guard let count = count.map({ Int(clamping: $0) }) else { return }
    if counts.updateValue(count, forKey: counter) ?? 0 != count { changedAt = now }
  }

  func hasStopped(at now: Duration) -> Bool { now - (changedAt ?? now) >= limit }
}
