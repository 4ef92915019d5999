import WatthouseBasics
import WatthouseSQLite

/// An activity as intervals.icu lists it, with the service's own names for its fields.
package struct IntervalsActivity: Codable, Hashable, Sendable {
  /// The keys to ask for.
  package static let fields = """
    id,name,description,type,source,external_id,start_date,icu_ftp,icu_rpe,moving_time,\
    elapsed_time,distance,total_elevation_gain,average_heartrate,max_heartrate,calories
    """

  package let id: String
  package let name: String?
  package let description: String?
  package let type: String?
  /// Like `GARMIN_CONNECT`, `UPLOAD`, `MANUAL` or `STRAVA`.
  package let source: String?
  package let externalId: String?
  /// In UTC.
  package let startDate: String?
  package let icuFtp: Double?
  package let icuRpe: Double?
  package let movingTime: Double?
  package let elapsedTime: Double?
  package let distance: Double?
  package let totalElevationGain: Double?
  package let averageHeartrate: Double?
  package let maxHeartrate: Double?
  package let calories: Double?

  /// Strava's terms keep the service from passing these on, so they are listed as empty stubs.
  var isFromStrava: Bool { source == "STRAVA" || (source == nil && type == nil) }
}

/// How far the fetching of an athlete's activities has come.
package struct FetchProgress: Hashable, Sendable {
  package var fetched = 0
  package var waiting = 0
  package var fromStrava = 0
  /// The newest 100.
  package var failed: [FailedTransfer] = []
}

extension Database {
  /// Queues the listed activities that are new here. Rides that went up from here are never queued.
  package func queueFetches(_ activities: [IntervalsActivity], athleteId: Int) throws {
    let known = Set<String>(
      try rows(
        "SELECT remote_id FROM remote_activity WHERE athlete_id = \(athleteId) AND state != 'strava'"
      ) { try $0[0] })
    for activity in activities where !known.contains(activity.id) {
      let isOwn = try value("SELECT 1 FROM activity WHERE id = \(activity.externalId)") == 1
      let state = isOwn ? "own" : activity.isFromStrava ? "strava" : "waiting"
      try run(
        """
        INSERT INTO remote_activity (athlete_id, remote_id, state, start, listing)
        VALUES (\(athleteId), \(activity.id), \(state), \(activity.startDate),
          \(state == "waiting" ? try JSON.encode(activity) : nil))
        ON CONFLICT DO UPDATE SET (state, start, listing)
          = (excluded.state, excluded.start, excluded.listing) WHERE state != excluded.state
        """)
    }
  }

  /// Notes the id that the service gave to an upload, so that it is never fetched.
  package func markAsOwnUpload(_ remoteId: String, athleteId: Int) throws {
    try run(
      """
      REPLACE INTO remote_activity (athlete_id, remote_id, state)
      VALUES (\(athleteId), \(remoteId), 'own')
      """)
  }

  /// The newest that waits. Those that have failed come last, so that one can't hold up the rest.
  package func nextFetch(athleteId: Int) throws -> IntervalsActivity? {
    try row(
      """
      SELECT listing FROM remote_activity WHERE athlete_id = \(athleteId) AND state = 'waiting'
      ORDER BY failures, start DESC LIMIT 1
      """
    ) { try JSON.decode(IntervalsActivity.self, from: ($0[0] as String).utf8) }
  }

  /// Counts a failure that may pass, and returns how many the activity has had.
  package func countFetchFailure(of remoteId: String, athleteId: Int) throws -> Int {
    try value(
      """
      UPDATE remote_activity SET failures = failures + 1
      WHERE athlete_id = \(athleteId) AND remote_id = \(remoteId) RETURNING failures
      """) ?? 0
  }

  /// Marks an activity as fetched or, with a reason, as failed.
  package func endFetch(of remoteId: String, athleteId: Int, problem: String?) throws {
    try run(
      """
      UPDATE remote_activity SET state = \(problem == nil ? "fetched" : "failed"),
        problem = \(problem), listing = iif(\(problem == nil), NULL, listing)
      WHERE athlete_id = \(athleteId) AND remote_id = \(remoteId)
      """)
  }

  /// Drops the failed ones, so that the next full list queues those that still exist.
  package func forgetFailedFetches(athleteId: Int) throws {
    try run("DELETE FROM remote_activity WHERE athlete_id = \(athleteId) AND state = 'failed'")
  }

  /// Keeps only the ids of what was fetched or uploaded, so that a deleted activity stays deleted
  /// when the athlete connects again.
  package func forgetUnfetched(athleteId: Int) throws {
    try run(
      """
      DELETE FROM remote_activity WHERE athlete_id = \(athleteId)
        AND state NOT IN ('fetched', 'own')
      """)
  }

  package func fetchProgress(athleteId: Int) throws -> FetchProgress {
    let own: SQL = "FROM remote_activity WHERE athlete_id = \(athleteId)"
    func count(_ state: String) throws -> Int {
      try value("SELECT count(*) \(own) AND state = \(state)") ?? 0
    }
    let failed = try rows(
      "SELECT listing, problem \(own) AND state = 'failed' ORDER BY start DESC LIMIT 100"
    ) { row in
      let activity = try JSON.decode(IntervalsActivity.self, from: (row[0] as String).utf8)
      return try FailedTransfer(id: activity.id, name: activity.name, cause: row[1])
    }
    return try FetchProgress(
      fetched: count("fetched"), waiting: count("waiting"), fromStrava: count("strava"),
      failed: failed)
  }

  /// Whether the athlete has deleted an activity that began within 5 s of this Unix time.
  package func hasDeletedActivity(startingAt start: Int, athleteId: Int) throws -> Bool {
    try value(
      """
      SELECT 1 FROM activity WHERE athlete_id = \(athleteId) AND deleted_at IS NOT NULL
        AND listed_at BETWEEN \(start - 5) AND \(start + 5)
      """) == 1
  }
}
