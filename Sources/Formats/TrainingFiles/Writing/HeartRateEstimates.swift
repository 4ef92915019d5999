import Training

/// What a history has worked out from an activity's heart rate, which takes the athlete's own values.
package struct HeartRateEstimates: Sendable {
  private let kilocalories: Double?
  let load: Double?
  private let allBeats: Double

  /// No estimates, so the samples alone give every figure.
  package init() { (kilocalories, load, allBeats) = (nil, nil, 0) }

  package init(of activity: Activity, kilocalories: Double?, load: Double?) {
    (self.kilocalories, self.load) = (kilocalories, load)
    allBeats = Series(.heartRate, of: activity.samples).sum
  }

  /// The figures of a part of an activity. It gets its share of the energy by its heartbeats.
  func summary(of activity: Activity, in range: Range<Int>) -> ActivitySummary {
    var summary = ActivitySummary(activity, in: range)
    if let kilocalories, allBeats > 0 {
      let beats = Series(.heartRate, of: activity.samples, in: range).sum
      summary.statedKilocalories = kilocalories * beats / allBeats
    }
    return summary
  }
}
