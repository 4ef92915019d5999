import Training
import WatthouseBasics
import WatthouseSQLite

/// An athlete's best efforts in a sport, from those stored with each activity that counts.
package struct PowerCurve {
  package struct Best: JSONObject {
    package let effort: BestEffort
    package let activityId: String
    let start: Int

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("duration_s", "Its length", \.effort.seconds)
      fields.add("power_w", "The highest mean for that long") { $0.effort.watts.rounded(places: 1) }
      fields.add("activity_id", "Where it was done", \.activityId)
      fields.add("day", "When it was done") { CalendarDay(local: $0.start) }
    }

    fileprivate init(_ row: Row) throws {
      effort = try BestEffort(seconds: row[0], watts: row[1])
      activityId = try row[2]
      start = try row[3]
    }
  }

  private let athleteId: Int
  private let sport: Sport
  private let database: Database

  package init(athleteId: Int, sport: Sport, in database: Database) {
    (self.athleteId, self.sport, self.database) = (athleteId, sport, database)
  }

  /// The bests of all time, or of the time before. Each is read from the top of an index, so the
  /// cost does not grow with the history.
  package func bests(of lengths: [Int] = BestEffort.curveSeconds, before time: Int = .max) throws
    -> [Best]
  {
    try lengths.compactMap { seconds in
      try database.row(
        """
        SELECT seconds, watts, activity_id, start FROM best_effort
        WHERE athlete_id = \(athleteId) AND sport = \(sport) AND seconds = \(seconds)
          AND start < \(time)
        ORDER BY watts DESC, start LIMIT 1
        """, Best.init)
    }
  }

  /// The bests of a period. This reads only that period's activities.
  package func bests(on days: ClosedRange<CalendarDay>) throws -> [Best] {
    try database.rows(
      """
      SELECT seconds, max(watts), activity_id, start
      FROM activity CROSS JOIN best_effort ON activity_id = activity.id
      WHERE activity.athlete_id = \(athleteId) AND activity.sport = \(sport)
        AND listed_at >= \(days.lowerBound.localStart)
        AND listed_at < \(days.upperBound.advanced(by: 1).localStart)
      GROUP BY seconds ORDER BY seconds
      """, Best.init)
  }

  /// The sports in which an athlete has best efforts.
  package static func sports(ofAthlete id: Int, in database: Database) throws -> [String] {
    var sports: [String] = []
    while let next: String = try database.value(
      "SELECT min(sport) FROM best_effort WHERE athlete_id = \(id) AND sport > \(sports.last ?? "")"
    ) {
      sports.append(next)
    }
    return sports
  }
}
