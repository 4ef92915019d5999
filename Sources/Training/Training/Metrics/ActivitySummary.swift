import WatthouseBasics

/// The figures of an activity, or of a part of it, that do not depend on the athlete. They come
/// from the samples, and from stated totals only where there are none.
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
  package var ascentMetres: Double?
  package var averageWatts: Double?
  package var maxWatts: Double?
  package var weightedWatts: Double?
  package var workKilojoules: Double?
  package var averageHeartRateBpm: Double?
  package var maxHeartRateBpm: Double?
  /// The mean while the cranks turn.
  package var averageCadenceRpm: Double?
  package var rmssdMilliseconds: Double?
  /// The food energy, where it is known in some better way than from the work.
  package var statedKilocalories: Double?
  /// Of a whole activity on an erg.
  package var erg: ErgRecord?

  /// The food energy spent. Muscles are taken to be 24% efficient.
  package var kilocalories: Double? {
    statedKilocalories ?? workKilojoules.map { $0 / 4.184 / 0.24 }
  }

  /// Sums up all samples, or those with an index in `range`, such as one of `lapRanges`.
  package init(_ activity: Activity, in range: Range<Int>? = nil) {
    let samples = activity.samples
    let (isWhole, range) = (range == nil, range ?? samples.indices)
    (name, start, sport) = (activity.name, activity.start, activity.sport)
    if samples.isEmpty, let totals = activity.totals { take(totals) }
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
    if range == samples.indices {
      distanceMetres = distanceMetres ?? activity.totals?.distanceMetres
    }
    ascentMetres = Self.ascent(of: activity, in: range)
    if isWhole { takeErg(of: activity) }

    let power = Series(.power, of: samples, in: range)
    poweredSeconds = power.values.count
    averageWatts = power.mean
    maxWatts = power.values.max()
    weightedWatts = power.weightedMean
    workKilojoules = averageWatts.map { $0 * Double(power.values.count) / 1000 }

    (averageHeartRateBpm, maxHeartRateBpm) = Self.aboveZero(.heartRate, of: samples, in: range)
    averageCadenceRpm = Self.aboveZero(.cadence, of: samples, in: range).mean
  }

  /// What a ``Series`` without its zeros would give, but with no memory taken for one.
  private static func aboveZero(
    _ channel: SampleChannel, of samples: [Sample], in range: Range<Int>
  ) -> (mean: Double?, highest: Double?) {
    var (sum, seconds, highest) = (0.0, 0, 0.0)
    channel.forEachValue(in: samples, at: range) { index, value in
      guard value > 0 else { return }
      let held = samples.heldSeconds(at: index)
      sum += value * Double(held)
      seconds += held
      highest = max(highest, value)
    }
    return seconds > 0 ? (sum / Double(seconds), highest) : (nil, nil)
  }

  package func load(ftp: Power?) -> TrainingLoad? {
    TrainingLoad(weightedWatts: weightedWatts, seconds: poweredSeconds, ftp: ftp)
  }

  /// A monitor's distance and energy are the result. After a crash, the samples can go further.
  private mutating func takeErg(of activity: Activity) {
    guard let recorded = activity.erg, recorded.discipline.sport == sport else {
      erg = ErgRecord(workedOutFrom: activity)
      return
    }
    erg = recorded
    if distanceMetres ?? 0 < recorded.metres + 20 { distanceMetres = recorded.metres }
    statedKilocalories = recorded.kilocalories
  }

  private mutating func take(_ totals: Activity.Totals) {
    movingSeconds = totals.seconds
    durationSeconds = max(totals.seconds, totals.elapsedSeconds ?? 0)
    poweredSeconds = totals.averageWatts == nil ? 0 : totals.seconds
    (distanceMetres, ascentMetres) = (totals.distanceMetres, totals.ascentMetres)
    (averageWatts, maxWatts) = (totals.averageWatts, totals.maxWatts)
    weightedWatts = totals.weightedWatts
    workKilojoules = totals.averageWatts.map { $0 * Double(totals.seconds) / 1000 }
    (averageHeartRateBpm, maxHeartRateBpm) = (totals.averageHeartRateBpm, totals.maxHeartRateBpm)
    statedKilocalories = totals.kilocalories
  }

  /// The sum of the climbs. A measured height wavers, so there a climb begins, and ends, only once
  /// the height has turned by 3 m.
  private static func ascent(of activity: Activity, in range: Range<Int>) -> Double? {
    let turn = activity.setting == .virtual ? 0.0 : 3
    var (metres, isClimbing) = (0.0, false)
    // The top of the present climb, or the bottom of the present descent.
    var extreme: Double?
    for index in range {
      guard let height = activity.samples[index].altitudeMetres, height.isFinite else { continue }
      let rise = height - (extreme ?? height)
      if rise > (isClimbing ? 0 : turn) {
        metres += rise
        (extreme, isClimbing) = (height, true)
      } else if extreme == nil || rise < (isClimbing ? -turn : 0) {
        (extreme, isClimbing) = (height, false)
      }
    }
    return extreme == nil ? nil : metres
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

extension ActivitySummary: JSONObject {
  /// The keys that a part of an activity has too.
  package struct Figures: JSONObject {
    let summary: ActivitySummary

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("start", "The time of the first sample, in UTC") {
        $0.summary.start.map(CalendarDay.timestamp)
      }
      fields.add("duration_s", "From start to end, with pauses", \.summary.durationSeconds)
      fields.add("moving_s", "Without pauses: the length to show", \.summary.movingSeconds)
      func add(_ key: String, _ meaning: String, _ figure: (ActivitySummary) -> Double?) {
        fields.add(key, meaning) { figure($0.summary)?.rounded(places: 1) }
      }
      add("distance_m", "The distance covered", \.distanceMetres)
      add("ascent_m", "The sum of the climbs", \.ascentMetres)
      add("average_power_w", "The mean, with coasting", \.averageWatts)
      add("max_power_w", "The highest sample", \.maxWatts)
      add("weighted_power_w", "The steady power that would have been as hard", \.weightedWatts)
      add("work_kj", "The sum of the power", \.workKilojoules)
      add("energy_kcal", "The food energy spent", \.kilocalories)
      add("average_heart_rate_bpm", "The mean", \.averageHeartRateBpm)
      add("max_heart_rate_bpm", "The highest sample", \.maxHeartRateBpm)
      add("average_cadence_rpm", "The mean while the cranks turn", \.averageCadenceRpm)
      add("rmssd_ms", "Heart rate variability", \.rmssdMilliseconds)
    }
  }

  package var figures: Figures { Figures(summary: self) }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "Always `activity`") { _ in "activity" }
    fields.add("name", "What it is called", \.name)
    fields.add("sport", "Like `cycling`, `rowing` or `running`", \.sport)
    fields.include(\.figures)
    fields.includeIfPresent(\.erg)
  }
}
