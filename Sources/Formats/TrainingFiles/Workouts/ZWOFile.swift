import Training
import WatthouseFileDecoding

/// Zwift's XML format. It has no specification; this follows the files that Zwift ships.
enum ZWOFile {
  static let root = "workout_file"

  /// Elements that have a duration, and are no steps.
  private static let decorations = ["textevent", "textnotification", "gameplayevent", "restday"]

  static func read(_ bytes: [UInt8], warn: (String) -> Void) throws -> Workout {
    let tree = try XMLTree(fileBytes: bytes)
    guard tree.name == root, let body = tree["workout"] else {
      throw FileError("it has no <workout> inside a <workout_file>", line: tree.line)
    }
    func setting(_ name: String) -> String { tree[name]?.text.trimmed.lowercased() ?? "" }
    do { try Sport(label: setting("sporttype"))?.checkRideable() } catch {
      throw FileError(error, line: tree["sporttype"]?.line)
    }
    let ftp = Double(lenient: setting("ftpoverride")).flatMap { $0 > 0 ? $0 : nil }
    var list = StepList()
    var doubts: [FileError] = []
    for element in body.children {
      let block = Block(element, isDistance: setting("durationtype") == "distance", ftp: ftp)
      let first = list.steps.count
      do { try block.add(to: &list) } catch { throw FileError(error, line: element.line) }
      doubts += block.doubts(about: list.steps[first...]).map { FileError($0, line: element.line) }
    }
    let isStep = { (element: XMLTree) in Block.names.contains(element.name) }
    let bodyIndex = tree.children.firstIndex { $0.name == "workout" }
    let unread =
      body.children.flatMap { isStep($0) ? $0.children : [$0] }
      + tree.children.indices.filter { $0 != bodyIndex }.map { tree.children[$0] }
    doubts += unread.filter(holdsSteps).map {
      FileError(
        "<\($0.name.prefix(40))> is no block that can stand here, and is left out", line: $0.line)
    }
    if list.steps.isEmpty, let doubt = doubts.first { throw doubt }
    for doubt in doubts.prefix(10) { warn("\(doubt)") }
    return try list.workout(
      name: tree["name"]?.text ?? "", notes: tree["description"]?.text ?? "",
      sport: setting("sporttype").hasPrefix("row") ? .rowing : .cycling)
  }

  /// Whether an element looks like a step, or has one inside it.
  private static func holdsSteps(_ element: XMLTree) -> Bool {
    guard !decorations.contains(element.name) else { return false }
    return element.attributes.keys.contains { $0.hasSuffix("duration") || $0.contains("power") }
      || element.children.contains(where: holdsSteps)
  }

  /// A child of `workout`.
  private struct Block {
    static let freeNames = ["freeride", "maxeffort"]
    static let names =
      ["intervalst", "steadystate", "solidstate", "warmup", "ramp", "cooldown"] + freeNames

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
      case let name where Self.names.contains(name):
        try list.append([single()])
      default: return
      }
      for child in element.children where child.name == "textevent" && list.steps.count > first {
        try list.add(cue(child), from: first)
      }
    }

    /// What the block's author may have meant otherwise.
    func doubts(about steps: ArraySlice<Workout.Step>) -> [String] {
      guard let first = steps.first, !Self.freeNames.contains(element.name) else { return [] }
      let lacksRepeat = element.name == "intervalst" && element.attributes["repeat"] == nil
      return (first.target == nil ? ["<\(element.name)> gives no power, so it is free riding"] : [])
        + (lacksRepeat ? ["<intervalst> has no Repeat, so it comes once"] : [])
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
