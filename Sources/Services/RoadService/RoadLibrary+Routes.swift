import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseStore
import WatthouseSystemCalls

extension RoadLibrary {
  /// The largest route takes 50 MB to work out, so requests for details take turns.
  private static let detailsLock = Locked(())

  /// Adds a route, unless one with the same points is there already.
  package func add(_ track: Track) async throws -> (id: Int, isNew: Bool) {
    // Some planners name a track after its file.
    let isFileName = [".gpx", ".tcx", ".fit"].contains {
      track.name.dropFirst().lowercased().hasSuffix($0)
    }
    let name = String(track.name.dropLast(isFileName ? 4 : 0).unicodeScalars.prefix(200))
    let route = try await offload {
      try Refusal.blamingInput { try StoredRoute(track, name: name) }
    }
    return try await store.write { try $0.add(route) }
  }

  func route(id: Int) async throws -> Route {
    let stored = try await storedRoute(id: id)
    return try await offload { try Self.route(from: stored, id: id) }
  }

  private func storedRoute(id: Int) async throws -> StoredRoute {
    guard let stored = try await store.read({ try $0.storedRoute(id: id) }) else {
      throw Self.missing(.route, id: id)
    }
    return stored
  }

  private static func route(from stored: StoredRoute, id: Int) throws -> Route {
    do { return try stored.route() } catch { throw damaged(.route, id: id) }
  }

  /// Each route's summary, a sketch of it, and the athlete's best time, newest first.
  package func routeListings(athleteId: Int?, only id: Int? = nil) async throws -> [RouteListing] {
    try await store.read { try $0.routeListings(athleteId: $0.athlete(id: athleteId).id, only: id) }
  }

  package func routeListing(id: Int, athleteId: Int?) async throws -> RouteListing {
    let listing = try await routeListings(athleteId: athleteId, only: id).first
    guard let listing else { throw Self.missing(.route, id: id) }
    return listing
  }

  /// A route's listing, with a drawing that is fine enough to ride.
  package func routeDetails(id: Int, athleteId: Int?) async throws -> RouteListing {
    let stored = try await storedRoute(id: id)
    var listing = try await routeListing(id: id, athleteId: athleteId)
    listing.drawing = try await offload {
      try Self.detailsLock.withLock { _ in
        try Self.route(from: stored, id: id).drawing(mostSteps: 20_000)
      }
    }
    return listing
  }
}
