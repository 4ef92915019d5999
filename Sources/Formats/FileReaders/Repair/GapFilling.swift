import Training
import WatthouseFileDecoding

extension [Sample] {
  /// Fills the ridden gaps along a straight line, just closely enough that they are no longer pauses.
  ///
  /// A long gap, or one at a standstill, gets its time and its road but no power or heart rate, which
  /// could make a best effort out of nothing.
  mutating func fill(_ gaps: Gaps, warnings: inout [String]) throws(FileError) {
    let ridden = gaps.all.filter { $0.kind == .ridden }
    guard !ridden.isEmpty else { return }
    let step = Series.longestHoldSeconds
    guard ridden.reduce(count, { $0 + $1.seconds / step }) <= SampleCollector.mostPoints else {
      throw SampleCollector.tooManyPoints
    }
    let (allMeasures, roadMeasures) = (Sample.measures, Sample.roadMeasures)
    let travels = contains { $0.position != nil || $0.distanceMetres ?? 0 > 0 }
    var (filled, guessedSeconds, blankSeconds) = ([Sample](), 0, 0)
    var copied = 0
    for gap in ridden {
      let (first, last) = (self[gap.index - 1], self[gap.index])
      let isOrdinary = gap.seconds <= (gaps.isSparse ? 15 * 60 : Gaps.longestSmartSeconds)
      let stands = travels && first.metres(to: last) ?? .infinity < Double(gap.seconds) / 2
      let hasValues = isOrdinary || (gap.seconds <= 120 && !stands)
      if !hasValues { blankSeconds += gap.seconds }
      if hasValues, !isOrdinary { guessedSeconds += gap.seconds }
      filled += self[copied..<gap.index]
      copied = gap.index
      for second in stride(from: first.second + step, to: last.second, by: step) {
        let measures = hasValues ? allMeasures : roadMeasures
        filled.append(Sample(second: second, between: first, and: last, measures: measures))
      }
    }
    self = filled + self[copied...]
    for (seconds, outcome) in [
      (guessedSeconds, "the values on either side stand in"),
      (blankSeconds, "that counts as time, with no power or heart rate"),
    ] where seconds > 0 {
      warnings.append("nothing was recorded for \(seconds) s while the timer ran: \(outcome)")
    }
  }
}

extension Sample {
  /// How far the rider went between two samples, if that is known.
  fileprivate func metres(to later: Sample) -> Double? {
    if let from = distanceMetres, let to = later.distanceMetres { return to - from }
    return later.position.flatMap { position?.metres(to: $0) }
  }

  fileprivate init(
    second: Int, between first: Sample, and last: Sample,
    measures: [WritableKeyPath<Sample, Double?>]
  ) {
    self.init(second: second)
    let share = Double(second - first.second) / Double(last.second - first.second)
    func mix(_ from: Double, _ to: Double?) -> Double { from + ((to ?? from) - from) * share }
    for value in measures {
      self[keyPath: value] = first[keyPath: value].map { mix($0, last[keyPath: value]) }
    }
    // Across the date line, halfway would be on the other side of the globe.
    guard let from = first.position, let to = last.position,
      abs(to.longitude - from.longitude) < 180
    else { return }
    position = Position(
      latitude: mix(from.latitude, to.latitude), longitude: mix(from.longitude, to.longitude))
  }
}
