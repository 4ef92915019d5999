import FitnessUnits
import Training
import WatthouseBasics

extension Discipline {
  /// Like `2:05.3 /500 m`.
  func paceText(_ seconds: Double?) -> String {
    "\(seconds?.clockText(places: 1) ?? "-") /\((paceMetres ?? 500).groupedText) m"
  }
}

/// Like `3:00, 42 m`, or `nil` for no rest.
func restText(seconds: Double, metres: Double) -> String? {
  seconds > 0 ? "\(seconds.clockText(places: 0)), \(metres.groupedText) m" : nil
}

extension ErgRecord {
  /// A row for each split, with work and rest apart.
  var splitTable: String {
    let heading = [
      "#", "Time", "Metres", "Pace", discipline.rate.unit, "bpm", restSeconds > 0 ? "Rest" : nil,
    ]
    let rows = reports.map { report -> [String?] in
      let split = report.split
      return [
        String(report.number), split.seconds.clockText(places: 1), split.metres.groupedText,
        report.pace?.clockText(places: 1) ?? "-", split.rate?.text(places: 0) ?? "-",
        split.heartRateBpm?.text(places: 0) ?? "-",
        restText(seconds: split.restSeconds, metres: split.restMetres),
      ]
    }
    return ([heading] + rows).map { cells in
      zip(cells.compactMap { $0 }, [4, 11, 9, 9, 6, 6, 14])
        .map { String(repeating: " ", count: max(1, $1 - $0.count)) + $0 }.joined()
    }.joined(separator: "\n")
  }
}

extension ErgStatus {
  var notice: String? {
    switch monitor {
    case .programming: "Stop for a moment: setting up the monitor. Space starts without it."
    case .apart: "The monitor does not have this workout: \(monitorProblem ?? "")."
    case .none, .free, .inStep: nil
    }
  }

  /// Three lines: the present effort, the piece so far, and the last split.
  func figures(of status: RideStatus) -> [[String?]] {
    let discipline = status.discipline
    let rest = "Rest " + (restSecondsLeft?.rounded(.up).clockText(places: 0) ?? "")
    let word = isTargetGuessed ? "guessed target" : "target"
    let target = targetPace.map { " (\(word) \($0.clockText(places: 1)))" } ?? ""
    let now = [
      isResting ? rest : discipline.paceText(pace) + target,
      "\(status.cadence?.perMinute.text(places: 0) ?? "-") \(discipline.rate.unit)",
      status.power.map { $0.watts.text(places: 0) + " W" },
      status.heartRate.map { $0.beatsPerMinute.text(places: 0) + " bpm" },
      metresPerStroke.map { $0.text(places: 1) + " m a stroke" }, dragFactor.map { "drag \($0)" },
    ]
    let piece = [
      interval.map { "interval \($0)" + (intervalCount.map { " of \($0)" } ?? "") },
      seconds.clockText(places: 1), metres.rounded(.down).groupedText + " m",
      remaining.map { ($0.seconds?.rounded(.up).clockText(places: 0) ?? $0.name) + " left" },
      averagePace.map { "average " + $0.clockText(places: 1) },
      (projectedSeconds?.clockText(places: 1) ?? projectedMetres.map { $0.groupedText + " m" })
        .map { "projected " + $0 },
    ]
    let last = splits.last.map {
      "last \($0.split.metres.groupedText) m in \($0.split.seconds.clockText(places: 1)), at "
        + discipline.paceText($0.pace)
    }
    return [now, piece, [last]]
  }
}
