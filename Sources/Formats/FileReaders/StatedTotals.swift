import Training

/// What a file says of a lap or a session. It settles how to read doubtful samples, and stands in
/// where there are none. Writers put 0 for what they do not know, so that is `nil` here.
struct StatedTotals {
  /// Unix time, by the recorder's clock.
  var start: Int?
  /// The time that the timer ran.
  @Stated(upTo: 1e7) var seconds: Double?
  @Stated(upTo: 1e7) var elapsedSeconds: Double?
  @Stated(upTo: 4e7) var distanceMetres: Double?
  @Stated(upTo: 1e5) var ascentMetres: Double?
  @Stated(upTo: 1e5) var kilocalories: Double?
  @Stated(upTo: 2500) var averageWatts: Double?
  @Stated(upTo: 2500) var maxWatts: Double?
  @Stated(upTo: 2500) var weightedWatts: Double?
  @Stated(upTo: 254) var averageHeartRateBpm: Double?
  @Stated(upTo: 254) var maxHeartRateBpm: Double?

  init(start: Int?) { self.start = start }

  /// The totals of several laps or sessions together.
  init(summing parts: [StatedTotals]) {
    func sum(_ value: (Self) -> Double?) -> Double { parts.compactMap(value).reduce(0, +) }
    func mean(_ value: (Self) -> Double?) -> Double {
      sum { part in value(part).map { $0 * (part.seconds ?? 1) } }
        / sum { part in value(part).map { _ in part.seconds ?? 1 } }
    }
    start = parts.compactMap(\.start).min()
    seconds = sum(\.seconds)
    distanceMetres = sum(\.distanceMetres)
    ascentMetres = sum(\.ascentMetres)
    kilocalories = sum(\.kilocalories)
    averageWatts = mean(\.averageWatts)
    averageHeartRateBpm = mean(\.averageHeartRateBpm)
    maxWatts = parts.compactMap(\.maxWatts).max()
    maxHeartRateBpm = parts.compactMap(\.maxHeartRateBpm).max()
    // These two do not add up: there may be time between the parts.
    guard parts.count == 1 else { return }
    elapsedSeconds = parts[0].elapsedSeconds
    weightedWatts = parts[0].weightedWatts
  }

  /// An activity that has only these totals, or `nil` if they lack a time.
  var activity: Activity? {
    guard let time = seconds ?? elapsedSeconds, time >= 1 else { return nil }
    var totals = Activity.Totals(seconds: Int(saturating: time))
    totals.elapsedSeconds = elapsedSeconds.map { Int(saturating: max($0, time)) }
    (totals.distanceMetres, totals.ascentMetres) = (distanceMetres, ascentMetres)
    (totals.averageWatts, totals.maxWatts) = (averageWatts, maxWatts)
    (totals.weightedWatts, totals.kilocalories) = (weightedWatts, kilocalories)
    (totals.averageHeartRateBpm, totals.maxHeartRateBpm) = (averageHeartRateBpm, maxHeartRateBpm)
    var activity = Activity(start: start)
    activity.totals = totals
    return activity
  }
}

/// A figure that is known only if it is above 0 and within a limit.
@propertyWrapper struct Stated {
  private let limit: Double
  private var value: Double?

  init(upTo limit: Double) { self.limit = limit }

  var wrappedValue: Double? {
    get { value }
    set { value = newValue.flatMap { $0 > 0 && $0 <= limit ? $0 : nil } }
  }
}
