extension Series {
  /// The fourth root of the mean fourth power of the 30 s means, or `nil` for under 30 s.
  package var weightedMean: Double? {
    let window = 30
    guard values.count >= window else { return nil }
    var (sum, total) = (0.0, 0.0)
    for index in values.indices {
      sum += values[index]
      if index >= window { sum -= values[index - window] }
      guard index >= window - 1 else { continue }
      let square = sum * sum / Double(window * window)
      total += square * square
    }
    return (total / Double(values.count - window + 1)).squareRoot().squareRoot()
  }

  /// The best effort for each of these lengths that the series is long enough for. A pause counts
  /// as zeros, so that two efforts do not join.
  package func bestEfforts(of lengths: [Int] = BestEffort.curveSeconds) -> [BestEffort] {
    guard let first = seconds.first, let last = seconds.last else { return [] }
    var sums = [0.0]
    sums.reserveCapacity(values.count + 1)
    for value in values { sums.append(sums[sums.count - 1] + value) }
    // No value is negative, so a best window can always begin at a known second.
    return lengths.filter { $0 >= 1 && $0 - 1 <= last &- first }.map { length in
      var (best, end) = (0.0, 0)
      for start in seconds.indices {
        while end < seconds.count, seconds[end] &- seconds[start] < length { end += 1 }
        best = max(best, sums[end] - sums[start])
        if end == seconds.count { break }
      }
      return BestEffort(seconds: length, watts: best / Double(length))
    }
  }
}

/// The highest mean power over a length of time.
package struct BestEffort: Hashable, Sendable {
  /// The lengths that riders compare.
  package static let usualSeconds = [1, 5, 15, 30, 60, 120, 300, 600, 1200, 3600]
  /// The usual lengths, and enough others to draw a curve.
  package static let curveSeconds = [
    1, 2, 3, 5, 8, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 360, 480, 600, 720, 900, 1200,
    1500, 1800, 2400, 3000, 3600, 5400, 7200, 10800, 14400, 21600,
  ]

  package var seconds: Int
  package var watts: Double

  package init(seconds: Int, watts: Double) {
    self.seconds = seconds
    self.watts = watts
  }
}

extension [BestEffort] {
  /// 95% of the best 20 minutes.
  package var estimatedFTP: Power? {
    first { $0.seconds == 1200 }.map { Power(watts: $0.watts * 0.95) }
  }
}
