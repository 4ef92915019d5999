import FitnessUnits
import Training
import WatthouseBasics
import WatthouseSQLite

extension Database {
  /// An athlete's ranked pieces on one machine, oldest first. Demo rides are a history of their own.
  package func ergResults(of athleteId: Int, on discipline: Discipline, isDemo: Bool) throws
    -> [ErgResult]
  {
    try rows(
      """
      SELECT id, listed_at, is_timed, seconds, metres
      FROM erg_piece JOIN erg_record USING (activity_id) JOIN activity ON id = activity_id
      WHERE discipline = \(discipline.id) AND state != 'riding'
        AND \(Self.counting(athleteId, discipline, isDemo: isDemo))
      ORDER BY listed_at, activity.rowid, erg_piece.rowid
      """
    ) { row in
      let (seconds, metres): (Double, Double) = try (row[3], row[4])
      return try ErgResult(
        activityId: row[0], day: CalendarDay(local: row[1]), discipline: discipline,
        length: row[2] ? .seconds(seconds) : .metres(metres), seconds: seconds, metres: metres)
    }
  }

  /// The distance of each activity on one machine. A row indoors with no record is a rower's.
  package func ergDistances(of athleteId: Int, on discipline: Discipline, isDemo: Bool) throws
    -> [(day: CalendarDay, metres: Double)]
  {
    try rows(
      """
      SELECT listed_at, distance_m FROM activity LEFT JOIN erg_record ON id = activity_id
      WHERE ifnull(discipline, \(Discipline(sport: discipline.sport).id)) = \(discipline.id)
        AND setting != 'outdoor' AND distance_m > 0
        AND \(Self.counting(athleteId, discipline, isDemo: isDemo))
      """
    ) { (CalendarDay(local: try $0[0]), try $0[1]) }
  }

  private static func counting(_ athleteId: Int, _ discipline: Discipline, isDemo: Bool) -> SQL {
    """
    athlete_id = \(athleteId) AND sport = \(discipline.sport) AND +deleted_at IS NULL
    AND +duplicate_of IS NULL AND origin != 'replay' AND (origin = 'demo') = \(isDemo)
    """
  }

  /// What was recorded during a ride, as opposed to worked out afterwards.
  func recordedErg(of id: String) throws -> ErgRecord? {
    let json: String? = try value(
      "SELECT json FROM erg_record WHERE activity_id = \(id) AND NOT is_worked_out")
    return try json.map { try JSON.decode(ErgRecord.self, from: $0.utf8) }
  }

  /// A record that was worked out never replaces one that was recorded.
  func save(_ record: ErgRecord, of id: String) throws {
    let isWorkedOut = record.source == .samples
    if isWorkedOut, try recordedErg(of: id) != nil { return }
    try run(
      """
      REPLACE INTO erg_record
      VALUES (\(id), \(record.discipline.id), \(isWorkedOut), \(try JSON.encode(record)))
      """)
    try run("DELETE FROM erg_piece WHERE activity_id = \(id)")
    for (length, seconds, metres) in record.rankedPieces {
      try run(
        "INSERT INTO erg_piece VALUES (\(id), \(length.seconds != nil), \(seconds), \(metres))")
    }
  }
}
