import Training

/// Where times go backwards, either the points are misplaced or the clock is wrong.
extension [Sample] {
  /// The longest step back that is a wobble of the clock, and not its being set.
  private static let longestWobbleSeconds = 10

  /// Sorts misplaced points, and returns whether it did. If the clock was set back, the file's order
  /// is the true one, and this leaves it.
  mutating func sortIfMisplaced(timerSeconds: Double?) -> Bool {
    let stepsBack = zip(self, dropFirst()).map { $0.second - $1.second }.filter { $0 > 0 }
    let order = indices.sorted { self[$0].second < self[$1].second }
    let byTime = order.map { self[$0] }
    let agrees = zip(byTime, byTime.dropFirst()).allSatisfy {
      $0.second != $1.second || $0.agrees(with: $1)
    }
    // The true order is the one in which the rider does not jump to and fro.
    let (pathAsWritten, pathByTime) = (pathMetres, byTime.pathMetres)
    let isPathRight = pathAsWritten < 0.98 * pathByTime - 1
    let isTimeRight = pathByTime < 0.98 * pathAsWritten - 1
    let isWobble =
      stepsBack.allSatisfy { $0 <= Self.longestWobbleSeconds }
      && (agrees || stepsBack.count > Swift.max(3, count / 50))

    if isPathRight {
      guard isWobble else { return false }
      let located = indices.filter { self[$0].position != nil || self[$0].distanceMetres != nil }
      for (index, second) in zip(located, located.map { self[$0].second }.sorted()) {
        self[index].second = second
      }
    } else if !isTimeRight, !isWobble, stepsBack.count * 2 < count {
      // Some writers go through the time once for each sensor.
      let breaks = zip(order, order.dropFirst()).count { $1 != $0 + 1 }
      let span = byTime[count - 1].second - byTime[0].second
      let isTimerLonger = timerSeconds ?? 0 > Double(span + stepsBack.reduce(0, +) / 2)
      guard agrees, breaks > 3 * stepsBack.count, !isTimerLonger else { return false }
    }
    self = sorted { $0.second < $1.second }.reduce(into: []) { $0.appendOrMerge($1) }
    return true
  }

  /// Adds a point, or merges it into the last if that has the same time.
  @inline(__always) mutating func appendOrMerge(_ point: consuming Sample) {
    if !isEmpty, self[count - 1].second == point.second {
      self[count - 1].merge(point)
    } else {
      append(consume point)
    }
  }

  private var pathMetres: Double {
    let (positions, distances) = (compactMap(\.position), compactMap(\.distanceMetres))
    return positions.isEmpty
      ? zip(distances, distances.dropFirst()).reduce(0) { $0 + abs($1.1 - $1.0) }
      : zip(positions, positions.dropFirst()).reduce(0) { $0 + $1.0.metres(to: $1.1) }
  }
}

extension Sample {
  /// The numbers that files record.
  static var measures: [WritableKeyPath<Sample, Double?>] { sensorMeasures + roadMeasures }
  static var sensorMeasures: [WritableKeyPath<Sample, Double?>] {
    [\.watts, \.cadenceRpm, \.heartRateBpm, \.metresPerSecond, \.balancePercent]
  }
  static var roadMeasures: [WritableKeyPath<Sample, Double?>] {
    [\.distanceMetres, \.altitudeMetres, \.gradePercent]
  }

  /// Whether merging the two would lose no value.
  fileprivate func agrees(with other: Sample) -> Bool {
    var (one, another) = (self, other)
    one.merge(other)
    another.merge(self)
    another.rrMilliseconds = one.rrMilliseconds
    return one == another
  }

  fileprivate mutating func merge(_ later: Sample) {
    watts = later.watts ?? watts
    cadenceRpm = later.cadenceRpm ?? cadenceRpm
    heartRateBpm = later.heartRateBpm ?? heartRateBpm
    metresPerSecond = later.metresPerSecond ?? metresPerSecond
    distanceMetres = later.distanceMetres ?? distanceMetres
    position = later.position ?? position
    altitudeMetres = later.altitudeMetres ?? altitudeMetres
    gradePercent = later.gradePercent ?? gradePercent
    balancePercent = later.balancePercent ?? balancePercent
    rrMilliseconds += later.rrMilliseconds
  }
}
