import Training

/// A lap as a file has it. On an erg, each split is one, and so is each rest.
struct Lap {
  let range: Range<Int>
  var split: ErgSplitReport?
  var isRest = false

  /// The monitor's figures, which stand in place of those of the samples.
  var stated: (seconds: Double, metres: Double)? {
    split.map {
      isRest ? ($0.split.restSeconds, $0.split.restMetres) : ($0.split.seconds, $0.split.metres)
    }
  }

  var work: ErgSplit? { isRest ? nil : split?.split }
}

extension Activity {
  /// The erg's record, unless the activity has since been given another sport.
  var ergToWrite: ErgRecord? { erg?.discipline.sport == sport && !samples.isEmpty ? erg : nil }

  /// An activity with only totals has one lap.
  var lapsToWrite: [Lap] {
    guard let reports = ergToWrite?.reports, !reports.isEmpty else {
      return (samples.isEmpty ? [0..<0] : samples.lapRanges).map { Lap(range: $0) }
    }
    var starts: [(index: Int, split: ErgSplitReport, isRest: Bool)] = []
    var index = 0
    for report in reports {
      let rest = report.split.restSeconds > 0 ? [(report.split.restSecond, true)] : []
      for (second, isRest) in [(report.split.startSecond, false)] + rest {
        while !starts.isEmpty, index < samples.count - 1, samples[index].second < second ?? .min {
          index += 1
        }
        starts.append((index, report, isRest))
      }
    }
    let ends = starts.dropFirst().map(\.index) + [samples.count]
    return zip(starts, ends).map { Lap(range: $0.index..<$1, split: $0.split, isRest: $0.isRest) }
  }
}
