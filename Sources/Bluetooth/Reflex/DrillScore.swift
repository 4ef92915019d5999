/// How well some steps went. The times are those of hits alone, and are `nil` without one.
package struct DrillScore: Equatable, Sendable {
  package let steps: Int
  package let hits: Int
  package let medianMs: Double?
  package let bestMs: Double?
  /// The range of the middle half of the times, which one lapse does not stretch. It needs two hits.
  package let spreadMs: Double?

  package var accuracyPercent: Double? { steps == 0 ? nil : 100 * Double(hits) / Double(steps) }

  package init(_ responses: [StepResponse]) {
    let times = responses.filter { $0.outcome == .hit }.compactMap(\.reactionMs).sorted()
    func quantile(_ fraction: Double) -> Double {
      let place = fraction * Double(times.count - 1)
      let (low, high) = (times[Int(place)], times[Int(place.rounded(.up))])
      return Double(low) + Double(high - low) * (place - place.rounded(.down))
    }
    steps = responses.count
    hits = times.count
    medianMs = times.isEmpty ? nil : quantile(0.5)
    bestMs = times.first.map { Double($0) }
    spreadMs = times.count < 2 ? nil : quantile(0.75) - quantile(0.25)
  }
}
