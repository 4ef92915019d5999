import WatthouseSQLite

/// An activity that could not be sent or fetched, and is not tried again unasked.
package struct FailedTransfer: Hashable, Sendable {
  package let id: String
  package let name: String?
  package let cause: String
}

extension Database {
  /// The rides on real devices that finished from a Unix time on, and are neither sent nor refused.
  /// Those that have failed come last, so that one ride can't hold up the rest.
  package func waitingUploads(of athleteId: Int, since: Int) throws -> [String] {
    try rows(
      """
      SELECT id FROM activity LEFT JOIN upload ON activity_id = id
      WHERE athlete_id = \(athleteId) AND origin = 'real' AND activity.state = 'finished'
        AND finished_at >= \(since) AND deleted_at IS NULL AND ifnull(upload.state, 'waiting') = 'waiting'
      ORDER BY ifnull(attempts, 0), listed_at
      """
    ) { try $0[0] }
  }

  package func sentUploadCount(athleteId: Int) throws -> Int {
    try value("SELECT count(*) \(uploads(of: athleteId)) AND upload.state = 'sent'") ?? 0
  }

  /// The first 100.
  package func refusedUploads(athleteId: Int) throws -> [FailedTransfer] {
    try rows(
      """
      SELECT id, name, problem \(uploads(of: athleteId))
        AND upload.state = 'refused' AND deleted_at IS NULL LIMIT 100
      """
    ) { try FailedTransfer(id: $0[0], name: $0[1], cause: $0[2]) }
  }

  /// Puts an athlete's refused rides back in the queue.
  package func forgetRefusedUploads(athleteId: Int) throws {
    try run(
      """
      DELETE FROM upload WHERE state = 'refused'
        AND activity_id IN (SELECT id FROM activity WHERE athlete_id = \(athleteId))
      """)
  }

  /// Counts an attempt, and returns the bytes to send: those of the first attempt.
  package func beginUpload(of id: String, file: [UInt8]) throws -> [UInt8] {
    try value(
      """
      INSERT INTO upload (activity_id, state, file) VALUES (\(id), 'waiting', \(file))
      ON CONFLICT DO UPDATE SET attempts = attempts + 1 RETURNING file
      """) ?? file
  }

  /// Marks a ride as sent or, with a reason, as refused.
  package func endUpload(of id: String, refusal: String?) throws {
    let state = refusal == nil ? "sent" : "refused"
    try run(
      "REPLACE INTO upload (activity_id, state, problem) VALUES (\(id), \(state), \(refusal))")
  }

  /// The rides on real devices that finished after a Unix time, oldest first.
  package func realRides(athleteId: Int, finishedAfter time: Int) throws -> [ActivityRecord] {
    try records(
      where: """
        athlete_id = \(athleteId) AND origin = 'real' AND finished_at > \(time)
        AND deleted_at IS NULL ORDER BY listed_at
        """)
  }

  private func uploads(of athleteId: Int) -> SQL {
    "FROM upload JOIN activity ON id = activity_id WHERE athlete_id = \(athleteId)"
  }
}
