import Training
import WatthouseFileDecoding
import WatthouseSystemCalls

/// Turns the points of a file, whose `second` is Unix time, into an activity's samples.
///
/// Points of one second are merged, and values that nothing could have measured are dropped. The files
/// in `Repair` then mend what recorders get wrong, so that the metrics can trust every sample.
struct SampleCollector {
  /// Nearly six days of a point each second.
  static let mostPoints = 500_000
  private static let longestDays = 100

  static var tooManyPoints: FileError { FileError("it has more than 500,000 points: split it") }

  /// In the file's order.
  var samples: [Sample] = []
  var timer: [TimerEvent] = []
  private(set) var laps: [StatedTotals] = []
  private var isInOrder = true
  private var earlyBeats: [UInt16] = []

  init(expecting count: Int = 0) { samples.reserveCapacity(min(count, Self.mostPoints)) }

  var isOverfull: Bool { samples.count > Self.mostPoints }

  /// Whether any point holds more than its time.
  var hasValues: Bool {
    samples.contains { $0 != Sample(second: $0.second) }
  }

  mutating func add(_ point: consuming Sample) {
    guard !isOverfull else { return }
    point.dropImpossibleValues()
    if let last = samples.indices.last {
      if samples[last].second > point.second { isInOrder = false }
    } else {
      point.rrMilliseconds = earlyBeats + point.rrMilliseconds
    }
    if samples.count.isMultiple(of: 512) { samples.prepareMemory(forNext: 512) }
    samples.appendOrMerge(consume point)
  }

  /// A beat belongs to the point before it.
  mutating func add(beat milliseconds: UInt16) {
    guard let last = samples.indices.last else { return earlyBeats.append(milliseconds) }
    samples[last].rrMilliseconds.append(milliseconds)
  }

  mutating func add(lap: StatedTotals) {
    if laps.count < Self.mostPoints { laps.append(lap) }
  }

  /// The activity, with its setting told from its positions. This empties the collector.
  ///
  /// - Parameter parts: What the file states of the whole, in one part or several.
  mutating func finish(stated parts: [StatedTotals] = []) throws(FileError)
    -> (activity: Activity, clock: ClockCorrection)
  {
    guard !isOverfull else { throw Self.tooManyPoints }
    guard !samples.isEmpty else { throw FileError("it holds no recorded points with a time") }
    defer { self = SampleCollector() }
    let totals = StatedTotals(summing: parts)
    var warnings: [String] = []

    if !isInOrder, samples.sortIfMisplaced(timerSeconds: totals.seconds) {
      warnings.append("its times are out of order, and were sorted")
    }
    let gaps = Gaps(in: samples, timer: timer, totals: totals)
    let clock = ClockCorrection(closing: gaps, in: &samples)
    if clock.hasJumps {
      warnings.append("its clock jumps: every point is kept, but the time of day may be wrong")
    }
    let (start, span) = (samples[0].second, samples[samples.count - 1].second - samples[0].second)
    guard span <= Self.longestDays * 86_400 else {
      throw FileError("it spans more than \(Self.longestDays) days: split it")
    }
    if let stated = totals.seconds, stated > 1.1 * Double(span) + 60 {
      warnings.append("its points cover \(span) s, though it states \(Int(stated)) s")
    }

    let wild = samples.removeWildPositions()
    if wild > 0 { warnings.append(wildPositionsWarning(count: wild)) }
    samples.removeFalseZeroHeights()
    var metres = samples.accumulateDistance(stated: totals.distanceMetres, warnings: &warnings)
    try samples.fill(gaps, warnings: &warnings)
    if metres == nil {
      let lengths = (laps.contains { $0.distanceMetres != nil } ? laps : parts).compactMap { lap in
        lap.distanceMetres.map { (start: lap.start.map(clock.corrected) ?? start, metres: $0) }
      }
      metres = samples.deriveDistance(laps: lengths, warnings: &warnings)
    }
    if let metres, let stated = totals.distanceMetres, abs(metres - stated) > 100 + stated / 20 {
      warnings.append("its points cover \(Int(metres)) m, though it states \(Int(stated)) m")
    }

    numberLaps(starts: laps.compactMap(\.start).map(clock.corrected))
    let hasPositions = samples.contains { $0.position != nil }
    var activity = Activity(
      start: start, setting: hasPositions ? .outdoor : .indoor, samples: samples)
    activity.warnings = warnings
    return (activity, clock)
  }

  /// Gives each sample its lap, and its seconds from the first.
  private mutating func numberLaps(starts: [Int]) {
    let start = samples[0].second
    var (starts, lap) = (starts.filter { $0 > start }.sorted()[...], 0)
    for index in samples.indices {
      let time = samples[index].second
      if let next = starts.first, next <= time {
        starts = starts.drop { $0 <= time }
        lap += 1
      }
      samples[index].second = time - start
      samples[index].lap = lap
    }
  }
}

extension Position {
  /// A position, if both parts are known and on the globe.
  init?(checking latitude: Double?, _ longitude: Double?) {
    guard let latitude, let longitude, abs(latitude) <= 90, abs(longitude) <= 180 else {
      return nil
    }
    self.init(latitude: latitude, longitude: longitude)
  }
}

extension Sample {
  fileprivate mutating func dropImpossibleValues() {
    @inline(__always) func isOutside(_ value: Double?, _ low: Double, _ high: Double) -> Bool {
      if let value { value < low || value > high } else { false }
    }
    if isOutside(watts, 0, 65_534) { watts = nil }
    if isOutside(cadenceRpm, 0, 254) { cadenceRpm = nil }
    if isOutside(heartRateBpm, 1, 254) { heartRateBpm = nil }
    if isOutside(metresPerSecond, 0, 1000) { metresPerSecond = nil }
    if isOutside(distanceMetres, 0, 40_000_000) { distanceMetres = nil }
    if isOutside(altitudeMetres, -499, 12_000) { altitudeMetres = nil }
    if isOutside(gradePercent, -300, 300) { gradePercent = nil }
    // A receiver with no fix writes zeros.
    if let known = position, known.latitude == 0, known.longitude == 0 { position = nil }
  }
}
