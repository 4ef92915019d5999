import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseRoads
import WatthouseStore
import WatthouseWorkoutService

/// Weighs the workouts and routes that an athlete puts on a day, and keeps their steps to show.
struct Catalogue {
  /// The effort that is expected on a route.
  private static let routeFraction = 0.7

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

  private mutating func weigh(
    _ workout: Workout, named name: String, from source: Assignment.Source
  )
    -> Assignment
  {
    workouts[source] = workout
    let figures = WorkoutFigures(workout, for: athlete)
    guard !figures.isRampTest else { return Assignment(test: source, name: name) }
    // With no targets, the zone is that of the effort expected.
    return Assignment(
      source, name: name, zone: figures.zone ?? .endurance, load: figures.load?.load ?? 0,
      efforts: figures.efforts)
  }

  private func weigh(_ route: Route, id: Int) -> Assignment {
    let ftp = athlete.ftp() ?? Athlete.assumedFTP
    let (power, step) = (Power(watts: Self.routeFraction * ftp.watts), route.lengthMetres / 200)
    let time = (0..<200).reduce(0.0) { sum, part in
      let speed = RoadPhysics().steadySpeed(
        at: power, on: route.grade(at: (Double(part) + 0.5) * step))
      return sum + step / max(1, speed.metresPerSecond)
    }
    let seconds = Int(saturating: time / 60) * 60
    return Assignment(
      .route(id: id), name: route.name, zone: .endurance,
      load: TrainingLoad(weightedWatts: power.watts, seconds: seconds, ftp: ftp)?.load ?? 0,
      efforts: Histogram(bands: [.init(value: Int(100 * Self.routeFraction), seconds: seconds)]))
  }
}
