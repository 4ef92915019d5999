import WatthouseRouting
import WatthouseStore

extension Request {
  /// The athlete that the query's `athlete_id` names, or else the default one.
  func athlete(in store: Store) async throws -> Athlete {
    let id = try integer("athlete_id")
    return try await store.read { try $0.athlete(id: id) }
  }
}
