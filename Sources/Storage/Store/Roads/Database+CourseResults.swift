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
  package internal(set) var cityId: Int?
  var newMetres: Double?
  var seed: Int?
  var jobs: Int?
  var onTime: Int?
  var score: Int?
  var place: Int?
  var counts: Bool?
  var isFlat: Bool?
  var choice: CourseChoice?
  var shift: ShiftRecord?
  var payslip: Payslip?
  package var track: [Point]?

  private var nextChoice: CourseChoice? {
    guard case .city(let id, let seed, let jobs, let options) = choice else { return nil }
    return .city(
      id: id, seed: (seed + 1) % CourseChoice.seeds.upperBound, jobs: jobs, options: options)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "With the ids, `seed` and `jobs`, it starts the same course", \.kind)
    fields.add("route_id", "The route", \.routeId)
    fields.add("time_s", "The time to the route's end") { $0.seconds?.rounded(places: 1) }
    fields.add("earlier_best_s", "The athlete's best time before this ride") {
      $0.earlierBestSeconds?.rounded(places: 1)
    }
    fields.add("city_id", "The city", \.cityId)
    fields.add("new_m", "The streets that it was the first to take") { $0.newMetres?.rounded() }
    fields.add("seed", "What picked a shift's jobs", \.seed)
    fields.add("jobs", "Its length", \.jobs)
    fields.add("on_time", "Its deliveries on time", \.onTime)
    fields.add("score", "The coins of its jobs", \.score)
    fields.add("place", "Its rank among the city's shifts of that length", \.place)
    fields.add("counts", "False for a ride on demo or replay devices", \.counts)
    fields.add("complete", "False for a shift that was ended early", \.shift?.isComplete)
    fields.add("workout", "Whether its jobs were a workout's efforts", \.shift?.isWorkout)
    fields.add("difficulty", "Of the shift's deadlines", \.choice?.options?.difficulty)
    fields.add("flat", "Whether the shift was ridden without hills", \.isFlat)
    fields.add("stars", "Of its deliveries on time", \.shift?.earnings.stars)
    fields.add("medal", "What those won", \.shift?.medal)
    fields.add("deliveries", "Its first 40 jobs", \.shift?.deliveries)
    fields.add("track_m", "The line ridden in a city, in up to 500 points", \.track)
    fields.add("again", "The `course` that starts the same shift", \.choice)
    fields.add("next", "The `course` that starts the next one", \.nextChoice)
    fields.includeIfPresent(\.payslip)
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
  let medal: Medal?
  let choice: CourseChoice?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("score", "Its coins", \.score)
    fields.add("athlete", "The courier's name", \.athlete)
    fields.add("seed", "What picked the jobs", \.seed)
    fields.add("jobs", "Its length", \.jobs)
    fields.add("on_time", "Its deliveries on time", \.onTime)
    fields.add("flat", "Whether it was ridden without hills", \.isFlat)
    fields.add("medal", "What its stars won", \.medal)
    fields.add(
      "course", "What starts the same shift. The first release's scores have none", \.choice)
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

  package func saveCityRide(_ course: any StreetCourse, choice: CourseChoice, activityId: String)
    throws
  {
    let shift = (course as? CourierCourse)?.record
    let scored = shift?.isScored == true ? shift : nil
    try run(
      """
      INSERT OR REPLACE INTO city_ride
      SELECT id, \(choice.cityId), \(course.newEdges.text), \(course.newMetres),
        \(scored == nil ? nil : choice.seed), \(scored?.jobs), \(scored?.earnings.onTime),
        \(scored?.earnings.score)
      FROM activity WHERE id = \(activityId)
      """)
    guard let shift else { return }
    try run(
      """
      INSERT OR REPLACE INTO shift
      SELECT activity_id, \(course.altitudeMetres == nil), \(choice.race(hasWorkout: shift.isWorkout)),
        \(shift.medal?.rawValue), \(choice.json.text), \(try JSON.encode(shift))
      FROM city_ride WHERE activity_id = \(activityId)
      """)
  }

  /// The athlete's best ride of a whole shift, on the same hills.
  package func ghost(race: String, in city: City, athleteId: Int) throws -> ShiftGhost? {
    let best: (id: String, record: String)? = try row(
      """
      SELECT activity_id, record FROM city_ride JOIN shift USING (activity_id)
      \(SQL.joinRides(of: athleteId))
      WHERE race = \(race) AND is_flat = \(city.hills == nil) AND score IS NOT NULL
      ORDER BY score DESC LIMIT 1
      """
    ) { try ($0[0], $0[1]) }
    guard let best else { return nil }
    let record = try JSON.decode(ShiftRecord.self, from: best.record.utf8)
    return ShiftGhost(try activity(id: best.id).samples, record: record, in: city)
  }

  package func courseResult(activityId: String) throws -> CourseResult {
    let record = try record(id: activityId)
    var result = try routeResult(record) ?? cityResult(record)
    result?.counts = record.origin.counts
    result?.payslip = try payslip(activityId: activityId)
    return result ?? CourseResult()
  }

  /// The best finished shifts of everyone: those on hills, and then those on the flat.
  package func scores(cityId: Int, seed: Int?, jobs: Int?) throws -> [ShiftScore] {
    try [false, true].flatMap { isFlat in
      try rows(
        """
        SELECT score, athlete.name, seed, jobs, on_time, activity_id, listed_at, medal, choice
        FROM city_ride LEFT JOIN shift USING (activity_id) \(SQL.joinRecordHolders)
        JOIN athlete ON athlete.id = athlete_id
        WHERE city_id = \(cityId) AND seed = coalesce(\(seed), seed)
          AND jobs = coalesce(\(jobs), jobs) AND coalesce(is_flat, 1) = \(isFlat)
        ORDER BY score DESC, listed_at LIMIT 20
        """
      ) {
        try ShiftScore(
          score: $0[0], athlete: $0[1], seed: $0[2], jobs: $0[3], onTime: $0[4], activityId: $0[5],
          start: $0[6], isFlat: isFlat, medal: ($0[7] as String?).flatMap(Medal.init),
          choice: decode($0[8]))
      }
    }
  }

  private func decode<Value: Decodable>(_ text: String?) throws -> Value? {
    try text.map { try JSON.decode(Value.self, from: $0.utf8) }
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
        (SELECT count(*) + 1 FROM city_ride LEFT JOIN shift USING (activity_id) \(SQL.joinRecordHolders)
          WHERE city_id = own.city_id AND jobs = own.jobs AND score > own.score
            AND coalesce(is_flat, 1) = coalesce(details.is_flat, 1)),
        coalesce(is_flat, 1), choice, record
      FROM city_ride AS own LEFT JOIN shift AS details USING (activity_id)
      WHERE activity_id = \(record.id)
      """
    ) { row in
      var result = try CourseResult(kind: .roam, cityId: row[0], newMetres: row[1])
      let (score, shift): (Int?, ShiftRecord?) = try (row[5], decode(row[9]))
      guard score != nil || shift != nil else { return result }
      (result.kind, result.shift, result.choice) = (.courier, shift, try decode(row[8]))
      result.seed = try result.choice?.seed ?? row[2] as Int?
      result.jobs = try shift?.jobs ?? row[3] as Int?
      result.onTime = try shift?.earnings.onTime ?? row[4] as Int?
      result.score = shift?.earnings.score ?? score
      result.isFlat = try row[7] as Bool
      if score != nil, record.counts { result.place = try row[6] as Int }
      return result
    }
  }
}
