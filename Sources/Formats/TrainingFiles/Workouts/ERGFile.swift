import Training
import WatthouseFileDecoding

/// CompuTrainer's text format: the corners of a graph of watts (ERG) or percent (MRC) over minutes.
struct ERGFile {
  private struct Point {
    var seconds: Double
    var value: Double
    var unit: Workout.Target.Unit
  }

  private static let timeUnits: [Substring: Double] = [
    "MINUTES": 60, "MINS": 60, "MIN": 60, "SECONDS": 1, "SECS": 1, "SEC": 1,
  ]
  private static let powerUnits: [Substring] = ["WATTS", "PERCENT", "PERCENTAGE", "FTP"]
  private static let wrongColumns = FileError(
    "the columns must be MINUTES or SECONDS, and then WATTS or PERCENT")

  private var section = ""
  private var unit: Workout.Target.Unit?
  /// The length of the first column's unit.
  private var secondsPerUnit = 60.0
  private var strayCount = 0
  private var notes: [String] = []
  private var firstSeconds: Double?
  private var last: Point?
  private var list = StepList()

  static func isSection(_ line: String) -> Bool { line.prefix(7).uppercased() == "[COURSE" }

  /// - Parameter format: The extension's, which gives the unit if the file does not.
  static func read(_ text: String, named format: WorkoutFormat?, warn: (String) -> Void) throws
    -> Workout
  {
    var file = ERGFile(unit: format == .erg ? .watts : format == .mrc ? .ftp : nil)
    for (index, line) in text.lines.enumerated() {
      do { try file.take(line.trimmed) } catch { throw FileError(error, line: index + 1) }
    }
    guard file.last != nil else { throw FileError("it has no points under [COURSE DATA]") }
    guard file.section != "COURSE DATA" else {
      throw FileError("it is cut short: if it is whole, add the line [END COURSE DATA]")
    }
    if file.strayCount > 0 {
      warn("points outside [COURSE DATA] were left out: \(file.strayCount)")
    }
    let notes = file.notes.joined(separator: "\n")
    return try file.list.workout(name: "", notes: notes, sport: .cycling)
  }

  private init(unit: Workout.Target.Unit?) { self.unit = unit }

  private mutating func take(_ line: String) throws {
    guard let first = line.first, first != ";", first != "#" else { return }
    let words = line.uppercased().split { $0.isWhitespace || $0 == "[" || $0 == "]" }
    if first == "[" {
      section = words.joined(separator: " ")
    } else if section == "COURSE TEXT" {
      try takeCue(line)
    } else if let equals = line.firstIndex(of: "="), section != "COURSE DATA" {
      let key = line[..<equals].trimmed.uppercased()
      if key == "DESCRIPTION" { notes.append(line[equals...].dropFirst().trimmed) }
    } else if let seconds = Self.timeUnits[words.first ?? ""], words.count > 1 {
      guard Self.powerUnits.contains(words[1]) else { throw Self.wrongColumns }
      (secondsPerUnit, unit) = (seconds, words[1] == "WATTS" ? .watts : .ftp)
    } else if words.count == 2, Self.powerUnits.contains(words[1]), first.isLetter {
      // "TIME WATTS" says nothing against minutes.
      guard words[0] == "TIME" else { throw Self.wrongColumns }
      unit = words[1] == "WATTS" ? .watts : .ftp
    } else if words.starts(with: ["DISTANCE", "GRADE"]) {
      throw FileError("it is a CRS course, not a workout")
    } else if section == "COURSE DATA", words.dropFirst().first != "LAP" {
      try takePoint(words, line: line)
    } else if words.count == 2, words.allSatisfy({ Double(lenient: $0) != nil }) {
      strayCount += 1
    }
  }

  private mutating func takePoint(_ words: [Substring], line: String) throws {
    let amount = words.dropFirst().first ?? ""
    let isPercent = amount.last == "%" || words.dropFirst(2).first == "%"
    guard let time = words.first.flatMap({ Double(lenient: $0) }), time >= 0,
      let value = Double(lenient: amount.last == "%" ? amount.dropLast() : amount)
    else { throw FileError("\"\(line.prefix(40))\" is not minutes and a power, such as 2.5 200") }
    guard let unit = isPercent ? .ftp : unit else {
      throw FileError("it has no unit: add MINUTES WATTS or MINUTES PERCENT to the header")
    }
    // Rounding each time, and not each length, keeps the errors from adding up.
    let point = Point(
      seconds: (time * secondsPerUnit).rounded(), value: unit == .ftp ? value / 100 : value,
      unit: unit)
    defer { last = point }
    firstSeconds = firstSeconds ?? point.seconds
    guard let last, point.seconds != last.seconds else { return }
    guard point.seconds > last.seconds else {
      throw FileError("the time goes back: each line has the minutes from the start")
    }
    guard last.unit == unit else { throw FileError("a step cannot run from watts to percent") }
    let target = Workout.Target(last.value, to: point.value, unit)
    try list.append([Workout.Step(.time(seconds: point.seconds - last.seconds), target: target)])
  }

  /// Seconds from the start, the message, and seconds on screen. Editors turn the tabs into spaces.
  private mutating func takeCue(_ line: String) throws {
    var fields = line.split(separator: "\t")
    if fields.count > 1 {
      fields = Array(fields.prefix(2))
    } else {
      fields = line.split(separator: " ")
      if fields.count > 2, Double(lenient: fields[fields.count - 1]) != nil { fields.removeLast() }
    }
    guard let seconds = Double(lenient: fields.removeFirst()) else {
      throw FileError("a cue must start with its time in seconds")
    }
    let offset = seconds - (firstSeconds ?? 0)
    try list.add(Workout.Cue(fields.joined(separator: " ").trimmed, offsetSeconds: offset), from: 0)
  }

  /// Every step has a time, and a target in the format's unit.
  static func write(_ workout: Workout, steps: [Workout.Step], as format: WorkoutFormat) -> String {
    var (points, cues): ([String], [String]) = ([], [])
    var clock = 0.0
    for step in steps {
      for cue in step.cues {
        cues.append("\((clock + cue.offsetSeconds).text(places: 0))\t\(cue.text.onOneLine)\t10")
      }
      for share in [0.0, 1] {
        clock += share * (step.seconds ?? 0)
        let value = (step.target?.value(at: share) ?? 0) * (format == .mrc ? 100 : 1)
        points.append("\((clock / 60).text(places: 3))\t\(value.shortText(places: 2))")
      }
    }
    var lines = ["[COURSE HEADER]", "VERSION = 2", "UNITS = ENGLISH"]
    lines.append("DESCRIPTION = " + workout.notes.onOneLine)
    lines.append("FILE NAME = \(workout.name.onOneLine).\(format.rawValue)")
    lines += [format == .mrc ? "MINUTES PERCENT" : "MINUTES WATTS", "[END COURSE HEADER]"]
    lines += ["[COURSE DATA]"] + points + ["[END COURSE DATA]"]
    if !cues.isEmpty { lines += ["[COURSE TEXT]"] + cues + ["[END COURSE TEXT]"] }
    return lines.map { $0 + "\r\n" }.joined()
  }
}
