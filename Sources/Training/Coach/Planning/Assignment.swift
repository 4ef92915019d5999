import Training

/// Something to do on a day.
package struct Assignment: Hashable, Sendable {
  package enum Source: Hashable, Sendable {
    case coach(Recipe)
    case library(id: String)
    case route(id: Int)
    /// A workout on the athlete's calendar at intervals.icu.
    case scheduled(eventId: Int)
  }

  package let source: Source
  package let name: String
  package let seconds: Int
  package let load: Double
  package let zone: TrainingZone
  package let isHard: Bool

  package var recipe: Recipe? { if case .coach(let recipe) = source { recipe } else { nil } }

  package init(_ recipe: Recipe) {
    (source, name, seconds) = (.coach(recipe), recipe.rung.name, 60 * recipe.minutes)
    (load, zone) = (recipe.pieces.load(by: recipe.gauge), recipe.rung.zone)
    isHard = TrainingZone.hard.contains(zone)
  }

  /// - Parameter efforts: The time at each effort, in percent of threshold.
  package init(
    _ source: Source, name: String, zone: TrainingZone, load: Double, efforts: Histogram
  ) {
    (self.source, self.name, self.load, seconds) = (source, name, load, efforts.seconds)
    (self.zone, isHard) = (zone, efforts.isHard)
  }

  /// A test ends when the athlete gives up, so its length and its load are the usual ones.
  package init(test source: Source, name: String, minutes: Int = 25, load: Double = 35) {
    (self.source, self.name, self.load, seconds) = (source, name, load, 60 * minutes)
    (zone, isHard) = (.test, true)
  }

  /// The library's id for ``Training/Workout/rowingTest``.
  package static let rowingTestId = "coach.rowing-test"

  static func test(for kind: Gauge.Kind) -> Self {
    kind == .pace
      ? Self(test: .library(id: rowingTestId), name: Workout.rowingTest.name, minutes: 30, load: 46)
      : Self(test: .library(id: "ramp-test"), name: "Ramp test")
  }
}

/// What the coach says about a day.
package struct Advice: Hashable, Sendable {
  package let day: CalendarDay
  /// `nil` for rest, for the event, and once the day's training is done.
  package internal(set) var assignment: Assignment?
  package internal(set) var reason: String
  package internal(set) var isEvent = false
  package internal(set) var isDone = false
  /// Whether a limit on load made it shorter or easier than the time allows.
  package internal(set) var isLimited = false
  package internal(set) var choice: DayChoice.Kind?
  /// Which rule the athlete's own choice breaks.
  package internal(set) var warning: String?
  package internal(set) var phase: Phase?
  /// What is expected at the day's end, or on the morning of the event.
  package internal(set) var fitness = Fitness()

  init(_ day: CalendarDay, _ assignment: Assignment? = nil, _ reason: String) {
    (self.day, self.assignment, self.reason) = (day, assignment, reason)
  }
}

/// How the athlete wants today's answer changed.
package struct Wish: Hashable, Sendable {
  package static let shifts = -2...2

  /// The time that there is.
  package var minutes: Int?
  /// Steps easier, below 0, or harder.
  package var shift = 0
  /// How many times they have asked for something else.
  package var alternative = 0

  package init(minutes: Int? = nil, shift: Int = 0, alternative: Int = 0) {
    (self.minutes, self.shift, self.alternative) = (minutes, shift, alternative)
  }

  var isMade: Bool { self != Wish() }
}
