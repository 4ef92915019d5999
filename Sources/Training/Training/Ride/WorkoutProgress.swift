/// Where a ride is in its workout, and how the rider has changed the plan.
struct WorkoutProgress: Sendable {
  enum Edit: Hashable, Codable, Sendable {
    /// A step was skipped, or something other than the clock ended it.
    case lasted(step: Int, seconds: Double)
    case extended(step: Int, seconds: Double)
    case repeated(step: Int, count: Int)
    /// The skip of a step was undone, after so long in the steps that follow it.
    case returned(step: Int, seconds: Double)
  }

  /// All that it takes to rebuild the progress from the workout.
  struct Mark: Hashable, Codable, Sendable {
    var index = 0
    var seconds = 0.0
    var metres = 0.0
    /// Optional, so that a checkpoint from version 1 reads.
    var kilocalories: Double?
    var edits: [Edit] = []
  }

  struct Entry: Sendable {
    var step: Workout.Step
    /// How long it took, or is expected to take.
    var seconds: Double
    /// What was expected before it was skipped.
    fileprivate var expectedSeconds: Double?
    /// The time between its skips and their undoing. It has samples, but is no part of the step.
    fileprivate(set) var secondsAway = 0.0

    fileprivate init(step: Workout.Step, seconds: Double) {
      (self.step, self.seconds) = (step, seconds)
    }
  }

  private(set) var entries: [Entry]
  private(set) var mark: Mark
  /// The expected time of the steps after the current one.
  private var laterSeconds = 0.0
  private let ftp: Power

  init(_ workout: Workout, ftp: Power, on discipline: Discipline, from mark: Mark) {
    entries = workout.steps.map {
      let seconds =
        discipline.paceMetres == nil
        ? $0.expectedSeconds(ftp: ftp, sport: workout.sport)
        : $0.expectedSeconds(ftp: ftp, on: discipline)
      return Entry(step: $0, seconds: seconds)
    }
    self.ftp = ftp
    self.mark = mark
    for edit in mark.edits { apply(edit) }
    sumLaterSteps()
  }

  /// `nil` when the workout is over.
  var step: Workout.Step? { step(at: mark.index) }
  var next: Workout.Step? { step(at: mark.index + 1) }
  var isResting: Bool { isRest(at: mark.index) }

  var remainingSeconds: Double {
    guard let step else { return 0 }
    let expected = entries[mark.index].seconds
    return laterSeconds
      + max(0, expected - (shareOfWork(in: step).map { $0 * expected } ?? mark.seconds))
  }

  /// The step that will be on in some seconds, and how much of it will be done, from 0 to 1.
  func place(after lead: Double) -> (step: Workout.Step, share: Double)? {
    guard var step else { return nil }
    var (index, seconds) = (mark.index, mark.seconds + lead)
    while let length = step.seconds, seconds >= length, let next = self.step(at: index + 1) {
      (step, index, seconds) = (next, index + 1, seconds - length)
    }
    guard let share = shareOfWork(in: step) else { return (step, seconds / entries[index].seconds) }
    return (step, index == mark.index ? share : 0)
  }

  /// `nil` unless a distance or an amount of energy ends the step.
  private func shareOfWork(in step: Workout.Step) -> Double? {
    step.metres.map { mark.metres / $0 } ?? step.kilocalories.map { (mark.kilocalories ?? 0) / $0 }
  }

  /// Goes to where a monitor says that the athlete is, and returns the cues that have come due.
  mutating func follow(step index: Int, seconds: Double, metres: Double, kilocalories: Double)
    -> [String]
  {
    while mark.index < index, let step {
      if step.seconds == nil { skip() } else { moveOn(carrying: 0) }
    }
    guard mark.index == index, let step else { return [] }
    let due = step.cues.filter { $0.offsetSeconds >= mark.seconds && $0.offsetSeconds < seconds }
    (mark.seconds, mark.metres, mark.kilocalories) = (
      max(mark.seconds, seconds), metres, kilocalories
    )
    return due.map(\.text)
  }

  mutating func restartStep() { (mark.seconds, mark.metres, mark.kilocalories) = (0, 0, nil) }

