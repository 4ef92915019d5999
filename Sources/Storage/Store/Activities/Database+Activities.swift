import Training
import WatthouseBasics
import WatthouseSQLite

extension Database {
  /// An activity's record, even if it is deleted. The id `last` means the newest in the history.
  package func record(id: String) throws -> ActivityRecord {
    let isLast = id == "last"
    let found = try isLast ? records(matching: .init(), limit: 1) : records(where: "id = \(id)")
    guard let record = found.first else {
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
      SELECT name, second_zero, sport, setting, devices, is_power_estimated, totals, stated_ftp_w,
        warnings
      FROM activity WHERE id = \(id)
      """
    ) { row in
      var activity = try Activity(name: row[0], start: row[1], sport: row[2], setting: row[3])
      activity.devices = try JSON.decode([Activity.Device].self, from: (row[4] as String).utf8)
      activity.isPowerEstimated = try row[5]
      if let totals: String = try row[6] {
        activity.totals = try JSON.decode(Activity.Totals.self, from: totals.utf8)
      }
      activity.statedFTP = (try row[7] as Double?).map(Power.init(watts:))
      if let warnings: String = try row[8] {
        activity.warnings = try JSON.decode([String].self, from: warnings.utf8)
      }
      return activity
    }
    guard var activity else {
      throw StoreError.notFound("there is no activity \(id): \"watthouse history\" lists them")
    }
    activity.erg = try recordedErg(of: id)
    try forEachRow(
      "SELECT samples FROM sample_run WHERE activity_id = \(id) ORDER BY first_second"
    ) { try SampleCoding.decode($0[0], onto: &activity.samples) }
    return activity
  }

  /// The file that an activity was imported from.
  package func originalFile(of id: String) throws -> OriginalFile? {
    try row("SELECT name, bytes FROM original_file WHERE activity_id = \(id)") {
      try OriginalFile(name: $0[0], bytes: $0[1])
    }
  }

  /// The name of that file, without reading it.
  package func originalName(of id: String) throws -> String? {
    try value("SELECT name FROM original_file WHERE activity_id = \(id)")
  }

  /// Saves a record's name, sport, athlete, notes, perceived effort, FTP and `isSeparate`.
  package func update(_ record: ActivityRecord) throws {
    try requireStopped(record.id)
    let (before, entries) = (try self.record(id: record.id), try record.entries.checked())
    let name = try record.summary.name?.trimmed(as: "the name", limit: 200)
    let (athleteId, sport) = (try athleteId(record.athleteId), record.summary.sport)
    try run(
      """
      UPDATE activity SET name = \(name), sport = \(sport), athlete_id = \(athleteId),
        notes = \(entries.notes), perceived_effort = \(entries.perceivedEffort),
        ftp_w = \(entries.ownFTP?.watts), is_separate = \(entries.isSeparate) WHERE id = \(record.id)
      """)
    try run(
      """
      UPDATE best_effort SET athlete_id = \(athleteId), sport = \(sport)
      WHERE activity_id = \(record.id)
      """)
    if athleteId != before.athleteId { try settleRecordings(around: before) }
    try settleRecordings(around: record)
  }

  /// Takes an activity out of the history. It can be brought back for 30 days.
  package func deleteActivity(id: String) throws {
    try requireStopped(id)
    let now = unixNow()
    try run("DELETE FROM activity WHERE deleted_at < \(now - 30 * 86400) AND id != \(id)")
    try run("UPDATE activity SET deleted_at = \(now) WHERE id = \(id)")
    try run("DELETE FROM best_effort WHERE activity_id = \(id)")
    try settleRecordings(around: record(id: id))
  }

  package func undeleteActivity(id: String) throws {
    try run("UPDATE activity SET deleted_at = NULL WHERE id = \(id)")
    try save(DerivedFigures(try activity(id: id)), of: id)
  }

  func records(where condition: SQL, isBrief: Bool = false) throws -> [ActivityRecord] {
    let columns = ActivityRecord.columns(isBrief: isBrief)
    return try rows("SELECT \(columns) FROM activity WHERE \(condition)") { row in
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
