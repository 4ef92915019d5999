import Training
import WatthouseFileDecoding

/// Collects the steps that a reader finds, and refuses them as soon as they pass a limit.
struct StepList {
  private(set) var steps: [Workout.Step] = []
  private var seconds = 0.0
  /// Cues whose time counts from the start of an earlier step.
  private var looseCues: [(cue: Workout.Cue, step: Int)] = []
  private var cueBytes = 0

  /// Adds steps, some number of times. Those that take no time are left out.
  mutating func append(_ new: [Workout.Step], times: Int = 1) throws(FileError) {
    let new = new.filter { $0.seconds != 0 && $0.metres != 0 }
    guard !new.isEmpty, times > 0 else { return }
    if let fault = new.lazy.compactMap(\.fault).first {
      throw FileError("this step cannot be ridden: \(fault)")
    }
    guard times <= (Workout.maximumSteps - steps.count) / new.count else {
      throw FileError(WorkoutError.tooManySteps)
    }
    seconds += Double(times) * new.reduce(0) { $0 + ($1.seconds ?? 0) }
    guard seconds <= Workout.maximumSeconds else { throw FileError(WorkoutError.tooLong) }
    try count(new.flatMap(\.cues), times: times)
    for _ in 0..<times { steps += new }
  }

  /// Adds a cue to whichever step is on at its time, counted from the start of the given one.
  mutating func add(_ cue: Workout.Cue, from step: Int) throws(FileError) {
    guard !cue.text.isEmpty else { return }
    try count([cue], times: 1)
    looseCues.append((cue, step))
  }

  func workout(name: String, notes: String, sport: Sport) throws(FileError) -> Workout {
    var steps = steps
    var starts = [0.0]
    for step in steps { starts.append(starts[starts.count - 1] + (step.seconds ?? 0)) }
    for (cue, first) in looseCues where first < steps.count {
      let time = starts[first] + cue.offsetSeconds.clamped(to: 0...Workout.maximumSeconds)
      // A step that the clock does not end keeps its own cues.
      var (index, end) = (first, steps[first].seconds == nil ? first : steps.count - 1)
      while index < end {
        let middle = (index + end + 1) / 2
        if starts[middle] <= time + 0.001 { index = middle } else { end = middle - 1 }
      }
      let offset = max(0, time - starts[index]).rounded(places: 3)
      steps[index].cues.append(Workout.Cue(cue.text, offsetSeconds: offset))
    }
    for index in steps.indices { steps[index].cues.sort { $0.offsetSeconds < $1.offsetSeconds } }
    do {
      var workout = try Workout(
        name: name.onOneLine.cut(to: 200), notes: notes.trimmed.cut(to: 20_000), steps: steps)
      workout.sport = sport
      return workout
    } catch {
      throw FileError(error)
    }
  }

  /// Repeats multiply a cue, so a small file could otherwise ask for gigabytes.
  private mutating func count(_ cues: [Workout.Cue], times: Int) throws(FileError) {
    cueBytes += times * cues.reduce(0) { $0 + $1.text.utf8.count + 20 }
    guard cueBytes <= 2 << 20 else { throw FileError("the workout has more than 2 MB of cues") }
  }
}

extension [Workout.Step] {
  /// The steps as runs, each with the number of times that it comes in a row.
  func blocks(ofLengths lengths: ClosedRange<Int>) -> [(steps: [Workout.Step], times: Int)] {
    var blocks: [(steps: [Workout.Step], times: Int)] = []
    var start = 0
    while start < count {
      var best = (length: 1, times: 1)
      for length in lengths {
        var end = start + length
        while end < count, self[end] == self[end - length] { end += 1 }
        let times = (end - start) / length
        if times > 1, length * times > best.length * best.times { best = (length, times) }
      }
      blocks.append((Array(self[start..<start + best.length]), best.times))
      start += best.length * best.times
    }
    return blocks
  }
}

extension ClosedRange<Double> {
  /// The range between two values in either order, or the one that is known.
  init?(between one: Double?, and other: Double?) {
    guard let first = one ?? other, let second = other ?? one else { return nil }
    self = Swift.min(first, second)...Swift.max(first, second)
  }
}

extension Double {
  /// With at most this many decimal places, and no zeros at the end.
  func shortText(places: Int = 3) -> String {
    var text = text(places: places)[...]
    guard text.contains(".") else { return String(text) }
    while text.last == "0" { text.removeLast() }
    return String(text.last == "." ? text.dropLast() : text)
  }
}

extension String {
  /// At most this many code points, with an ellipsis where the rest was.
  fileprivate func cut(to limit: Int) -> String {
    unicodeScalars.count <= limit ? self : String(unicodeScalars.prefix(limit - 1)) + "…"
  }

  /// Trimmed, with a space in place of each line break or tab.
  var onOneLine: String {
    split { $0.isNewline || $0 == "\t" }.map(\.trimmed).filter { !$0.isEmpty }.joined(
      separator: " ")
  }
}
