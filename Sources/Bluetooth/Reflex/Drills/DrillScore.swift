/// How well some steps went. The times are those of hits alone, and are `nil` without one.
package struct DrillScore: Equatable, Sendable {
  package let steps: Int
  package let hits: Int
  /// Signals not to hit that were obeyed.
  package let held: Int
  package let falseStarts: Int
  package let medianMs: Double?
  package let bestMs: Double?
  /// The range of the middle half of the times, which one lapse does not stretch. It needs two hits.
  package let spreadMs: Double?

  /// Steps that went wrong, and false starts.
  package var faults: Int { steps - hits - held + falseStarts }

  package var accuracyPercent: Double? {
    steps == 0 ? nil : 100 * Double(hits + held) / Double(steps + falseStarts)
  }

  /// The median divided by the accuracy, so that guessing does not pay.
  package var adjustedMs: Double? {
    guard let medianMs, let accuracyPercent else { return nil }
    return medianMs * 100 / accuracyPercent
  }

  package init(_ responses: [StepResponse], falseStarts: Int = 0) {
    let times = responses.filter { $0.outcome == .hit }.compactMap(\.reactionMs).sorted()
    func quantile(_ fraction: Double) -> Double {
      let place = fraction * Double(times.count - 1)
      let (low, high) = (times[Int(place)], times[Int(place.rounded(.up))])
      return Double(low) + Double(high - low) * (place - place.rounded(.down))
    }
    steps = responses.count
    hits = times.count
    held = responses.count { $0.outcome == .held }
    self.falseStarts = falseStarts
    medianMs = times.isEmpty ? nil : quantile(0.5)
    bestMs = times.first.map { Double($0) }
    spreadMs = times.count < 2 ? nil : quantile(0.75) - quantile(0.25)
  }
}
