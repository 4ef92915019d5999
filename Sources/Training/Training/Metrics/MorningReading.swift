import WatthouseBasics

/// The heart rate and its variability over two minutes of rest.
package struct MorningReading: Hashable, Codable, Sendable {
  package static let seconds = 120
  /// The heart settles during these first seconds, which do not count.
  private static let settlingSeconds = 30
  private static let leastSeconds = 60

  package let restingBpm: Double
  /// `nil` if the strap sent under a minute of the times between beats.
  package let rmssdMs: Double?
  /// Whether over 5% of the beats were missed or doubled, so that the RMSSD is not to be trusted.
  package let isDoubtful: Bool

  package init(restingBpm: Double, rmssdMs: Double?, isDoubtful: Bool) {
    (self.restingBpm, self.rmssdMs, self.isDoubtful) = (restingBpm, rmssdMs, isDoubtful)
  }

  /// It fails if the two minutes were cut short, or the strap was heard for under one of them.
  package init?(samples: [Sample]) {
    let settled = samples.dropFirst(Self.settlingSeconds)
    let rates = settled.compactMap(\.heartRateBpm)
    guard samples.count >= Self.seconds, rates.count >= Self.leastSeconds else { return nil }
    restingBpm = (rates.reduce(0, +) / Double(rates.count)).rounded()
    let beats = settled.flatMap(\.rrMilliseconds)
    let isEnough = beats.reduce(0) { $0 + Int($1) } >= Self.leastSeconds * 1000
    let variability = isEnough ? HeartRateVariability(rrMilliseconds: beats) : nil
    rmssdMs = variability?.rmssdMilliseconds.rounded(places: 1)
    isDoubtful = variability?.rejectedShare ?? 0 > 0.05
  }
}

extension MorningReading: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("resting_heart_rate_bpm", "The mean of the last 90 s", \.restingBpm)
    fields.add("rmssd_ms", "Absent if the strap sent too few beat times", \.rmssdMs)
    fields.add("is_doubtful", "Whether over 5% of the beats were left out", \.isDoubtful)
  }
}

/// What is usual for one figure of an athlete's readings.
package struct UsualRange: Hashable, Sendable {
  package static let leastReadings = 4

  package let mean: Double
  package let range: ClosedRange<Double>

  /// One and a half standard deviations about the mean, and at least `leastShare` of it.
  package init?(_ values: [Double], leastShare: Double) {
    guard values.count >= Self.leastReadings else { return nil }
    let mean = values.reduce(0, +) / Double(values.count)
    let variance = values.reduce(0) { $0 + ($1 - mean) * ($1 - mean) } / Double(values.count - 1)
    let margin = max(1.5 * variance.squareRoot(), leastShare * mean)
    self.mean = mean
    range = max(0, mean - margin).rounded()...(mean + margin).rounded()
  }
}

extension UsualRange: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("mean", "In the figure's unit") { $0.mean.rounded(places: 1) }
    fields.add("low", "The least that is usual", \.range.lowerBound)
    fields.add("high", "The most that is usual", \.range.upperBound)
  }
}
