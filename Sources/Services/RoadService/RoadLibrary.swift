import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseStore
import WatthouseSystemCalls

/// The routes and cities that can be ridden, and what each athlete has done on them.
package struct RoadLibrary: Sendable {
  let store: Store
  let lastCity = Locked<(key: [Int], city: Task<City, any Error>)?>(nil)

  package init(_ store: Store) { self.store = store }

  /// The course for a new ride or, with the `progress` that it last gave, for a resumed one.
  package func makeCourse(
    choice: CourseChoice, athleteId: Int, ftp: Power, mass: Mass, progress: CourseProgress? = nil
  ) async throws -> any Course {
    let progress = progress ?? CourseProgress()
    switch choice {
    case .route(let id):
      let ghost = try await store.read { try $0.ghost(routeId: id, athleteId: athleteId) }
      return RouteCourse(
        route: try await route(id: id), ftp: ftp, mass: mass, ghost: ghost, progress: progress)
    case .city(let id, let seed, let jobs):
      let city = try await city(id: id)
      // The built-in town needs no database, so a failing disk does not stop a game there.
      let ridden =
        (try? await store.read { try $0.riddenEdges(cityId: id, athleteId: athleteId) }) ?? []
      return try await offload { () -> any Course in
        guard let jobs else {
          return RoamingCourse(city: city, seed: seed, ridden: ridden, progress: progress)
        }
        return CourierCourse(
          city: city, shift: Shift(city: city, seed: seed, jobs: jobs), ftp: ftp, mass: mass,
          ridden: ridden, progress: progress)
      }
    }
  }

  /// Keeps a saved ride's time, score and new streets.
  package func courseEnded(_ course: any Course, choice: CourseChoice, activityId: String)
    async throws
  {
    switch (choice, course) {
    case (.route(let id), let course as RouteCourse) where course.isFinished:
      try await store.write {
        try $0.saveEffort(seconds: course.seconds, routeId: id, activityId: activityId)
      }
    case (.city(let id, _, _), let course as any StreetCourse):
      try await store.write { try $0.saveCityRide(course, cityId: id, activityId: activityId) }
    default: break
    }
  }

  package func rename(_ kind: RoadKind, id: Int, to name: String) async throws {
    guard let name = try name.trimmed(as: "the name", limit: 200) else {
      throw Refusal.invalid("the name is empty")
    }
    try Self.requireImported(kind, id: id)
    guard try await store.write({ try $0.rename(kind, id: id, to: name) }) else {
      throw Self.missing(kind, id: id)
    }
  }

  package func delete(_ kind: RoadKind, id: Int) async throws {
    try await changing(kind, id: id) { try await store.write { try $0.delete(kind, id: id) } }
    lastCity.withLock { $0 = nil }
  }

  /// Makes a change that a ride could not bear. `edit` returns whether the road was there.
  func changing(_ kind: RoadKind, id: Int, _ edit: () async throws -> Bool) async throws {
    try Self.requireImported(kind, id: id)
    let subject: Hold.Subject = kind == .route ? .route(id) : .city(id)
    let refusal = "this \(kind) is being ridden: end the ride first"
    try await store.unlessHeld(subject, refusal: refusal) {
      guard try await edit() else { throw Self.missing(kind, id: id) }
    }
  }

  private static func requireImported(_ kind: RoadKind, id: Int) throws(Refusal) {
    if kind == .city, id == CourseChoice.townId {
      throw .conflict("the built-in town can't be changed")
    }
    if kind == .route, BuiltInRoute(rawValue: id) != nil {
      throw .conflict("a built-in route can't be changed")
    }
  }

  static func missing(_ kind: RoadKind, id: Int) -> Refusal {
    .notFound("there is no \(kind) \(id): it may have been deleted")
  }

  static func damaged(_ kind: RoadKind, id: Int) -> Refusal {
    .conflict("\(kind) \(id) is damaged: delete it, and add its file again")
  }
}
