import Training
import WatthouseFileDecoding
import WatthouseSystemCalls

/// Turns the points of a file, whose `second` is Unix time, into an activity's samples.
///
/// Points of one second are merged, points out of order are sorted, and values that nothing could have
/// measured are dropped.
struct SampleCollector {
  /// Nearly six days of a point each second.
  static let mostPoints = 500_000
  private static let longestDays = 100
  /// A longer gap is a clock that jumped, not a rest.
  private static let longestPauseSeconds = 7 * 86_400

  static var tooManyPoints: FileError { FileError("it has more than 500,000 points: split it") }

  /// The Unix times at which laps begin, in any order.
  var lapStarts: [Int] = []
  private var samples: [Sample] = []
  private var isInOrder = true
  private var earlyBeats: [UInt16] = []

  init(expecting count: Int = 0) { samples.reserveCapacity(min(count, Self.mostPoints)) }

  var isEmpty: Bool { samples.isEmpty }
  var isOverfull: Bool { samples.count > Self.mostPoints }

  mutating func add(_ point: consuming Sample) {
    guard !isOverfull else { return }
    point.dropImpossibleValues()
    if let last = samples.indices.last {
      if samples[last].second == point.second { return samples[last].merge(point) }
      if samples[last].second > point.second { isInOrder = false }
    } else {
      point.rrMilliseconds = earlyBeats + point.rrMilliseconds
    }
    if samples.count.isMultiple(of: 512) { samples.prepareMemory(forNext: 512) }
    samples.append(consume point)
  }

  /// A beat belongs to the point before it.
  mutating func add(beat milliseconds: UInt16) {
    guard let last = samples.indices.last else { return earlyBeats.append(milliseconds) }
    samples[last].rrMilliseconds.append(milliseconds)
  }

  /// The activity, with its setting told from its positions. This empties the collector.
  mutating func finish(warnings: inout [String]) throws(FileError) -> Activity {
    guard !isOverfull else { throw Self.tooManyPoints }
    guard !isEmpty else { throw FileError("it holds no recorded points with a time") }
    if !isInOrder { sort() }
    let dropped = keepLargestStretch()
    if dropped > 0 {
      warnings.append("points dated over a week away from the rest were left out: \(dropped)")
    }
    let start = samples[0].second
    guard samples[samples.count - 1].second - start <= Self.longestDays * 86_400 else {
      throw FileError("it spans more than \(Self.longestDays) days: split it")
    }

    samples.bridgeSparseGaps(limit: Self.mostPoints)

    var (laps, lap, hasPositions) = (lapStarts.filter { $0 > start }.sorted()[...], 0, false)
    for index in samples.indices {
      let time = samples[index].second
      if let next = laps.first, next <= time {
        laps = laps.drop { $0 <= time }
        lap += 1
      }
      samples[index].second = time - start
      samples[index].lap = lap
      hasPositions = hasPositions || samples[index].position != nil
    }
    defer { self = SampleCollector() }
    return Activity(start: start, setting: hasPositions ? .outdoor : .indoor, samples: samples)
  }

  private mutating func sort() {
    let sorted = samples.sorted { $0.second < $1.second }
    samples.removeAll(keepingCapacity: true)
    earlyBeats = []
    for sample in sorted { add(sample) }
  }

  /// Returns how many samples it dropped.
  private mutating func keepLargestStretch() -> Int {
    let count = samples.count
    guard samples[count - 1].second - samples[0].second > Self.longestPauseSeconds else { return 0 }
    let jumps = (1..<count).filter {
      samples[$0].second - samples[$0 - 1].second > Self.longestPauseSeconds
    }
    let stretches = zip([0] + jumps, jumps + [count]).map { $0..<$1 }
    if let largest = stretches.max(by: { $0.count < $1.count }) {
      samples = Array(samples[largest])
    }
    return count - samples.count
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
