import Training
import WatthouseBasics
import WatthouseSQLite

/// What a ride has added since its last commit. Applying one twice does no harm.
struct JournalEntry: Codable, Sendable {
  struct Run: Codable, Sendable {
    let firstSecond: Int
    let lastSecond: Int
    let samples: [UInt8]
    /// The ride's state after the last sample.
    var checkpoint: String?
  }

  /// Present at first, and when it has changed.
  var header: RideHeader?
  var runs: [Run] = []
  var isFinal = false

  var isEmpty: Bool { header == nil && runs.isEmpty && !isFinal }

  mutating func append(_ later: JournalEntry) {
    header = later.header ?? header
    if !runs.isEmpty, !later.runs.isEmpty { runs[runs.count - 1].checkpoint = nil }
    runs += later.runs
    isFinal = isFinal || later.isFinal
  }
}

extension Database {
  func apply(_ entry: JournalEntry, toRide id: String) throws {
    let state: ActivityRecord.State? = try value("SELECT state FROM activity WHERE id = \(id)")
    guard state != .finished, state != nil || entry.header != nil else { return }
    if let header = entry.header { try save(header, ofRide: id) }
    for run in entry.runs {
      try self.run("REPLACE INTO sample_run VALUES (\(id), \(run.firstSecond), \(run.samples))")
      guard let checkpoint = run.checkpoint else { continue }
      try self.run(
        """
        INSERT INTO ride_checkpoint VALUES (\(id), \(run.lastSecond), \(checkpoint))
        ON CONFLICT (activity_id) DO UPDATE
        SET second = excluded.second, checkpoint = excluded.checkpoint
        WHERE excluded.second >= second
        """)
    }
    if entry.isFinal { try finishRide(id) }
  }

  func finishRide(_ id: String) throws {
    let activity = try activity(id: id)
    let samples = SampleCoding.encode(activity.samples)
    let kind: FTPTest.Kind? = try value("SELECT test_kind FROM activity WHERE id = \(id)")
    if kind == .twentyMinutes, let test = FTPTest(twentyMinutesIn: activity.samples) {
      try save(test, of: id)
    }
    let header: String? = try value("SELECT json FROM ride_header WHERE activity_id = \(id)")
    try finish(id, samples: samples, figures: DerivedFigures(activity))
    if let header, (try? JSON.decode(RideHeader.self, from: header.utf8))?.courseEnd != nil {
      try run("INSERT INTO ride_header VALUES (\(id), \(header))")
    }
  }

  /// The finished rides whose results on their roads are still to be saved, oldest first.
  package func ridesWithUnsavedResults() throws -> [(id: String, header: RideHeader)] {
    let rides: [(id: String, json: String)] = try rows(
      """
      SELECT id, json FROM ride_header CROSS JOIN activity ON id = activity_id
      WHERE state = 'finished' AND deleted_at IS NULL ORDER BY listed_at
      """
    ) { try ($0[0], $0[1]) }
    return rides.compactMap { ride in
      (try? JSON.decode(RideHeader.self, from: ride.json.utf8)).map { (ride.id, $0) }
    }
  }

  package func noteResultsSaved(ofRide id: String) throws {
    try run("DELETE FROM ride_header WHERE activity_id = \(id)")
  }

  /// The athlete is made again in a database that has lost them, so that the ride stays theirs.
  private func athlete(of header: RideHeader) throws -> Athlete {
    if let found = try? athlete(id: header.athleteId) { return found }
    let name = header.athleteName ?? "Athlete \(header.athleteId)"
    if let found = try? athlete(named: name) { return found }
    try run("INSERT INTO athlete (id, name) VALUES (\(header.athleteId), \(name))")
    return try athlete(id: header.athleteId)
  }

  private func save(_ header: RideHeader, ofRide id: String) throws {
    let athlete = try athlete(of: header)
    let usual = athlete.ftp(for: header.sport, on: CalendarDay(local: header.start))
    try saveHeading(
      of: header.activity(samples: []), id: id, athleteId: athlete.id, origin: header.origin,
      state: .riding, ftp: header.ftp == usual ? nil : header.ftp)
    let test = header.rampTestWatts.map { FTPTest(.ramp, ftp: Power(watts: $0)) }
    if let plan = header.plan { try save(plan, of: id) }
    if let test { try save(test, of: id) }
    if let erg = header.erg { try save(erg, of: id) }
    try run("REPLACE INTO ride_header VALUES (\(id), \(try JSON.encode(header)))")
  }
}
