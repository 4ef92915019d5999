import WatthouseBasics
import WatthouseSQLite
import WatthouseStore

extension RoadLibrary {
  /// How an activity went on its route or in its city, which is empty if it left no record.
  func result(activityId: String) async throws -> JSON {
    try await store.read { database in
      let record = try database.record(id: activityId)
      let result =
        try Self.routeResult(record, in: database) ?? Self.cityResult(record, in: database)
      return result?.merging(["counts": record.origin.counts]) ?? [:]
    }
  }

  private static func routeResult(_ record: ActivityRecord, in database: Database) throws -> JSON? {
    try database.row(
      """
      SELECT route_id, seconds, (SELECT min(seconds) FROM route_effort \(ridden(by: record.athleteId))
        WHERE route_id = own.route_id AND listed_at < \(record.listedAt))
      FROM route_effort AS own WHERE activity_id = \(record.id)
      """
    ) { row -> JSON in
      let best: Double? = try row[2]
      return [
        "kind": "route", "route_id": try row[0] as Int,
        "time_s": (try row[1] as Double).rounded(places: 1),
        "earlier_best_s": best?.rounded(places: 1),
      ]
    }
  }

  private static func cityResult(_ record: ActivityRecord, in database: Database) throws -> JSON? {
    try database.row(
      """
      SELECT city_id, new_m, seed, jobs, on_time, score,
        (SELECT count(*) + 1 FROM city_ride \(counted)
          WHERE city_id = own.city_id AND jobs = own.jobs AND score > own.score)
      FROM city_ride AS own WHERE activity_id = \(record.id)
      """
    ) { row -> JSON in
      let score: Int? = try row[5]
      let place: Int = try row[6]
      return [
        "kind": score == nil ? "roam" : "courier", "city_id": try row[0] as Int,
        "new_m": (try row[1] as Double).rounded(), "seed": try row[2] as Int?,
        "jobs": try row[3] as Int?,
        "on_time": try row[4] as Int?, "score": score,
        "place": score != nil && record.counts ? place : nil,
      ]
    }
  }
}
