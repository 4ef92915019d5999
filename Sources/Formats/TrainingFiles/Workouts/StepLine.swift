import Training
import WatthouseFileDecoding

/// A step in plain text, without its dash: a cue, a length, and then targets in any order.
struct StepLine {
  /// Ends the cues, so that they can hold anything.
  static let cueEnd = "<!>"

  private(set) var step = Workout.Step(.open(estimatedSeconds: nil))
  private(set) var isRowing = false
  private var isRamp = false
  private var isOpen = false

  /// In rowing, `500m` is metres.
  init(_ line: Substring, isRowing: Bool = false) throws(FileError) {
    self.isRowing = isRowing
    guard line.utf8.count <= 20_000 else { throw FileError("this step is over 20,000 bytes long") }
    let divider = line.ranges(of: Self.cueEnd).last
    let words = Word.all(in: line[(divider?.upperBound ?? line.startIndex)...])
    // In "Your 2k test 8m", the 2k is part of the cue.
    let index =
      words.firstIndex { $0.length != nil && !$0.couldBeCue }
      ?? words.firstIndex { $0.length != nil }
    if let times = words.first(where: { $0.isRepeat(orWithLength: index == nil) }) {
      throw FileError(
        "\"\(times.text.prefix(40))\" can't be inside a step: put a repeat such as 3x on a line of "
          + "its own, above its steps")
    }
    var before = Array(words[..<(index ?? 0)])
    let after = Array(words.dropFirst(index.map { $0 + 1 } ?? 0))
    isRamp = words.contains { $0.key == "ramp" }
    isOpen = words.contains { $0.key == "presslap" }

    let remarks = try take(after)
    before.removeAll { $0.key == "presslap" || ($0.key == "ramp" && index == 1) }
    if ["rest", "recovery", "recover"].contains(before.map(\.key).joined()) { step.role = .rest }
    // Some write the target first, as in "Z2 10m".
    if step.target == nil, !after.contains(where: { $0.key == "freeride" }) {
      var trial = self
      if let rest = try? trial.take(before), trial.step.target != nil {
        (self, before) = (trial, rest)
      }
    }
    if let index, let length = words[index].length {
      try take(length, written: words[index])
    } else if !isOpen {
      throw FileError("this step has no length: give one such as 10m, 30s or 500mtr")
    }
    step.cues = divider.map { Self.timedCues(line[..<$0.lowerBound]) } ?? []
    let cue = (before + remarks).map(\.text).joined(separator: " ")
    if !cue.isEmpty { step.cues.insert(Workout.Cue(cue), at: 0) }
  }

  private mutating func take(_ length: Workout.Step.Length, written word: Word) throws(FileError) {
    step.length = length
    if let number = word.number(before: "m") {
      // Nobody rows for over four hours in one step, and no workout lasts over a day.
      if number > 1440 || (isRowing && number >= 250) {
        step.length = .distance(metres: number)
      } else if isRowing, number >= 100 {
        throw FileError("\(word.text) is minutes: for metres write \(number.shortText())mtr")
      }
    }
    if isOpen { step.length = .open(estimatedSeconds: step.seconds) }
  }

  /// Takes the targets among some words, and returns the plain words.
  private mutating func take(_ words: [Word]) throws(FileError) -> [Word] {
    var plain: [Word] = []
    var heartRateWords: [Word] = []
    var rest = words[...]
    while let word = rest.popFirst() {
      let next = rest.first?.key ?? ""
      if word.key == "slope", let percent = rest.first?.number(before: "%") {
        step.grade = Grade(percent: percent)
        rest.removeFirst()
      } else if let target = try word.target(followedBy: next, isRamp: isRamp) {
        var written = [word]
        if ["hr", "lthr", "pace", "ftp"].contains(next) { written.append(rest.removeFirst()) }
        // A trainer holds one target. A heart rate beside it is shown as a cue.
        guard step.target?.unit.isHeartRate != target.unit.isHeartRate else {
          throw FileError("this step has two targets: keep one")
        }
        if target.unit.isHeartRate { heartRateWords = written }
        if step.target != nil { plain += heartRateWords }
        if step.target == nil || !target.unit.isHeartRate { step.target = target }
        isRowing = isRowing || target.unit == .pace || target.unit == .twoKOffset
      } else if let (low, high) = word.range(before: "rpm") ?? word.range(before: "spm") {
        step.cadence = ClosedRange(between: low, and: high)
        isRowing = isRowing || word.key.hasSuffix("spm")
      } else if ["rest", "intensity=rest", "intensity=recovery"].contains(word.key) {
        step.role = .rest
      } else if word.key == "ramptest" {
        step.role = .rampTest
      } else if word.key.contains("=") || Self.silentWords.contains(word.key) {
        continue
      } else if word.key.contains(where: \.isNumber),
        step.target == nil || word.key.first?.isLetter != true
      {
        throw FileError(
          "\"\(word.text.prefix(40))\" is not a target: write one such as 75%, 200w, Z2 or 90rpm")
      } else {
        plain.append(word)
      }
    }
    return plain
  }

  private static let silentWords = ["ramp", "freeride", "presslap", "@", "at"]

  /// In `Go 30^ Halfway`, the second cue comes 30 s into the step.
  private static func timedCues(_ text: Substring) -> [Workout.Cue] {
    var cues = [Workout.Cue("")]
    for var word in text.split(whereSeparator: \.isWhitespace) {
      if let caret = word.firstIndex(of: "^"), let offset = Double(lenient: word[..<caret]) {
        cues.append(Workout.Cue("", offsetSeconds: offset))
        word = word[caret...].dropFirst()
      }
      if !word.isEmpty { cues[cues.count - 1].text += " " + word }
    }
    return cues.filter { !$0.text.isEmpty }.map {
      Workout.Cue($0.text.trimmed, offsetSeconds: $0.offsetSeconds)
    }
  }
}