  /// Moves on, and returns the cues that have come due.
  mutating func advance(seconds: Double, metres: Double, kilocalories: Double) -> [String] {
    var cues: [String] = []
    var from = mark.seconds
    mark.seconds += seconds
    mark.metres += metres
    mark.kilocalories = (mark.kilocalories ?? 0) + kilocalories
    while let step {
      // What is left over from the step before does not hide the cues at this one's start.
      let due = step.cues.filter { $0.offsetSeconds >= from && $0.offsetSeconds < mark.seconds }
      cues += due.map(\.text)
      from = 0
      // Files have lengths such as 300.00003.
      if let length = step.seconds, mark.seconds >= length - 0.001 {
        moveOn(carrying: max(0, mark.seconds - length))
      } else if let length = step.metres, mark.metres >= length {
        let beyond = mark.metres - length
        skip()
        if self.step?.metres != nil { mark.metres = beyond }
      } else if let length = step.kilocalories, mark.kilocalories ?? 0 >= length {
        skip()
      } else {
        break
      }
    }
    return cues
  }

  mutating func skip() {
    guard step != nil else { return }
    record(.lasted(step: mark.index, seconds: mark.seconds))
    moveOn(carrying: 0)
  }

  mutating func extend(by seconds: Double) {
    guard let length = step?.seconds, length + seconds <= Workout.maximumSeconds else { return }
    record(.extended(step: mark.index, seconds: seconds))
  }

  /// Goes past all that is left of a ramp test.
  mutating func skipRampTest() {
    while step?.role == .rampTest { skip() }
  }

  /// Goes back to where it was so many seconds ago, just before a skip.
  mutating func goBack(to earlier: Mark, seconds: Double) {
    let edits = mark.edits
    mark = earlier
    mark.edits = edits
    record(.returned(step: mark.index, seconds: seconds))
    sumLaterSteps()
  }

  /// Adds one more of the current interval: an effort and its recovery, or else the step alone.
  mutating func repeatInterval() {
    guard step != nil, entries.count + 2 <= Workout.maximumSteps else { return }
    if isResting, mark.index > 0 {
      record(.repeated(step: mark.index - 1, count: 2))
    } else {
      record(.repeated(step: mark.index, count: isRest(at: mark.index + 1) ? 2 : 1))
    }
    sumLaterSteps()
  }

  private func step(at index: Int) -> Workout.Step? {
    entries.indices.contains(index) ? entries[index].step : nil
  }

  /// Most files do not mark their rests. An easy, level step after a harder one is one.
  private func isRest(at index: Int) -> Bool {
    guard let step = step(at: index) else { return false }
    if step.role != nil { return step.role == .rest }
    guard let target = step.target, target.start == target.end,
      let power = target.power(at: 0, ftp: ftp)
    else { return false }
    guard let before = self.step(at: index - 1) else { return power.watts == 0 }
    let effort = before.target?.power(at: 1, ftp: ftp)?.watts ?? .infinity
    return power.watts == 0 || (power.watts <= 0.655 * ftp.watts && effort > power.watts)
  }

  private mutating func moveOn(carrying seconds: Double) {
    (mark.index, mark.seconds, mark.metres) = (mark.index + 1, seconds, 0)
    mark.kilocalories = nil
    if step != nil { laterSeconds -= entries[mark.index].seconds }
  }

  private mutating func sumLaterSteps() {
    laterSeconds = entries.dropFirst(max(0, mark.index + 1)).reduce(0) { $0 + $1.seconds }
  }

  private mutating func record(_ edit: Edit) {
    mark.edits.append(edit)
    apply(edit)
  }

  private mutating func apply(_ edit: Edit) {
    switch edit {
    case .lasted(let index, let seconds):
      guard step(at: index) != nil else { return }
      (entries[index].expectedSeconds, entries[index].seconds) = (entries[index].seconds, seconds)
    case .returned(let index, let seconds):
      guard step(at: index) != nil else { return }
      for later in index..<entries.count {
        let entry = entries[later]
        entries[later] = Entry(step: entry.step, seconds: entry.expectedSeconds ?? entry.seconds)
        if later == index { entries[later].secondsAway = entry.secondsAway + seconds }
      }
    case .extended(let index, let seconds):
      guard let length = step(at: index)?.seconds else { return }
      entries[index].step.length = .time(seconds: length + seconds)
      entries[index].seconds = length + seconds
    case .repeated(let index, let count):
      guard (1...2).contains(count), index >= 0, index <= entries.count - count else { return }
      // A copy has its step's full length, even if the first was cut short.
      let copies = entries[index..<index + count].map {
        Entry(step: $0.step, seconds: $0.step.seconds ?? max($0.seconds, 1))
      }
      entries.insert(contentsOf: copies, at: index + count)
    }
  }
}
