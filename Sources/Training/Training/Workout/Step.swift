extension Workout {
  /// One stretch of a workout. It becomes a lap of the ride.
  public struct Step: Hashable, Codable, Sendable {
    /// What ends a step.
    #if hasAttribute(nonexhaustive)
      @nonexhaustive
    #endif
    public enum Length: Hashable, Codable, Sendable {
      /// The clock.
      case time(seconds: Double)
      /// The distance covered.
      case distance(metres: Double)
      /// The rider, by skipping to the next step. The author may have guessed how long that takes.
      case open(estimatedSeconds: Double?)
      /// The food energy spent, as an erg's monitor counts it.
      case energy(kilocalories: Double)
    }

    /// What a step is for, where its target does not tell.
    #if hasAttribute(nonexhaustive)
      @nonexhaustive
    #endif
    public enum Role: String, Codable, Sendable {
      /// A break, in which the clock runs on if the rider stops.
      case rest
      /// A stage of a ramp test. When the rider gives up, the remaining stages are left out.
      case rampTest = "ramp_test"
    }

    /// What ends it.
    public var length: Length
    /// What to hold, or `nil` for free riding.
    public var target: Target?
    /// Turns of the crank, or strokes, in a minute.
    public var cadence: ClosedRange<Double>?
    /// The slope to ride when the trainer is not holding a power.
    public var grade: Grade?
    /// What it is for.
    public var role: Role?
    /// Messages for the rider, in order of time.
    public var cues: [Cue]

    /// A step of any kind.
    public init(
      _ length: Length, target: Target? = nil, cadence: ClosedRange<Double>? = nil,
      grade: Grade? = nil, role: Role? = nil, cues: [Cue] = []
    ) {
      self.length = length
      self.target = target
      self.cadence = cadence
      self.grade = grade
      self.role = role
      self.cues = cues
    }

    /// Its time, if the clock ends it.
    public var seconds: Double? { if case .time(let seconds) = length { seconds } else { nil } }
    /// Its distance, if that ends it.
    public var metres: Double? { if case .distance(let metres) = length { metres } else { nil } }
    /// Its energy, if that ends it.
    public var kilocalories: Double? {
      if case .energy(let amount) = length { amount } else { nil }
    }
  }

  /// A message that shows during a step.
  public struct Cue: Hashable, Codable, Sendable {
    /// The time from the step's start.
    public var offsetSeconds: Double
    /// The message.
    public var text: String

    /// A message at the step's start, or some seconds into it.
    public init(_ text: String, offsetSeconds: Double = 0) {
      self.offsetSeconds = offsetSeconds
      self.text = text
    }
  }
}

extension Workout.Step {
  /// What makes it impossible to ride, if anything.
  package var fault: String? {
    let day = 0...Workout.maximumSeconds
    switch length {
    case .time(let seconds), .open(let seconds?):
      guard seconds > 0, day.contains(seconds) else {
        return "its time must be more than 0 and at most 24 hours"
      }
    case .distance(let metres):
      guard (1...1_000_000).contains(metres) else { return "its distance must be 1 m to 1,000 km" }
    case .energy(let kilocalories):
      guard (1...10_000).contains(kilocalories) else {
        return "its energy must be 1 to 10,000 kcal"
      }
    case .open(nil): break
    }
    if let cadence, !(cadence.lowerBound >= 0 && cadence.upperBound <= 300) {
      return "its cadence must be 0 to 300 a minute"
    }
    if let grade, !(-40...40).contains(grade.percent) { return "its slope must be -40% to 40%" }
    if !cues.allSatisfy({ day.contains($0.offsetSeconds) }) {
      return "a cue must come within 24 hours of its start"
    }
    return target?.fault
  }

  /// How long it is likely to take, for drawing and for the load.
  package func expectedSeconds(ftp: Power, sport: Sport) -> Double {
    let discipline = target?.unit == .bikeErgPace ? .bikeErg : Discipline(sport: sport)
    return expectedSeconds(ftp: ftp, on: discipline)
  }

  func expectedSeconds(ftp: Power, on discipline: Discipline) -> Double {
    var power: Power {
      Power(watts: max(target?.power(at: 0.5, ftp: ftp)?.watts ?? 0.7 * ftp.watts, 30))
    }
    switch length {
    case .time(let seconds): return seconds
    case .open(let estimate): return estimate ?? 120
    case .distance(let metres):
      return (metres / discipline.steadySpeed(at: power).metresPerSecond).rounded(.up)
    case .energy(let kilocalories):
      return (kilocalories / discipline.kilocaloriesPerSecond(at: power)).rounded(.up)
    }
  }
}
