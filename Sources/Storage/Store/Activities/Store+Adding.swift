import Training
import WatthouseBasics
import WatthouseSQLite
import WatthouseSystemCalls

/// A file as the user brought it.
package struct OriginalFile: Hashable, Sendable {
  package let name: String
  package let bytes: [UInt8]

  package init(name: String, bytes: [UInt8]) {
    self.name = name
    self.bytes = bytes
  }
}

/// An activity that is ready to be stored. Making it is the slow part, so that is done before the
/// write lock is taken.
struct PreparedActivity: Sendable {
  let activity: Activity
  let samples: [UInt8]
  let figures: DerivedFigures

  init(_ activity: Activity) throws(StoreError) {
    guard !activity.samples.isEmpty || activity.totals != nil else {
      throw .invalid("the activity has no samples")
    }
    if activity.samples.isEmpty { try activity.totals?.check() }
    self.activity = activity
    samples = SampleCoding.encode(activity.samples)
    figures = DerivedFigures(activity)
    guard (0..<253_402_300_800).contains(figures.summary.start ?? 0) else {
      throw .invalid("the activity's date is not between the years 1970 and 9999")
    }
  }
}

extension Store {
  /// Adds an activity from a file to an athlete's history, unless it is there already. Then its
  /// entries only fill blanks, and one that was deleted comes back.
  ///
  /// With no athlete, it goes to the default one. One that tells less than a known recording is
  /// taken for that in another format, unless `isWhole` says that no field was dropped.
  @discardableResult
  package func add(
    _ activity: Activity, athleteId: Int? = nil, original: OriginalFile? = nil,
    entries: ActivityEntries = ActivityEntries(), isWhole: Bool = false
  ) async throws -> (id: String, isNew: Bool) {
    let prepared = try await offload { [erg = entries.erg] in
      var activity = activity
      activity.erg = erg ?? activity.erg
      return try PreparedActivity(activity)
    }
    let entries = try entries.checked()
    return try await write { database in
      let athleteId = try database.athleteId(athleteId)
      guard let known = try database.copy(of: prepared, athleteId: athleteId, isWhole: isWhole)
      else {
        return (try database.add(prepared, athleteId, original, entries), true)
      }
      try database.fillBlanks(of: known.id, from: entries)
      if known.isDeleted { try database.undeleteActivity(id: known.id) }
      if entries.isChosen || entries.isSeparate { try database.settleRecordings(around: known) }
      return (known.id, known.isDeleted)
    }
  }
}

extension Database {
  /// Adds an activity that a person typed in, and returns its id.
  package func addTyped(_ activity: Activity, athleteId: Int?, entries: ActivityEntries) throws
    -> String
  {
    var (activity, entries) = (activity, try entries.checked())
    let athleteId = try self.athleteId(athleteId)
    activity.name = try activity.name?.trimmed(as: "the name", limit: 200)
    entries.isTyped = true
    // Two walks alike on one day must not read as one when they are exported and imported.
    while entries.isSeparate, try copy(of: PreparedActivity(activity), athleteId: athleteId) != nil
    {
      activity.start = activity.start.map { $0 + 60 }
    }
    return try add(PreparedActivity(activity), athleteId, nil, entries)
  }

  /// Gives an activity with no samples another start and other totals.
  package func replaceTotals(of id: String, start: Int?, totals: Activity.Totals) throws {
    var activity = try activity(id: id)
    (activity.start, activity.totals) = (start, totals)
    try replaceContents(of: id, with: PreparedActivity(activity))
    // The file no longer tells the truth, so an export must not carry it.
    try run("DELETE FROM original_file WHERE activity_id = \(id)")
  }

