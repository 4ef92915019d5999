import Training

/// All that the coach remembers of the days before one, whether they were lived or are expected.
struct TrainingState: Hashable, Sendable {
  struct Day: Hashable {
    var load = 0.0
    var seconds = 0
    var isHard = false
    var fitness = 0.0
  }

  /// After so many days without training, an athlete starts gently again.
  static let breakDays = 14

  /// The day whose morning this is.
  private(set) var day: CalendarDay
  private(set) var fitness = Fitness()
  var levels = Levels()
  private(set) var lastTrained: CalendarDay?
  private(set) var lastHard: CalendarDay?
  private(set) var lastTest: CalendarDay?
  /// The first day of training, or the first after a break.
  private(set) var restart: CalendarDay?
  /// The last day of an illness, and how long it was.
  private(set) var lastIll: CalendarDay?
  private(set) var illDays = 0
  /// When each of the coach's patterns and workouts was last done, by key and by name.
  private(set) var lastUsed: [String: CalendarDay] = [:]
  /// What has been done so far on `day`.
  private(set) var current = Day()
  private var past: [Day] = []

  init(day: CalendarDay) { self.day = day }

  /// Days before the first are empty.
  subscript(earlier: CalendarDay) -> Day {
    let index = past.count - earlier.distance(to: day)
    return index == past.count ? current : past.indices.contains(index) ? past[index] : Day()
  }

  func days(from first: CalendarDay, count: Int) -> [Day] {
    (0..<max(0, count)).map { self[first.advanced(by: $0)] }
  }

  func load(from first: CalendarDay, count: Int = 7) -> Double {
    days(from: first, count: count).reduce(0) { $0 + $1.load }
  }

  /// A day is judged by its morning's form, which is no longer the athlete's once it has a load.
  var formWords: String {
    "\(current.load > 0 ? "This morning your form was" : "Your form is") \(Words.signed(fitness.form))"
  }

  /// The whole days without training before this one, or `nil` if there never was any.
  var daysOff: Int? { lastTrained.map { max(0, $0.distance(to: day) - 1) } }

  @discardableResult
  mutating func add(_ session: Session) -> Levels.Move? {
    guard session.isTraining else {
      current.load += session.load
      return nil
    }
    if session.isTest { lastTest = day }
    add(session.load, session.seconds, isHard: session.isHard, session.workout.flatMap(Rung.named))
    return levels.take(session)
  }

  /// Expects that it is done as set, and feels hard but no more.
  mutating func add(_ assignment: Assignment) {
    let rung = assignment.recipe?.rung
    if assignment.zone == .test { lastTest = day }
    add(assignment.load, assignment.seconds, isHard: assignment.isHard, rung)
    if let rung { levels.take(WorkoutResult(rung: rung, heldShare: 1, feel: nil), on: day) }
  }

  private mutating func add(_ load: Double, _ seconds: Int, isHard: Bool, _ rung: Rung?) {
    if daysOff ?? .max >= Self.breakDays { restart = day }
    current.load += load
    current.seconds += seconds
    lastTrained = day
    if isHard { (current.isHard, lastHard) = (true, day) }
    if let rung { (lastUsed[rung.pattern.key], lastUsed[rung.name]) = (day, day) }
  }

  mutating func endDay(wasIll: Bool) {
    if wasIll {
      illDays = lastIll == day.advanced(by: -1) ? illDays + 1 : 1
      lastIll = day
    }
    fitness.add(dayWithLoad: current.load)
    current.fitness = fitness.fitness
    past.append(current)
    levels.end(day, daysOff: daysOff ?? 0, fitness: fitness.fitness)
    (current, day) = (Day(), day.advanced(by: 1))
  }
}

extension Fitness {
  /// What is left after a day with this load, and then so many days of rest.
  func after(load: Double, thenResting days: Int = 0) -> Fitness {
    var later = self
    later.add(dayWithLoad: load)
    for _ in 0..<days { later.add(dayWithLoad: 0) }
    return later
  }

  /// The day's load that brings a figure to a value. Fitness and form are both linear in it.
  func load(bringing figure: (Fitness) -> Double, to value: Double, thenResting days: Int = 0)
    -> Double
  {
    let atRest = figure(after(load: 0, thenResting: days))
    return (value - atRest) / (figure(after(load: 1, thenResting: days)) - atRest)
  }
}
