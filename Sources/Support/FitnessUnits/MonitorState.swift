/// How long a piece of work on an erg is.
package enum ErgLength: Hashable, Codable, Sendable {
  case seconds(Double)
  case metres(Double)
  case kilocalories(Double)

  package var seconds: Double? { if case .seconds(let value) = self { value } else { nil } }
  package var metres: Double? { if case .metres(let value) = self { value } else { nil } }
  package var kilocalories: Double? {
    if case .kilocalories(let value) = self { value } else { nil }
  }
}

/// Where a Concept2 monitor is in its own workout.
package struct MonitorState: Hashable, Sendable {
  package enum Phase: String, Codable, Sendable {
    case waiting, working, resting, finished, terminated

    package var isOver: Bool { self == .finished || self == .terminated }
  }

  /// A split, or an interval with its rest. The last three values come in a later packet.
  package struct Split: Hashable, Codable, Sendable {
    package let number: Int
    package let seconds: Double
    package let metres: Double
    package var restSeconds = 0.0
    package var restMetres = 0.0
    /// Where it ended, in a workout that has no intervals.
    package var endSeconds = 0.0
    package var endMetres = 0.0
    package var rate: Double?
    package var kilocalories: Double?
    package var dragFactor: Double?

    package init(number: Int, seconds: Double, metres: Double) {
      (self.number, self.seconds, self.metres) = (number, seconds, metres)
    }
  }

  package var phase = Phase.waiting
  package var hasIntervals = false
  /// Of the workout or, with intervals, of the one in hand. The distance runs on through its rest.
  package var seconds = 0.0
  package var metres = 0.0
  /// The distance of the finished intervals and of all rests so far.
  package var earlierMetres = 0.0
  /// Of the workout or the interval. `nil` in Just Row.
  package var length: ErgLength?
  package var finishedIntervals: Int?
  package var restSecondsLeft = 0.0
  package var lastSplit: Split?
  package var isSkiErg = false
  /// Whether it has sent the power of a stroke.
  package var hasStrokePower = false
  package var metresPerStroke: Double?
  /// The force through the last drive.
  package var forceNewtons: [Double] = []

  package init() {}

  /// The distance since the workout began.
  package var workoutMetres: Double {
    guard hasIntervals else { return metres }
    return phase == .working ? earlierMetres + metres : earlierMetres
  }
}
