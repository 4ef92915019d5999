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
