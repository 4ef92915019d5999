/// Watches a ramp test for the best minute, and for the moment when the rider has given up.
struct RampTest: Sendable {
  struct Result: Hashable, Codable, Sendable {
    var bestMinuteWatts: Double?
    var isOver = false

    var ftp: Power? { bestMinuteWatts.map { Power(watts: (0.75 * $0).rounded()) } }
  }

  var result: Result
  private var lastMinute: [Double] = []
  private var failingSeconds = 0

  init(_ result: Result) { self.result = result }

  /// Takes a second of the test, and tells whether the rider has given up.
  mutating func hasGivenUp(after sample: Sample) -> Bool {
    // A drop-out is not the rider's doing.
    guard let watts = sample.watts else { return false }
    lastMinute = lastMinute.suffix(59) + [watts]
    if lastMinute.count == 60 {
      result.bestMinuteWatts = max(result.bestMinuteWatts ?? 0, lastMinute.reduce(0, +) / 60)
    }
    let isFailing = watts < 0.8 * (sample.targetWatts ?? 0) || (sample.cadenceRpm ?? 90) < 45
    failingSeconds = isFailing ? failingSeconds + 1 : 0
    return failingSeconds >= 8
  }
}
