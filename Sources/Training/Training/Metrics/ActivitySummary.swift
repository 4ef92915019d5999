import WatthouseBasics

/// The figures of an activity, or of a part of it, that do not depend on the athlete. They come
/// from the samples, never from the totals that a device states.
package struct ActivitySummary: Hashable, Sendable {
  package var name: String?
  /// The Unix time of the first sample.
  package var start: Int?
  package var sport: Sport
  /// From the first sample to the last, pauses included.
  package var durationSeconds = 0
  /// The seconds that were recorded, so without pauses.
  package var movingSeconds = 0
  /// The seconds that have a power.
  package var poweredSeconds = 0
  package var distanceMetres: Double?
  package var averageWatts: Double?
  package var maxWatts: Double?
  package var weightedWatts: Double?
  package var workKilojoules: Double?
  package var averageHeartRateBpm: Double?
  package var maxHeartRateBpm: Double?
  /// The mean while the cranks turn.
  package var averageCadenceRpm: Double?
  package var rmssdMilliseconds: Double?

  /// The food energy spent, with muscles that are 24% efficient.
  package var kilocalories: Double? { workKilojoules.map { $0 / 4.184 / 0.24 } }

  /// Sums up all samples, or those with an index in `range`, such as one of `lapRanges`.
  package init(_ activity: Activity, in range: Range<Int>? = nil) {
    let samples = activity.samples
    let range = range ?? samples.indices
    (name, start, sport) = (activity.name, activity.start, activity.sport)
    guard let first = range.first, let last = range.last else { return }
    start = start.map { $0 &+ samples[first].second }
    durationSeconds = samples[last].second &- samples[first].second
    var beats: [UInt16] = []
    for index in range {
      movingSeconds += samples.heldSeconds(at: index)
      if !samples[index].rrMilliseconds.isEmpty { beats += samples[index].rrMilliseconds }
    }
    rmssdMilliseconds = HeartRateVariability(rrMilliseconds: beats)?.rmssdMilliseconds
    distanceMetres = Self.distance(over: samples, in: range)

    let power = Series(.power, of: samples, in: range)
    poweredSeconds = power.values.count
    averageWatts = power.mean
    maxWatts = power.values.max()
    weightedWatts = power.weightedMean
    workKilojoules = averageWatts.map { $0 * Double(power.values.count) / 1000 }

    let heartRate = Series(.heartRate, of: samples, in: range)
    averageHeartRateBpm = heartRate.mean
    maxHeartRateBpm = heartRate.values.max()

    let cadence = Series(.cadence, of: samples, in: range)
    let turning = cadence.values.count { $0 > 0 }
    averageCadenceRpm = turning > 0 ? cadence.sum / Double(turning) : nil
  }

  package func load(ftp: Power?) -> TrainingLoad? {
    TrainingLoad(weightedWatts: weightedWatts, seconds: poweredSeconds, ftp: ftp)
  }

  /// The recorded distance; else the sum over positions; else the integral of speed.
  private static func distance(over samples: [Sample], in range: Range<Int>) -> Double? {
    func recorded(in range: Range<Int>) -> Double? {
      range.last { samples[$0].distanceMetres?.isFinite == true }
        .flatMap { samples[$0].distanceMetres }
    }
    if let end = recorded(in: range) {
      return max(0, end - (recorded(in: 0..<range.lowerBound) ?? 0))
    }
    var previous = range.lowerBound > 0 ? samples[range.lowerBound - 1].position : nil
    var metres: Double?
    for index in range {
      guard let position = samples[index].position else { continue }
      if let step = previous?.metres(to: position), step.isFinite { metres = (metres ?? 0) + step }
      previous = position
    }
    if let metres { return metres }
    let speed = Series(.speed, of: samples, in: range)
    return speed.values.isEmpty ? nil : speed.sum
  }
}

extension ActivitySummary: JSONConvertible {
  package var json: JSON {
    let figures: [(String, Double?)] = [
      ("distance_m", distanceMetres), ("average_power_w", averageWatts), ("max_power_w", maxWatts),
      ("weighted_power_w", weightedWatts), ("work_kj", workKilojoules),
      ("energy_kcal", kilocalories), ("average_heart_rate_bpm", averageHeartRateBpm),
      ("max_heart_rate_bpm", maxHeartRateBpm), ("average_cadence_rpm", averageCadenceRpm),
      ("rmssd_ms", rmssdMilliseconds),
    ]
    let heading: JSON = [
      "kind": "activity", "name": name, "start": start.map(CalendarDay.timestamp),
      "sport": sport.rawValue, "duration_s": durationSeconds, "moving_s": movingSeconds,
    ]
    return heading.merging(JSON(figures.map { ($0, $1?.rounded(places: 1)) }))
  }
}
