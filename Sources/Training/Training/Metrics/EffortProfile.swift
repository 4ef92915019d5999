/// What lists and charts need of an activity's samples, in about a kilobyte. It does not depend on
/// the athlete's limits, so it stays true when those are corrected.
package struct EffortProfile: Hashable, Sendable {
  private static let slices = 24
  private static let sustainedSeconds = 15
  /// A shorter stop does not end a stretch of recording.
  private static let shortestPauseSeconds = 120

  package var power = Histogram()
  /// Of the means over 15 s, in which a stamp on the pedals is no hard work.
  package var sustainedPower = Histogram()
  /// The mean power of each of up to 24 equal parts of the time.
  package var powerShape: [Int] = []
  package var heartRateShape: [Int] = []
  /// When it was recording, in seconds from its first sample.
  package var stretches: [Range<Int>] = []
  package var hasPositions = false

  package init() {}

  package init(samples: [Sample], power: Series, heartRate: Series) {
    self.power = Histogram(power.values)
    sustainedPower = Histogram(Self.runningMeans(of: power.values))
    powerShape = Self.shape(of: power.values)
    heartRateShape = Self.shape(of: heartRate.values)
    hasPositions = samples.indices.contains { samples[$0].position != nil }
    guard let zero = samples.first?.second else { return }
    var (start, end) = (0, 0)
    for index in samples.indices {
      let second = max(end, samples[index].second &- zero)
      if second - end >= Self.shortestPauseSeconds {
        stretches.append(start..<end)
        start = second
      }
      end = second < .max ? second + 1 : second
    }
    stretches.append(start..<end)
  }

  private static func runningMeans(of values: [Double]) -> [Double] {
    var sum = 0.0
    return values.indices.map { index in
      sum += values[index] - (index >= sustainedSeconds ? values[index - sustainedSeconds] : 0)
      return max(0, sum) / Double(min(index + 1, sustainedSeconds))
    }
  }

  private static func shape(of values: [Double]) -> [Int] {
    let count = min(slices, values.count)
    return (0..<count).map { slice in
      let part = values[(slice * values.count / count)..<((slice + 1) * values.count / count)]
      return Int(saturating: part.reduce(0, +) / Double(part.count))
    }
  }
}