  /// Stores an activity's samples and all that comes with them, and leaves what a person can edit.
  func replaceContents(of id: String, with prepared: PreparedActivity) throws {
    let activity = prepared.activity
    let warnings = activity.warnings.prefix(20).map { String($0.unicodeScalars.prefix(500)) }
    try run(
      """
      UPDATE activity SET second_zero = \(activity.start), setting = \(activity.setting),
        stated_ftp_w = \(activity.statedFTP?.watts),
        totals = \(try activity.totals.map(JSON.encode)),
        warnings = \(warnings.isEmpty ? nil : try JSON.encode(warnings))
      WHERE id = \(id)
      """)
    try run("DELETE FROM sample_run WHERE activity_id = \(id)")
    try run("INSERT INTO sample_run VALUES (\(id), 0, \(prepared.samples))")
    try save(prepared.figures, of: id)
  }

  fileprivate func add(
    _ prepared: PreparedActivity, _ athleteId: Int, _ original: OriginalFile?,
    _ entries: ActivityEntries
  ) throws -> String {
    let id = ActivityRecord.makeID()
    var named = prepared.activity
    named.name = named.name.map { String($0.unicodeScalars.prefix(200)) }
    try saveHeading(
      of: named, id: id, athleteId: athleteId, origin: entries.isTyped ? .typed : .imported,
      state: .finished)
    try run("UPDATE activity SET finished_at = \(unixNow()) WHERE id = \(id)")
    try fillBlanks(of: id, from: entries)
    try replaceContents(of: id, with: prepared)
    if let original {
      try run("INSERT INTO original_file VALUES (\(id), \(original.name), \(original.bytes))")
    }
    return id
  }

  /// The same recording, even if it came in another format: those round times and drop fields. One
  /// that tells more, or tells otherwise, is another recording.
  fileprivate func copy(of new: PreparedActivity, athleteId: Int, isWhole: Bool = false) throws
    -> ActivityRecord?
  {
    let summary = new.figures.summary
    guard let start = summary.start else {
      return try records(
        where: """
          athlete_id = \(athleteId) AND second_zero IS NULL AND moving_s = \(summary.movingSeconds)
          AND EXISTS (SELECT 1 FROM sample_run WHERE activity_id = id AND samples = \(new.samples))
          """
      ).first
    }
    return try records(
      where: """
        athlete_id = \(athleteId) AND listed_at BETWEEN \(start - 5) AND \(start + 5)
        AND abs(duration_s - \(summary.durationSeconds)) <= 10 AND second_zero IS NOT NULL
        ORDER BY deleted_at IS NOT NULL
        """
    ).first { known in
      func agrees(_ figure: (ActivitySummary) -> Double?, within share: Double) -> Bool {
        guard let value = figure(summary) else { return !isWhole || figure(known.summary) == nil }
        return figure(known.summary).map { abs(value - $0) <= max(1, value * share) } ?? false
      }
      let isAsFull =
        new.figures.isTotalsOnly
        ? !known.isTotalsOnly || known.summary.sport == summary.sport : !known.isTotalsOnly
      return isAsFull && (!new.figures.hasPositions || known.profile?.hasPositions != false)
        && agrees(\.averageWatts, within: 0.02) && agrees(\.averageHeartRateBpm, within: 0.02)
        && agrees(\.averageCadenceRpm, within: 0.1)
    }
  }
}

extension Activity.Totals {
  fileprivate func check() throws(StoreError) {
    let limits: [(name: String, value: Double?, low: Int, high: Int, unit: String)] = [
      ("time", Double(seconds), 1, 604_800, "s"),
      ("time with pauses", elapsedSeconds.map(Double.init), 0, 31_536_000, "s"),
      ("distance", distanceMetres, 0, 5_000_000, "m"), ("ascent", ascentMetres, 0, 100_000, "m"),
      ("average power", averageWatts, 0, 2500, "W"),
      ("weighted power", weightedWatts, 0, 2500, "W"),
      ("average heart rate", averageHeartRateBpm, 25, 250, "bpm"),
      ("energy", kilocalories, 0, 100_000, "kcal"),
    ]
    for (name, value, low, high, unit) in limits {
      guard let value, !(Double(low)...Double(high)).contains(value) else { continue }
      throw .invalid("the activity's \(name) must be from \(low) to \(high) \(unit)")
    }
  }
}
