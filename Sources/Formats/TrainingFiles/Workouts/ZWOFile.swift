import Training
import WatthouseFileDecoding

/// Zwift's XML format. It has no specification; this follows the files that Zwift ships.
enum ZWOFile {
  static let root = "workout_file"

  static func read(_ bytes: [UInt8]) throws -> Workout {
    let tree = try XMLTree(fileBytes: bytes)
    guard tree.name == root, let body = tree["workout"] else {
      throw FileError("it has no <workout> inside a <workout_file>", line: tree.line)
    }
    func setting(_ name: String) -> String { tree[name]?.text.trimmed.lowercased() ?? "" }
    guard !setting("sporttype").hasPrefix("run") else {
      throw FileError(
        "it is a running workout, whose targets are paces and not power",
        line: tree["sporttype"]?.line)
    }
    let ftp = Double(lenient: setting("ftpoverride")).flatMap { $0 > 0 ? $0 : nil }
    var list = StepList()
    for element in body.children {
      let block = Block(element, isDistance: setting("durationtype") == "distance", ftp: ftp)
      do { try block.add(to: &list) } catch { throw FileError(error, line: element.line) }
    }
    return try list.workout(
      name: tree["name"]?.text ?? "", notes: tree["description"]?.text ?? "",
      sport: setting("sporttype").hasPrefix("row") ? .rowing : .cycling)
  }

  /// A child of `workout`.
  private struct Block {
    let element: XMLTree
    let isDistance: Bool
    /// The watts that fractions apply to, in place of the rider's FTP.
    let ftp: Double?

    init(_ element: XMLTree, isDistance: Bool, ftp: Double?) {
      self.element = element
      self.isDistance = isDistance
      self.ftp = ftp
    }

    func add(to list: inout StepList) throws {
      let first = list.steps.count
      switch element.name {
      case "textevent": return try list.add(cue(element), from: 0)
      case "intervalst":
        let times = try number("Repeat") ?? 1
        guard times >= 0 else { throw FileError("Repeat must not be negative") }
        try list.append([half("On"), half("Off")], times: Int(saturating: times))
      case "steadystate", "solidstate", "warmup", "ramp", "cooldown", "freeride", "maxeffort":
        try list.append([single()])
      default: return
      }
      for child in element.children where child.name == "textevent" && list.steps.count > first {
        try list.add(cue(child), from: first)
      }
    }

    private func cue(_ event: XMLTree) -> Workout.Cue {
      let offset = event.attributes["timeoffset"].flatMap { Double(lenient: $0) }
      return Workout.Cue(event.attributes["message"]?.onOneLine ?? "", offsetSeconds: offset ?? 0)
    }

    private func single() throws -> Workout.Step {
      var step = try Workout.Step(length("Duration"), cadence: cadence(), grade: grade("Slope"))
      switch element.name {
      case "freeride", "maxeffort":
        if try number("FlatRoad") == 1 { step.grade = step.grade ?? Grade(percent: 0) }
      case "steadystate", "solidstate":
        step.target = try level("Power", range: "Power", zone: "Zone")
        if element.attributes["ramptest"] == "1" { step.role = .rampTest }
      default:
        if let low = try number("PowerLow"), let high = try number("PowerHigh") {
          let isReversed = element.name == "cooldown" && low < high
          step.target = scaled(.init(isReversed ? high : low, to: isReversed ? low : high, .ftp))
        } else {
          step.target = try level("Power", range: "Power", zone: "Zone")
        }
      }
      return step
    }

    /// The effort or the recovery of an `IntervalsT`.
    private func half(_ side: String) throws -> Workout.Step {
      let resting = ClosedRange(between: try number("CadenceResting"), and: nil)
      var step = try Workout.Step(
        length(side + "Duration"),
        target: level(side + "Power", range: "Power" + side, zone: "Power\(side)Zone"),
        cadence: side == "On" ? cadence() : resting, grade: grade(side + "Slope"))
      if side == "Off", step.target == nil { step.role = .rest }
      return step
    }

    private func length(_ name: String) throws -> Workout.Step.Length {
      guard let amount = try number(name) else { throw FileError("this block has no \(name)") }
      return isDistance ? .distance(metres: amount) : .time(seconds: amount.rounded(places: 3))
    }

    private func level(_ name: String, range: String, zone: String) throws -> Workout.Target? {
      if let power = try number(name) { return scaled(.init(power, .ftp)) }
      if let band = try ClosedRange(between: number(range + "Low"), and: number(range + "High")) {
        return scaled(.init(between: band.lowerBound, and: band.upperBound, .ftp))
      }
      return try number(zone).flatMap { Workout.Target.powerZone(Int(saturating: $0)) }.map(scaled)
    }

    /// In watts, if the file fixes the FTP. Either way without the noise of single precision.
    private func scaled(_ target: Workout.Target) -> Workout.Target {
      guard let ftp else { return target.converted(to: .ftp) { $0.rounded(places: 4) } }
      return target.converted(to: .watts) { ($0 * ftp).rounded() }
    }

    private func cadence() throws -> ClosedRange<Double>? {
      let range =
        try ClosedRange(between: number("CadenceLow"), and: number("CadenceHigh"))
        ?? ClosedRange(between: number("Cadence"), and: nil)
      return range?.upperBound == 0 ? nil : range
    }

    private func grade(_ name: String) throws -> Grade? { try number(name).map(Grade.init) }

    private func number(_ name: String) throws -> Double? {
      guard let text = element.attributes[name.lowercased()] else { return nil }
      if let number = Double(lenient: text) { return number }
      let unknown = ["", "nan", "inf", "-inf", "infinity", "-infinity", "null", "none"]
      if unknown.contains(text.trimmed.lowercased()) { return nil }
      throw FileError("\(name) is \"\(text.prefix(40))\", which is not a number")
    }
  }
}
