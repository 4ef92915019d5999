import Training
import WatthouseFileDecoding

/// The plain-text syntax of intervals.icu: a line that starts with `-` is a step, and `3x` repeats
/// the steps below it, up to the next blank line.
package struct WorkoutText {
  package let workout: Workout
  /// For each step, the line that it comes from, counted from 1.
  package let lineNumbers: [Int]
  /// Lines that were taken as notes, and may have been meant as steps or repeats.
  package let warnings: [String]

  /// Reads a text. Its name is empty unless a line gives `Name:`.
  package init(_ text: String) throws(FileError) {
    var reader = Reader()
    let lines = text.lines.map(\.trimmed) + [""]
    for (index, line) in lines.enumerated() {
      // A step behind such a code would pass for a note.
      guard !line.utf8.contains(0x1B) else {
        throw FileError("it holds a terminal's colour codes: remove them", line: index + 1)
      }
      let isHeading = index + 1 < lines.count && Self.body(ofStep: lines[index + 1]) != nil
      do { try reader.take(line, number: index + 1, isHeading: isHeading) } catch {
        throw FileError(error, line: index + 1)
      }
    }
    guard !reader.list.steps.isEmpty else {
      throw FileError("there are no steps: write each on a line such as - 10m 75%")
    }
    workout = try reader.list.workout(
      name: reader.name, notes: reader.notes.joined(separator: "\n"), sport: reader.sport)
    lineNumbers = reader.lineNumbers
    warnings = reader.doubts.prefix(10).map(\.description)
  }

  /// - Parameter evenIfFaulty: Whether a length or a percentage after the dash is enough.
  static func isStep(_ line: String, evenIfFaulty: Bool) -> Bool {
    guard let body = body(ofStep: line) else { return false }
    if (try? StepLine(body)) != nil { return true }
    return evenIfFaulty
      && Word.all(in: body.prefix(200)).contains {
        $0.length != nil || $0.range(before: "%") != nil
      }
  }

  /// What follows the dash. Word processors make it a longer one, and a row of them is a rule.
  private static func body(ofStep line: String) -> Substring? {
    let body = line.drop { "-–—−‐‑".contains($0) }
    guard body.startIndex == line.startIndex else {
      return body.allSatisfy { "- ".contains($0) } ? nil : body
    }
    // They also make it a bullet or a number, but so they do for lists of notes.
    let mark = line.prefix { !$0.isWhitespace }
    let isNumber =
      mark.count > 1 && ".)".contains(mark.last!) && mark.dropLast().allSatisfy(\.isNumber)
    guard isNumber || line.first.map("•◦‣▪●·".contains) == true || mark == "*" || mark == "+" else {
      return nil
    }
    let item = line.dropFirst(isNumber ? mark.count : 1)
    return Word.all(in: item.prefix(200)).first?.length != nil || hasTarget(item) ? item : nil
  }

  /// Whether some words would be a step with a target.
  private static func hasTarget(_ words: Substring) -> Bool {
    (try? StepLine(words))?.step.target != nil
  }

  private struct Reader {
    var name = ""
    var notes: [String] = []
    var sport = Sport.cycling
    var list = StepList()
    var lineNumbers: [Int] = []
    var doubts: [FileError] = []
    /// The open repeat, and the steps that it has so far.
    private var block: (times: Int, line: Int, isBare: Bool)?
    private var steps: [(step: Workout.Step, line: Int)] = []

    mutating func take(_ line: String, number: Int, isHeading: Bool) throws(FileError) {
      if line.isEmpty {
        try closeBlock()
      } else if let body = WorkoutText.body(ofStep: line) {
        let parsed = try StepLine(body, isRowing: sport == .rowing)
        if parsed.isRowing { sport = .rowing }
        try list.check(parsed.step, after: steps.count)
        steps.append((parsed.step, number))
        if block == nil { try closeBlock() }
      } else if line.first == ">" {
        notes.append(line.dropFirst().trimmed)
      } else if line.lowercased().hasPrefix("name:") {
        name = line.dropFirst(5).trimmed
      } else if line.lowercased().hasPrefix("sport:") {
        try Sport(label: line.dropFirst(6).trimmed)?.checkRideable()
        if line.dropFirst(6).trimmed.lowercased().hasPrefix("row") { sport = .rowing }
      } else if let (times, isBare) = Self.repeats(in: line), isBare || isHeading {
        guard steps.isEmpty else {
          throw FileError("repeats do not nest: put a blank line before this one")
        }
        guard times > 0 else { throw FileError("a repeat must come at least once") }
        block = (times, number, isBare)
      } else if !line.allSatisfy({ "-–— ".contains($0) }) {
        // A step without its dash would otherwise vanish into the notes.
        if line.first?.isNumber == true, let step = try? StepLine(line[...]).step,
          step.target != nil, step.cues.isEmpty
        {
          throw FileError("a step starts with a dash: write - \(line.prefix(40))")
        }
        if let doubt = Self.doubt(about: line, isHeading: isHeading) {
          doubts.append(FileError("\"\(line.prefix(40))\" \(doubt)", line: number))
        }
        if !isHeading { notes.append(line) }
      }
    }

    /// How a note or a heading may have been meant as more than that.
    private static func doubt(about line: String, isHeading: Bool) -> String? {
      let words = Word.all(in: line.prefix(200))
      if WorkoutText.hasTarget(line[...]) { return "is not ridden: a step starts with a dash" }
      let isCounted = zip(words, words.dropFirst()).contains {
        Int($0.key) != nil && ["times", "reps", "sets", "rounds"].contains(where: $1.key.hasPrefix)
      }
      let endsInRepeat = words.last.map { repeats(in: $0.key) != nil } == true
      return (isHeading ? isCounted : endsInRepeat)
        ? "repeats nothing: write it like 3x, right above its steps" : nil
    }

    private mutating func closeBlock() throws(FileError) {
      defer { (block, steps) = (nil, []) }
      if let block, block.isBare, steps.isEmpty {
        throw FileError("this repeat has no steps: put them right below it", line: block.line)
      }
      let times = block?.times ?? 1
      do { try list.append(steps.map(\.step), times: times) } catch {
        throw FileError(error, line: block?.line)
      }
      if !steps.isEmpty { lineNumbers += repeatElement(steps.map(\.line), count: times).joined() }
    }

    /// The count in `4x`, `4 x` or `x4`, and whether the line holds nothing else.
    private static func repeats(in line: String) -> (times: Int, isBare: Bool)? {
      var words = line.lowercased().replacing("×", with: "x").split {
        $0.isWhitespace || ":*_#()".contains($0)
      }
      if words.count >= 2, words.last == "x" {
        words.removeLast()
        words[words.count - 1] += "x"
      }
      for word in words where word.count > 1 && (word.last == "x" || word.first == "x") {
        let digits = word.last == "x" ? word.dropLast() : word.dropFirst()
        guard digits.allSatisfy({ ("0"..."9").contains($0) }) else { continue }
        return (Int(digits) ?? .max, words.count == 1)
      }
      return nil
    }
  }
}

extension StepList {
  /// Refuses a step of a repeat on its own line, before the repeat is complete.
  fileprivate func check(_ step: Workout.Step, after waiting: Int) throws(FileError) {
    if let fault = step.fault { throw FileError("this step cannot be ridden: \(fault)") }
    if steps.count + waiting >= Workout.maximumSteps { throw FileError(WorkoutError.tooManySteps) }
  }
}
