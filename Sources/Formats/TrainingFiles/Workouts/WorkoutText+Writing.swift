import Training
import WatthouseFileDecoding

extension WorkoutText {
  /// The parts of a step's line. An editor that drags a step swaps one and joins them again.
  package struct Parts: Sendable {
    package let cues: String
    package let length: String
    package let target: String
    package let rest: String

    var line: String {
      ["-", cues, length, target, rest].filter { !$0.isEmpty }.joined(separator: " ")
    }
  }

  /// A text that reads back as the same workout.
  package static func write(_ workout: Workout, withName: Bool) -> String {
    var head = withName ? ["Name: " + workout.name.onOneLine] : []
    if workout.sport == .rowing { head.append("Sport: rowing") }
    if !workout.notes.isEmpty { head += workout.notes.lines.map { ("> " + $0).trimmed } }
    var paragraphs = head.isEmpty ? [] : [head]
    var isPlain = false
    for (steps, times) in workout.steps.blocks(ofLengths: 1...8) {
      let lines = steps.map { parts(of: $0, sport: workout.sport).line }
      if times == 1, isPlain {
        paragraphs[paragraphs.count - 1] += lines
      } else {
        paragraphs.append((times > 1 ? ["\(times)x"] : []) + lines)
      }
      isPlain = times == 1
    }
    return paragraphs.map { $0.joined(separator: "\n") + "\n" }.joined(separator: "\n")
  }

  package static func parts(of step: Workout.Step, sport: Sport) -> Parts {
    var rest: [String] = []
    if let cadence = step.cadence {
      let ends = span(cadence.lowerBound.shortText(), cadence.upperBound.shortText())
      rest.append(ends + Discipline(sport: sport).rate.unit)
    }
    if let grade = step.grade { rest.append("slope \(grade.percent.shortText())%") }
    if let role = step.role { rest.append(role == .rest ? "rest" : "ramptest") }
    let length: String
    switch step.length {
    case .time(let seconds): length = time(seconds)
    case .distance(let metres): length = metres.shortText() + "mtr"
    case .energy(let kilocalories): length = kilocalories.shortText() + "cal"
    case .open(let estimate):
      length = estimate.map(time) ?? ""
      rest.append("press lap")
    }
    return Parts(
      cues: text(of: step.cues, isOpen: length.isEmpty), length: length,
      target: step.target.map(text) ?? (step.role == .rest ? "" : "freeride"),
      rest: rest.joined(separator: " "))
  }

  private static func text(of cues: [Workout.Cue], isOpen: Bool) -> String {
    guard let first = cues.first else { return "" }
    // A cue goes bare if the reader takes it for nothing more than a cue.
    let bare = Workout.Step(.time(seconds: 1), target: .init(1, .watts), cues: cues)
    let isBare = (try? StepLine("\(first.text) 1s 1w"[...]).step) == bare
    if isBare, !isOpen, !first.text.lowercased().contains("ramp"),
      !first.text.contains(where: \.isNumber)
    {
      return first.text
    }
    let timed = cues.enumerated().map { index, cue in
      let mark = index == 0 && cue.offsetSeconds == 0 ? "" : cue.offsetSeconds.shortText() + "^ "
      return mark + cue.text.onOneLine
    }
    return timed.joined(separator: " ") + " " + StepLine.cueEnd
  }

  private static func text(of target: Workout.Target) -> String {
    if let zone = target.heartRateZone { return "Z\(zone) HR" }
    let (scale, unit): (Double, String) =
      switch target.unit {
      case .ftp: (100, "%")
      case .watts: (1, "w")
      case .beatsPerMinute: (1, "bpm")
      case .maximumHeartRate: (100, "% HR")
      case .thresholdHeartRate: (100, "% LTHR")
      case .pace: (1, "/500m")
      case .bikeErgPace: (1, "/1000m")
      case .twoKOffset: (1, "")
      }
    let isRamp = target.start != target.end
    let ends = (isRamp ? [target.start, target.end] : [target.low, target.high]).map {
      if target.unit == .twoKOffset {
        return "2k" + ($0 < 0 ? "-" : "+") + abs($0).shortText(places: 2)
      }
      return target.unit.isPace ? clock($0) : ($0 * scale).shortText(places: 2)
    }
    return (isRamp ? "ramp " : "") + span(ends[0], ends[1]) + unit
  }

  private static func span(_ first: String, _ last: String) -> String {
    first == last ? first : first + "-" + last
  }

  private static func time(_ seconds: Double) -> String {
    let minutes = Int(saturating: (seconds / 60).rounded(.down))
    let rest = (seconds - Double(minutes * 60)).shortText()
    return (minutes >= 60 ? "\(minutes / 60)h" : "") + (minutes % 60 > 0 ? "\(minutes % 60)m" : "")
      + (rest != "0" || minutes == 0 ? rest + "s" : "")
  }

  private static func clock(_ seconds: Double) -> String {
    let tenths = Int(saturating: seconds * 10)
    let rest = Double(tenths % 600) / 10
    return "\(tenths / 600):\(rest < 10 ? "0" : "")\(rest.shortText())"
  }
}
