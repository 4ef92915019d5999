/// Targets to light in turn, each for its own time.
package struct Drill: Hashable, Sendable {
  package struct Step: Hashable, Codable, Sendable {
    /// Counted from 0.
    package let target: Int
    /// The time from this step's light to the next one's.
    package let intervalMs: Int

    package var interval: Duration { .milliseconds(intervalMs) }
  }

  /// The timing takes two bytes a step, and BlueZ refuses a write of over 508.
  package static let stepCounts = 1...250
  package static let intervalsMs = 100...60_000
  package static let targetCounts = 1...16
  package static let targetNumbers = 0...15

  package let steps: [Step]

  package var duration: Duration { .milliseconds(steps.reduce(0) { $0 + $1.intervalMs }) }
  /// The fewest targets that a board needs for this drill.
  package var targetsNeeded: Int { steps.reduce(0) { max($0, $1.target + 1) } }

  package init(steps: [Step]) throws(DrillError) {
    guard Self.stepCounts.contains(steps.count) else { throw .stepCount(steps.count) }
    for step in steps {
      guard Self.targetNumbers.contains(step.target) else {
        throw .noSuchTarget(step.target)
      }
      guard Self.intervalsMs.contains(step.intervalMs) else { throw .interval(step.intervalMs) }
    }
    self.steps = steps
  }

  package init(targets: [Int], intervalsMs: [Int]) throws(DrillError) {
    guard targets.count == intervalsMs.count else {
      throw .unevenLists(targets: targets.count, intervals: intervalsMs.count)
    }
    try self.init(steps: zip(targets, intervalsMs).map { Step(target: $0, intervalMs: $1) })
  }
}

/// Why some steps or settings are no drill.
package enum DrillError: Error, Equatable, CustomStringConvertible {
  case stepCount(Int)
  case noSuchTarget(Int)
  case interval(Int)
  case unevenLists(targets: Int, intervals: Int)
  case setting(DrillPlan.Setting, Int)
  case waitsReversed
  case combinations
  case oneTarget

  package var description: String {
    switch self {
    case .stepCount(let count):
      "a drill has 1 to \(Drill.stepCounts.upperBound) steps, not \(count)"
    case .noSuchTarget(let target):
      "there is no target \(target): targets count from 0 to \(Drill.targetCounts.upperBound - 1)"
    case .interval(let ms):
      "a step lasts \(Drill.intervalsMs.lowerBound) to \(Drill.intervalsMs.upperBound) ms, not \(ms)"
    case .unevenLists(let targets, let intervals):
      "there are \(targets) targets and \(intervals) intervals: give one interval for each target"
    case .setting(let setting, let value):
      "\(setting.facts.key) must be from \(setting.facts.range.lowerBound) to "
        + "\(setting.facts.range.upperBound), not \(value)"
    case .waitsReversed: "the shortest wait is longer than the longest"
    case .combinations:
      "a drill has 1 to \(DrillPlan.combinationCounts.upperBound) combinations, each of 2 to "
        + "\(DrillPlan.combinationLengths.upperBound) punches"
    case .oneTarget: "this kind of drill needs at least two targets"
    }
  }
}
