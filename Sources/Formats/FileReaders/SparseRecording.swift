import Training

/// Garmin's "smart recording" writes a point only when something changes, so its gaps are no pauses.
extension [Sample] {
  private static let sparseGaps = (Series.longestHoldSeconds + 1)...25

  /// If such gaps are the recorder's habit, fills each along a straight line, just closely enough
  /// that it no longer counts as a pause.
  mutating func bridgeSparseGaps(limit: Int) {
    let step = Series.longestHoldSeconds
    func isSparse(after index: Int) -> Bool {
      Self.sparseGaps.contains(self[index + 1].second - self[index].second)
    }
    let gaps = indices.dropLast().count(where: isSparse)
    guard gaps >= 10, gaps * 20 >= count else { return }
    var bridged: [Sample] = []
    for index in indices {
      bridged.append(self[index])
      guard index + 1 < count, isSparse(after: index) else { continue }
      let (first, last) = (self[index], self[index + 1])
      for second in stride(from: first.second + step, to: last.second, by: step) {
        bridged.append(Sample(second: second, between: first, and: last))
      }
      if bridged.count > limit { return }
    }
    self = bridged
  }
}

extension Sample {
  fileprivate init(second: Int, between first: Sample, and last: Sample) {
    self.init(second: second)
    let share = Double(second - first.second) / Double(last.second - first.second)
    func mix(_ from: Double, _ to: Double?) -> Double { from + ((to ?? from) - from) * share }
    let values: [WritableKeyPath<Sample, Double?>] = [
      \.watts, \.cadenceRpm, \.heartRateBpm, \.metresPerSecond, \.distanceMetres, \.altitudeMetres,
      \.gradePercent, \.balancePercent,
    ]
    for value in values {
      self[keyPath: value] = first[keyPath: value].map { mix($0, last[keyPath: value]) }
    }
    guard let from = first.position else { return }
    // Across the date line, halfway would be on the other side of the globe.
    let to = last.position.flatMap { abs($0.longitude - from.longitude) < 180 ? $0 : nil }
    position = Position(
      latitude: mix(from.latitude, to?.latitude), longitude: mix(from.longitude, to?.longitude))
  }
}
