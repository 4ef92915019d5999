/// A mean of the values that were known.
struct Mean: Hashable, Codable, Sendable {
  private(set) var sum = 0.0
  private(set) var count = 0

  var value: Double? { count > 0 ? sum / Double(count) : nil }

  mutating func add(_ value: Double?) {
    guard let value else { return }
    sum += value
    count += 1
  }
}

/// The running figures of a ride.
struct RideTotals: Hashable, Codable, Sendable {
  /// The number of samples.
  private(set) var seconds = 0
  private(set) var watts = Mean()
  private(set) var bpm = Mean()
  private(set) var lap = 0
  private(set) var lapSeconds = 0
  private(set) var lapWatts = Mean()
  /// Of the fourth powers of the 30 s means. A checkpoint of the first release has none.
  private var fourthPowers: Mean?
  /// Only while the heart rate leads.
  var heartRate: HeartRateTotals?
  /// In a round timer, the round of each lap, or 0 for a lap that is none.
  var lapRounds: [Int]?
  /// Whether the next second begins a lap.
  var isLapDue = false
  /// `nil` until a device has given something to work it out from.
  var metres: Double?
  var isPowerEstimated = false

  var kilojoules: Double? { watts.value.map { _ in watts.sum / 1000 } }

  var weightedWatts: Double? { fourthPowers?.value?.squareRoot().squareRoot() }

  mutating func addWeighted(_ halfMinuteWatts: Double?) {
    guard let square = halfMinuteWatts.map({ $0 * $0 }) else { return }
    var mean = fourthPowers ?? Mean()
    mean.add(square * square)
    fourthPowers = mean
  }

  mutating func beginSecond() {
    if isLapDue, lapSeconds > 0 { (lap, lapSeconds, lapWatts) = (lap + 1, 0, Mean()) }
    isLapDue = false
  }

  mutating func add(_ sample: Sample) {
    seconds += 1
    lapSeconds += 1
    watts.add(sample.watts)
    lapWatts.add(sample.watts)
    bpm.add(sample.heartRateBpm)
  }
}

/// The second that is being ridden, on its way to becoming a sample.
struct OpenSecond: Sendable {
  private var sample: Sample
  private var watts = Mean()
  private var targetWatts = Mean()
  private(set) var steps = 0

  init(second: Int, lap: Int) {
    sample = Sample(second: second)
    sample.lap = lap
  }

  var second: Int { sample.second }

  mutating func add(_ measured: Measurements, direct: Sample, targetWatts target: Double?) {
    steps += 1
    watts.add(measured.watts)
    targetWatts.add(target)
    sample.cadenceRpm = measured.rpm?.rounded()
    sample.heartRateBpm = measured.bpm?.rounded()
    for channel in SampleChannel.direct { sample[channel] = direct[channel] }
  }

  var finished: Sample {
    var sample = sample
    sample.watts = watts.value?.rounded()
    sample.targetWatts = targetWatts.value?.rounded()
    return sample
  }
}
