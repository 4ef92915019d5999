import RideStore
@_exported import Roads
import SystemCalls
import WebAPI

/// The routes and cities that can be ridden, and what each athlete has done on them.
package struct RoadLibrary: Sendable {
  let store: Store

  package init(_ store: Store) { self.store = store }

  /// The choice of course that rides a stored route.
  package static func choice(routeId: Int) -> JSON { ["kind": "route", "route_id": routeId] }

  /// What must not be deleted while this choice is ridden.
  package func subject(of choice: JSON) -> Hold.Subject? {
    switch try? CourseChoice(choice) {
    case .route(let id): .route(id)
    case .city(let id, _, _): .city(id)
    case nil: nil
    }
  }

  /// The course for a new ride or, with the `progress` that it last gave, for a resumed one.
  package func makeCourse(
    choice: JSON, athleteId: Int, ftp: Power, mass: Mass, progress: JSON? = nil
  ) async throws -> any Course {
    let progress = progress ?? .null
    switch try CourseChoice(choice) {
    case .route(let id):
      let ghost = try await ghost(routeId: id, athleteId: athleteId)
      return RouteCourse(
        route: try await route(id: id), ftp: ftp, mass: mass, ghost: ghost, progress: progress)
    case .city(let id, let seed, let jobs):
      let city = try await city(id: id)
      // The built-in town needs no database, so a failing disk does not stop a game there.
      let ridden = (try? await riddenEdges(cityId: id, athleteId: athleteId)) ?? []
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

  /// Keeps a saved ride's time, score and new streets. They belong to the activity, and so they
  /// follow it to another athlete, and go when it is deleted. A demo ride's are kept for its
  /// own summary: the queries for records go by the activity's origin.
  package func courseEnded(
    _ course: any Course, choice: JSON, activityId: String
  ) async throws {
    switch (try CourseChoice(choice), course) {
    case (.route(let id), let course as RouteCourse) where course.isFinished:
      try await store.write {
        try $0.run(
          """
          INSERT OR REPLACE INTO route_effort
          SELECT activity.id, route.id, \(course.seconds) FROM activity, route
          WHERE activity.id = \(activityId) AND route.id = \(id)
          """)
      }
    case (.city(let id, _, _), let course as any StreetCourse):
      let game = course.isFinished ? course as? CourierCourse : nil
      try await store.write {
        try $0.run(
          """
          INSERT OR REPLACE INTO city_ride
          SELECT id, \(id), \(course.newEdges.text), \(course.newMetres), \(game?.shift.seed),
            \(game?.shift.jobs), \(game?.earnings.onTime), \(game?.earnings.score)
          FROM activity WHERE id = \(activityId)
          """)
      }
    default: break
    }
  }

  /// What can be renamed and deleted. Each is the name of its table.
  enum Kind: String { case route, city }

  func rename(_ kind: Kind, id: Int, to name: String) async throws {
    let name = try APIError.blamingRequest { try name.trimmed(as: "the name", limit: 200) }
    guard let name else { throw APIError.badRequest("the name is empty") }
    try await change(
      kind, id: id, "UPDATE \(identifier: kind.rawValue) SET name = \(name) WHERE id = \(id)")
  }

  func delete(_ kind: Kind, id: Int) async throws {
    let subject: Hold.Subject = kind == .route ? .route(id) : .city(id)
    let refusal = "this \(kind) is being ridden: end the ride first"
    try await store.unlessHeld(subject, refusal: refusal) {
      try await change(kind, id: id, "DELETE FROM \(identifier: kind.rawValue) WHERE id = \(id)")
      if kind == .city {
        try await store.write { try $0.run("DELETE FROM city_ride WHERE city_id = \(id)") }
      }
    }
  }

  private func change(_ kind: Kind, id: Int, _ statement: SQL) async throws {
    if kind == .city, id == Self.townId {
      throw APIError.conflict("the built-in town can't be changed")
    }
    guard try await store.write({ try $0.run(statement) }) > 0 else {
      throw Self.missing(kind, id: id)
    }
  }

  static func missing(_ kind: Kind, id: Int) -> APIError {
    .notFound("there is no \(kind) \(id): it may have been deleted")
  }

  static func damaged(_ kind: Kind, id: Int) -> APIError {
    .conflict("\(kind) \(id) is damaged: delete it, and add its file again")
  }

  /// Joins the activities that can hold a record.
  static let counted: SQL =
    "JOIN activity ON activity.id = activity_id AND deleted_at IS NULL AND origin IN ('real', 'imported')"

  static func ridden(by athleteId: Int) -> SQL {
    "\(counted) AND athlete_id = \(athleteId)"
  }
}

extension [UInt8] {
  /// FNV-1a, to tell what has been added before.
  var fingerprint: Int {
    Int(
      truncatingIfNeeded: reduce(0xCBF2_9CE4_8422_2325 as UInt64) {
        ($0 ^ UInt64($1)) &* 0x100_0000_01B3
      })
  }
}
