import FitnessUnits
import WatthouseBasics

/// A workout's steps as a Concept2 monitor's intervals. One interval alone is a piece with splits.
package struct MonitorPlan: Hashable, Sendable {
  package struct Interval: Hashable, Sendable {
    /// The index of its step. Its rest, if it has one, is the next step.
    let step: Int
    package let length: ErgLength
    package var restSeconds = 0.0
    package let power: Power?
    /// Whether the target was given as a pace.
    package let isPaced: Bool
  }

  static let mostIntervals = 50
  static let longestRestSeconds = 595

  package private(set) var intervals: [Interval] = []

  /// A timed rest becomes the rest of the step before it. A monitor ends without the last rest.
  init(_ steps: [Workout.Step], from first: Int, ftp: Power) throws(Refusal) {
    for index in steps.indices.dropFirst(first) {
      let step = steps[index]
      guard let length = ErgLength(step) else {
        throw .invalid("step \(index + 1) has no set length, which a monitor needs")
      }
      if let seconds = length.seconds, seconds <= Double(Self.longestRestSeconds), step.isErgRest,
        intervals.last?.step == index - 1
      {
        intervals[intervals.count - 1].restSeconds = seconds
        continue
      }
      let fits =
        switch length {
        case .seconds(let seconds): (20..<36_000).contains(seconds)
        case .metres(let metres): (100..<1_000_000).contains(metres)
        case .kilocalories(let kilocalories): kilocalories >= 5
        }
      guard fits else {
        throw .invalid(
          "step \(index + 1) is not from 20 s to 10 hours, or is under 100 m or 5 kcal, "
            + "which a monitor does not take")
      }
      intervals.append(
        Interval(
          step: index, length: length, power: step.target?.power(at: 0.5, ftp: ftp),
          isPaced: step.target?.unit.isPace == true))
    }
    guard !intervals.isEmpty else { throw .conflict("the workout has no steps left") }
    guard intervals.count <= Self.mostIntervals else {
      throw .invalid(
        "the workout has \(intervals.count) intervals, and a monitor holds \(Self.mostIntervals)")
    }
    intervals[intervals.count - 1].restSeconds = 0
  }
}

extension Workout.Step {
  /// Whether it is left out of an erg's results. Easy rowing is still work.
  var isErgRest: Bool {
    role == .rest
      || target.map { [.ftp, .watts].contains($0.unit) && max($0.start, $0.end) == 0 } == true
  }
}
