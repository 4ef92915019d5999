import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseSQLite

/// How an activity went on its route or in its city. It is empty if the activity left no record.
package struct CourseResult: JSONObject {
  var kind: CourseChoice.Kind?
  var routeId: Int?
  var seconds: Double?
  var earlierBestSeconds: Double?
  var cityId: Int?
  var newMetres: Double?
  var seed: Int?
  var jobs: Int?
  var onTime: Int?
  var score: Int?
  var place: Int?
  var counts: Bool?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "With the ids, `seed` and `jobs`, it starts the same course", \.kind)
    fields.add("route_id", "The route", \.routeId)
    fields.add("time_s", "The time to the route's end") { $0.seconds?.rounded(places: 1) }
    fields.add("earlier_best_s", "The athlete's best time before this ride") {
      $0.earlierBestSeconds?.rounded(places: 1)
    }
    fields.add("city_id", "The city", \.cityId)
    fields.add("new_m", "The streets that it was the first to take") { $0.newMetres?.rounded() }
    fields.add("seed", "What picked a finished shift's jobs", \.seed)
    fields.add("jobs", "Its length", \.jobs)
    fields.add("on_time", "Its deliveries on time", \.onTime)
    fields.add("score", "Its coins", \.score)
    fields.add("place", "Its rank among the city's shifts of that length", \.place)
    fields.add("counts", "False for a ride on demo or replay devices", \.counts)
  }
}

/// A finished shift on a city's scoreboard.
package struct ShiftScore: JSONObject {
  let score: Int
  let athlete: String
  let seed: Int
  let jobs: Int
  let onTime: Int
  let activityId: String
  let start: Int
  let isFlat: Bool

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("score", "Its coins", \.score)
    fields.add("athlete", "The courier's name", \.athlete)
    fields.add("seed", "What picked the jobs", \.seed)
    fields.add("jobs", "Its length", \.jobs)
    fields.add("on_time", "Its deliveries on time", \.onTime)
    fields.add("flat", "Whether it was ridden without hills", \.isFlat)
    fields.add("activity_id", "The ride", \.activityId)
    fields.add("start", "When it began, in UTC") { CalendarDay.timestamp(unixTime: $0.start) }
  }
}

/// Results belong to their activity, so they follow it to another athlete, and go when it is
/// deleted. A demo ride's are kept for its own summary, and hold no record.
extension Database {
  package func saveEffort(seconds: Double, routeId: Int, activityId: String) throws {
    try run(
      """
      INSERT OR REPLACE INTO route_effort
      SELECT activity.id, route.id, \(seconds) FROM activity, route
      WHERE activity.id = \(activityId) AND route.id = \(routeId)
      """)
  }

  package func saveCityRide(_ course: any StreetCourse, cityId: Int, activityId: String) throws {
    let game = course.isFinished ? course as? CourierCourse : nil
    try run(
      """
      INSERT OR REPLACE INTO city_ride
      SELECT id, \(cityId), \(course.newEdges.text), \(course.newMetres), \(game?.shift.seed),
        \(game?.shift.jobs), \(game?.earnings.onTime), \(game?.earnings.score)
      FROM activity WHERE id = \(activityId)
      """)
    try run(
      """
      INSERT INTO shift SELECT activity_id, \(course.altitudeMetres == nil) FROM city_ride
      WHERE activity_id = \(activityId) AND score IS NOT NULL
      """)
  }

  package func courseResult(activityId: String) throws -> CourseResult {
    let record = try record(id: activityId)
    var result = try routeResult(record) ?? cityResult(record)
    result?.counts = record.origin.counts
    return result ?? CourseResult()
  }

  /// The best finished shifts of everyone.
  package func scores(cityId: Int, seed: Int?, jobs: Int?) throws -> [ShiftScore] {
    try rows(
      """
      SELECT score, athlete.name, seed, jobs, on_time, activity_id, listed_at, coalesce(is_flat, 1) AS flat
      FROM city_ride LEFT JOIN shift USING (activity_id)
      \(SQL.joinRecordHolders)
      JOIN athlete ON athlete.id = athlete_id
      WHERE city_id = \(cityId) AND seed = coalesce(\(seed), seed) AND jobs = coalesce(\(jobs), jobs)
      ORDER BY flat, score DESC, listed_at LIMIT 20
      """
    ) {
      try ShiftScore(
        score: $0[0], athlete: $0[1], seed: $0[2], jobs: $0[3], onTime: $0[4], activityId: $0[5],
        start: $0[6], isFlat: $0[7])
    }
  }

  private func routeResult(_ record: ActivityRecord) throws -> CourseResult? {
    try row(
      """
      SELECT route_id, seconds,
        (SELECT min(seconds) FROM route_effort \(SQL.joinRides(of: record.athleteId))
          WHERE route_id = own.route_id AND listed_at < \(record.listedAt))
      FROM route_effort AS own WHERE activity_id = \(record.id)
      """
    ) { try CourseResult(kind: .route, routeId: $0[0], seconds: $0[1], earlierBestSeconds: $0[2]) }
  }

  private func cityResult(_ record: ActivityRecord) throws -> CourseResult? {
    try row(
      """
      SELECT city_id, new_m, seed, jobs, on_time, score,
        (SELECT count(*) + 1 FROM city_ride \(SQL.joinRecordHolders)
          WHERE city_id = own.city_id AND jobs = own.jobs AND score > own.score)
      FROM city_ride AS own WHERE activity_id = \(record.id)
      """
    ) { row in
      let score: Int? = try row[5]
      let place: Int = try row[6]
      return try CourseResult(
        kind: score == nil ? .roam : .courier, cityId: row[0], newMetres: row[1], seed: row[2],
        jobs: row[3], onTime: row[4], score: score,
        place: score != nil && record.counts ? place : nil)
    }
  }
}
