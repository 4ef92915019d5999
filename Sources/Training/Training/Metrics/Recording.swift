/// One device's account of a session, for finding those that tell of the same one.
package struct Recording: Sendable {
  private let sport: Sport
  private let hasSamples: Bool
  private let isChosen: Bool
  /// When it was recording, in Unix time.
  private let stretches: [Range<Int>]
  /// Its seconds, each weighted by how much it tells.
  private let richness: Double

  /// - Parameters:
  ///   - isOwn: Whether it was recorded here, and so has its targets, its laps and its results.
  ///   - isChosen: Whether the athlete said that it should stand.
  package init(
    _ summary: ActivitySummary, profile: EffortProfile?, heartRateSeconds: Int, hasSamples: Bool,
    isPowerEstimated: Bool, isOwn: Bool, isChosen: Bool
  ) {
    (sport, self.hasSamples, self.isChosen) = (summary.sport, hasSamples, isChosen)
    let start = summary.start ?? 0
    let known = profile?.stretches ?? []
    stretches = (known.isEmpty ? [0..<max(1, summary.durationSeconds)] : known).map {
      (start + $0.lowerBound)..<(start + $0.upperBound)
    }
    let moving = Double(summary.movingSeconds)
    let powered = summary.averageWatts ?? 0 > 0 ? Double(summary.poweredSeconds) : 0
    let extras = [summary.averageCadenceRpm != nil, profile?.hasPositions == true].count { $0 }
    let fromSamples =
      moving * Double(1 + extras) + Double(2 * heartRateSeconds)
      + powered * (isPowerEstimated ? 1 : isOwn ? 9 : 5)
    richness = hasSamples ? fromSamples : moving / 2
  }

  /// For each recording, the index of the one that stands in its place, or `nil` if it stands
  /// itself. The chosen one stands, or else the richer, or else the earlier in the list.
  package static func replacements(among all: [Recording]) -> [Int?] {
    func rank(_ index: Int) -> (Int, Double, Int) {
      (all[index].isChosen ? 1 : 0, all[index].richness, -index)
    }
    var standing: [Int] = []
    var replacements = [Int?](repeating: nil, count: all.count)
    for index in all.indices.sorted(by: { rank($0) > rank($1) }) {
      replacements[index] = standing.first { all[$0].isOfSameSession(as: all[index]) }
      if replacements[index] == nil { standing.append(index) }
    }
    return replacements
  }

  /// Nobody does two things at once, so two that share half of the shorter's time are of one
  /// session, whatever sport each device was set to. Totals do not tell when their pauses were, so
  /// for them the sport must agree too.
  private func isOfSameSession(as other: Recording) -> Bool {
    let sports: Set = [sport, other.sport]
    let isAlike = sports.count == 1 || sports.contains(.generic) || sports == [.cycling, .eBiking]
    guard isAlike || (hasSamples && other.hasSamples) else { return false }
    var (shared, mine, theirs) = (0, stretches[...], other.stretches[...])
    while let one = mine.first, let another = theirs.first {
      shared += one.clamped(to: another).count
      if one.upperBound < another.upperBound { mine.removeFirst() } else { theirs.removeFirst() }
    }
    return shared > 0 && 2 * shared >= min(seconds, other.seconds)
  }

  private var seconds: Int { stretches.reduce(0) { $0 + $1.count } }
}
