import Training
import WatthouseBasics
import WatthouseSQLite

extension Database {
  /// An activity's record, even if it is deleted. The id `last` means the newest in the history.
  package func record(id: String) throws -> ActivityRecord {
    let isLast = id == "last"
    guard let record = try (isLast ? records(limit: 1) : records(where: "id = \(id)")).first else {
      throw StoreError.notFound(
        isLast
          ? "the history is empty: ride or import something first"
          : "there is no activity \(id): \"watthouse history\" lists them")
    }
    return record
  }

  /// An activity with its samples. The id may be `last`.
  package func activity(id: String) throws -> Activity {
    let id = id == "last" ? try record(id: id).id : id
    let activity = try row(
      """
      SELECT name, second_zero, sport, setting, devices, is_power_estimated
      FROM activity WHERE id = \(id)
      """
    ) { row in
      var activity = try Activity(name: row[0], start: row[1], sport: row[2], setting: row[3])
      activity.devices = try JSON.decode([Activity.Device].self, from: (row[4] as String).utf8)
      activity.isPowerEstimated = try row[5]
      return activity
    }
    guard var activity else {
      throw StoreError.notFound("there is no activity \(id): \"watthouse history\" lists them")
    }
    try forEachRow(
      "SELECT samples FROM sample_run WHERE activity_id = \(id) ORDER BY first_second"
    ) { try SampleCoding.decode($0[0], onto: &activity.samples) }
    return activity
  }

  /// The history, newest first, of one athlete or of all.
  /// - Parameter before: The id of the last activity of the page before.
  package func records(athleteId: Int? = nil, before: String? = nil, limit: Int = -1) throws
    -> [ActivityRecord]
  {
    var condition: SQL = "deleted_at IS NULL"
    if let athleteId { condition = "\(condition) AND athlete_id = \(athleteId)" }
    if let before {
      condition = """
        \(condition) AND listed_at <= \(try record(id: before).listedAt)
        AND (listed_at, rowid) < (SELECT listed_at, rowid FROM activity WHERE id = \(before))
        """
    }
    return try records(where: "\(condition) ORDER BY listed_at DESC, rowid DESC LIMIT \(limit)")
  }

  /// An athlete's activities on these local days, oldest first.
  package func records(athleteId: Int, days: ClosedRange<CalendarDay>) throws -> [ActivityRecord] {
    let (from, to) = (days.lowerBound.localStart, days.upperBound.advanced(by: 1).localStart - 1)
    return try records(
      where: """
        athlete_id = \(athleteId) AND listed_at BETWEEN \(from) AND \(to) AND deleted_at IS NULL
        ORDER BY listed_at
        """
    )
  }

  /// The file that an activity was imported from.
  package func originalFile(of id: String) throws -> OriginalFile? {
    try row("SELECT name, bytes FROM original_file WHERE activity_id = \(id)") {
      try OriginalFile(name: $0[0], bytes: $0[1])
    }
  }

  /// Saves a record's name, sport, athlete, notes, perceived effort and FTP.
  package func update(_ record: ActivityRecord) throws {
    try requireStopped(record.id)
    guard (1...10).contains(record.perceivedEffort ?? 1) else {
      throw StoreError.invalid("perceived effort must be from 1 to 10")
    }
    if let ftp = record.ownFTP { try Athlete.Measurement.Kind.ftp.check(ftp.watts) }
    let name = try record.summary.name?.trimmed(as: "the name", limit: 200)
    let notes = try record.notes?.trimmed(as: "the note", limit: 20_000)
    let (athleteId, sport) = (try athlete(id: record.athleteId).id, record.summary.sport)
    try run(
      """
      UPDATE activity SET name = \(name), sport = \(sport), athlete_id = \(athleteId),
        notes = \(notes), perceived_effort = \(record.perceivedEffort),
        ftp_w = \(record.ownFTP?.watts) WHERE id = \(record.id)
      """)
    try run(
      """
      UPDATE best_effort SET athlete_id = \(athleteId), sport = \(sport)
      WHERE activity_id = \(record.id)
      """)
  }

  /// Takes an activity out of the history. It can be brought back for 30 days.
  package func deleteActivity(id: String) throws {
    try requireStopped(id)
    let now = unixNow()
    try run("DELETE FROM activity WHERE deleted_at < \(now - 30 * 86400) AND id != \(id)")
    try run("UPDATE activity SET deleted_at = \(now) WHERE id = \(id)")
    try run("DELETE FROM best_effort WHERE activity_id = \(id)")
  }

  package func undeleteActivity(id: String) throws {
    try run("UPDATE activity SET deleted_at = NULL WHERE id = \(id)")
    try save(DerivedFigures(try activity(id: id)), of: id)
  }

  func records(where condition: SQL) throws -> [ActivityRecord] {
    try rows("SELECT \(ActivityRecord.columns) FROM activity WHERE \(condition)") { row in
      var record = try ActivityRecord(row)
      if record.state == .riding { record.summary = ActivitySummary(try activity(id: record.id)) }
      return record
    }
  }

  /// Adds the row of an activity, or updates that of a ride. Samples are not included.
  func saveHeading(
    of activity: Activity, id: String, athleteId: Int, origin: ActivityRecord.Origin,
    state: ActivityRecord.State, ftp: Power? = nil
  ) throws {
    try run(
      """
      INSERT INTO activity (id, athlete_id, origin, state, name, sport, setting, devices,
        is_power_estimated, ftp_w, second_zero, listed_at)
      VALUES (\(id), \(athleteId), \(origin), \(state), \(activity.name), \(activity.sport),
        \(activity.setting), \(try JSON.encode(activity.devices)), \(activity.isPowerEstimated),
        \(ftp?.watts), \(activity.start), \(activity.start ?? unixNow()))
      ON CONFLICT (id) DO UPDATE SET (origin, state, name, sport, setting, devices,
        is_power_estimated, ftp_w, second_zero, listed_at, deleted_at)
      = (excluded.origin, excluded.state, excluded.name, excluded.sport, excluded.setting,
        excluded.devices, excluded.is_power_estimated, excluded.ftp_w, excluded.second_zero,
        excluded.listed_at, NULL)
      """)
  }

  private func requireStopped(_ id: String) throws {
    guard try record(id: id).state != .riding else {
      throw StoreError.conflict("this ride is still going: end it first")
    }
  }
}
