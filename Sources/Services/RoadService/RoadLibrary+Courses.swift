import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseStore
import WatthouseSystemCalls

extension RoadLibrary {
  /// The course for a new ride or, with the `progress` that it last gave, for a resumed one.
  package func makeCourse(
    choice: CourseChoice, athleteId: Int, setup: RideSetup, progress: CourseProgress? = nil
  ) async throws -> any Course {
    let progress = progress ?? CourseProgress()
    // The built-in town needs no database, so a failing disk does not stop a game there.
    let look = try? await store.read { try $0.purse(athleteId: athleteId).look }
    let race = choice.race(hasWorkout: setup.workout != nil)
    let entrant = Entrant(race: race, look: look ?? Look())
    switch choice {
    case .route(let id):
      let ghost = try await store.read { try $0.ghost(routeId: id, athleteId: athleteId) }
      return RouteCourse(
        route: try await route(id: id), ftp: setup.ftp, mass: setup.mass, ghost: ghost,
        entrant: entrant, progress: progress)
    case .city(let id, let seed, let jobs, let options):
      let city = try await city(id: id, withHills: !options.isFlat)
      let ridden =
        (try? await store.read { try $0.riddenEdges(cityId: id, athleteId: athleteId) }) ?? []
      guard let jobs else {
        return try await offload {
          RoamingCourse(
            city: city, seed: seed, options: options, ridden: ridden, entrant: entrant,
            progress: progress)
        }
      }
      let ghost = try? await store.read { try $0.ghost(race: race, in: city, athleteId: athleteId) }
      return try await offload {
        try CourierCourse(
          city: city, seed: seed, jobs: jobs, options: options, workout: setup.workout,
          ftp: setup.ftp,
          mass: setup.mass, ridden: ridden, entrant: entrant, ghost: ghost, progress: progress)
      }
    }
  }

  /// Keeps a saved ride's time, score and new streets, and pays for it.
  package func courseEnded(_ course: any Course, choice: CourseChoice, activityId: String)
    async throws
  {
    if let id = choice.routeId, let course = course as? RouteCourse, course.isFinished {
      try await store.write {
        try $0.saveEffort(seconds: course.seconds, routeId: id, activityId: activityId)
      }
    }
    guard let id = choice.cityId, let course = course as? any StreetCourse else { return }
    let (record, ridden) = try await store.read {
      let record = try $0.record(id: activityId)
      return (record, try $0.riddenEdges(cityId: id, athleteId: record.athleteId))
    }
    let districts = record.counts ? try await offload { course.districtRewards(after: ridden) } : []
    let shift = (course as? CourierCourse)?.record
    let daily = DailyShift(CalendarDay(local: record.listedAt))
    try await store.write { records in
      try records.saveCityRide(course, choice: choice, activityId: activityId)
      // A replay would pay for its ride twice.
      guard record.origin != .replay, shift != nil || !districts.isEmpty else { return }
      let isDaily =
        try shift?.isScored == true && choice.seed == daily.seed && choice.jobs == DailyShift.jobs
        && !records.hasFinished(daily, athleteId: record.athleteId)
      try records.pay(
        record, score: shift?.earnings.score ?? 0,
        bonuses: (shift?.bonuses ?? []) + (isDaily ? [DailyShift.bonus] : []) + districts,
        daily: isDaily ? daily : nil)
    }
  }

  /// How a ride went on its route or in its city.
  package func result(activityId: String) async throws -> CourseResult {
    var result = try await store.read { try $0.courseResult(activityId: activityId) }
    guard let id = result.cityId, let city = try? await keptCity(id: id) else { return result }
    result.track = try await store.read { city.line(of: try $0.activity(id: activityId).samples) }
    return result
  }
}
