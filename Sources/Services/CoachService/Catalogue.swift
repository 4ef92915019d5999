import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseRoads
import WatthouseStore
import WatthouseWorkoutService

/// Weighs the workouts and routes that an athlete puts on a day, and keeps their steps to show.
struct Catalogue {
  /// A step as it is drawn, in shares of threshold.
  struct Block: JSONObject {
    static let schemaName = "CoachBlock"
    let seconds: Double
    let fractions: (start: Double, end: Double)?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("duration_s", "Its length, actual or expected", \.seconds)
      fields.add("start_fraction", "The share of threshold at its start") {
        $0.fractions?.start.rounded(places: 2)
      }
      fields.add("end_fraction", "The share at its end") { $0.fractions?.end.rounded(places: 2) }
    }
  }

  /// The effort that is expected where there is no target, and on a route.
  private static let freeFraction = 0.7

  let athlete: Athlete
  let gauge: Gauge
  private var workouts: [Assignment.Source: Workout] = [:]

  init(athlete: Athlete, gauge: Gauge) { (self.athlete, self.gauge) = (athlete, gauge) }

  func workout(of assignment: Assignment) -> Workout? {
    switch assignment.source {
    case .coach(let recipe): recipe.workout
    case .library(let id): workouts[assignment.source] ?? WorkoutLibrary.provided(id: id)?.workout
    case .route, .scheduled: workouts[assignment.source]
    }
  }

  /// The athlete's own come before those of intervals.icu. One that was deleted since is left out.
  mutating func choices(on days: ClosedRange<CalendarDay>, in database: Records) throws
    -> [CalendarDay: DayChoice]
  {
    var choices: [CalendarDay: DayChoice] = [:]
    for planned in try database.scheduledWorkouts(athleteId: athlete.id, days: days)
    where choices[planned.day] == nil {
      guard let workout = planned.workout, [.cycling, .rowing].contains(planned.sport) else {
        continue
      }
      let assignment = weigh(
        workout, named: planned.name, from: .scheduled(eventId: planned.eventId))
      choices[planned.day] = DayChoice(.scheduled, assignment, madeOn: planned.day)
    }
    for stored in try database.dayChoices(athleteId: athlete.id, days: days) {
      let assignment = try assignment(
        workoutId: stored.workoutId, routeId: stored.routeId, in: database)
      guard let kind = DayChoice.Kind(rawValue: stored.kind), kind != .pinned || assignment != nil
      else { continue }
      choices[stored.day] = DayChoice(
        kind, assignment, madeOn: stored.madeOn, movedFrom: stored.movedFrom)
    }
    return choices
  }

  /// `nil` if there is no such workout or route.
  mutating func assignment(workoutId: String?, routeId: Int?, in database: Records) throws
    -> Assignment?
  {
    if let routeId {
      return try database.storedRoute(id: routeId).map { try weigh($0.route(), id: routeId) }
    }
    guard let workoutId else { return nil }
    if let recipe = Recipe(id: workoutId) {
      // It follows the athlete's FTP, as the days around it do.
      return Assignment(Recipe(recipe.rung, minutes: recipe.minutes, gauge: gauge) ?? recipe)
    }
    return try WorkoutLibrary.workout(id: workoutId, in: database).map {
      weigh($0, named: $0.name, from: .library(id: workoutId))
    }
  }

  func blocks(of workout: Workout) -> [Block] {
    let isOwnSport = gauge.kind != .heartRate && workout.sport == gauge.kind.sport
    let ftp =
      isOwnSport
      ? Power(watts: Double(gauge.threshold))
      : athlete.ftp(for: workout.sport) ?? Athlete.assumedFTP
    let threshold = athlete.heartRateModel(for: workout.sport, on: .today).thresholdBpm
    func fraction(of target: Workout.Target, at share: Double) -> Double {
      if let power = target.power(at: share, ftp: ftp) { return power.watts / ftp.watts }
      let maximum = threshold / HeartRateModel.thresholdShare
      let scale =
        target.unit == .beatsPerMinute ? 1 : target.unit == .maximumHeartRate ? maximum : threshold
      return Gauge(.heartRate, threshold: threshold).percent(of: scale * target.value(at: share))
        / 100
    }
    return workout.steps.map { step in
      Block(
        seconds: step.expectedSeconds(ftp: ftp, sport: workout.sport),
        fractions: step.target.map { (fraction(of: $0, at: 0), fraction(of: $0, at: 1)) })
    }
  }

  private mutating func weigh(
    _ workout: Workout, named name: String, from source: Assignment.Source
  )
    -> Assignment
  {
    workouts[source] = workout
    let planned = PlannedWorkout(workout, ftp: Athlete.assumedFTP)
    if planned.test == .ramp { return Assignment(test: source, name: name) }
    if planned.test != nil {
      return Assignment(
        test: source, name: name, minutes: Int(workout.seconds / 60),
        load: 30 + workout.seconds / 120)
    }
    var percents: [Double] = []
    for (block, step) in zip(blocks(of: workout), workout.steps) {
      let free = step.role == .rest ? 0 : Self.freeFraction
      let (start, end) = block.fractions ?? (free, free)
      let seconds = min(
        Int(saturating: block.seconds), Int(Workout.maximumSeconds) - percents.count)
      percents += (0..<seconds).map { 100 * (start + (end - start) * Double($0) / Double(seconds)) }
    }
    let load = TrainingLoad(
      weightedWatts: Series(values: percents).weightedMean, seconds: percents.count,
      ftp: Power(watts: 100))
    // It is the zone that the library shows, and with no targets that of the effort expected.
    let zone = WorkoutFigures(workout, for: athlete).zone ?? .endurance
    return Assignment(
      source, name: name, zone: zone, load: load?.load ?? 0, efforts: Histogram(percents))
  }

  private func weigh(_ route: Route, id: Int) -> Assignment {
    let ftp = athlete.ftp() ?? Athlete.assumedFTP
    let (power, step) = (Power(watts: Self.freeFraction * ftp.watts), route.lengthMetres / 200)
    let time = (0..<200).reduce(0.0) { sum, part in
      let speed = RoadPhysics().steadySpeed(
        at: power, on: route.grade(at: (Double(part) + 0.5) * step))
      return sum + step / max(1, speed.metresPerSecond)
    }
    let seconds = Int(saturating: time / 60) * 60
    return Assignment(
      .route(id: id), name: route.name, zone: .endurance,
      load: TrainingLoad(weightedWatts: power.watts, seconds: seconds, ftp: ftp)?.load ?? 0,
      efforts: Histogram(bands: [.init(value: Int(100 * Self.freeFraction), seconds: seconds)]))
  }
}
