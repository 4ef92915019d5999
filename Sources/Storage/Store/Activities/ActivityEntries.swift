import Training
import WatthouseBasics
import WatthouseSQLite
import WatthouseSystemCalls

/// All that the history knows of an activity that its file does not hold, besides its name and
/// sport. An export carries it along.
package struct ActivityEntries: Hashable, Codable, Sendable {
  private enum CodingKeys: String, CodingKey {
    case notes, perceivedEffort, isChosen, isSeparate, isTyped, plan, test, erg
    // As the key `own_ftp` reads.
    case ownFTP = "ownFtp"
  }

  package var notes: String?
  package var perceivedEffort: Int?
  package var ownFTP: Power?
  package var isChosen = false
  package var isSeparate = false
  package var isTyped = false
  package var plan: PlannedWorkout?
  package var test: FTPTest?
  /// The splits as they were recorded, which no file holds to the tenth.
  package var erg: ErgRecord?

  package init(notes: String? = nil, perceivedEffort: Int? = nil, ownFTP: Power? = nil) {
    (self.notes, self.perceivedEffort, self.ownFTP) = (notes, perceivedEffort, ownFTP)
  }

  /// With the notes trimmed. It throws for a value that is out of range.
  func checked() throws(StoreError) -> ActivityEntries {
    guard (1...10).contains(perceivedEffort ?? 1) else {
      throw .invalid("perceived effort must be from 1 to 10")
    }
    if let ownFTP { try Athlete.Measurement.Kind.ftp.check(ownFTP.watts) }
    var entries = self
    entries.notes = try notes?.trimmed(as: "the note", limit: 20_000)
    return entries
  }
}

extension ActivityRecord {
  package var entries: ActivityEntries {
    var entries = ActivityEntries(notes: notes, perceivedEffort: perceivedEffort, ownFTP: ownFTP)
    (entries.isChosen, entries.isSeparate) = (isChosen, isSeparate)
    (entries.isTyped, entries.plan, entries.test) = (origin == .typed, plan, test)
    if summary.erg?.source != .samples { entries.erg = summary.erg }
    return entries
  }
}

extension Database {
  /// Takes the entries that the activity has none of yet.
  func fillBlanks(of id: String, from entries: ActivityEntries) throws {
    guard entries != ActivityEntries() else { return }
    try run(
      """
      UPDATE activity SET notes = ifnull(notes, \(entries.notes)),
        perceived_effort = ifnull(perceived_effort, \(entries.perceivedEffort)),
        ftp_w = ifnull(ftp_w, \(entries.ownFTP?.watts)),
        is_chosen = is_chosen OR \(entries.isChosen), is_separate = is_separate OR \(entries.isSeparate)
      WHERE id = \(id)
      """)
    let record = try record(id: id)
    if record.plan == nil, let plan = entries.plan { try save(plan, of: id) }
    if record.test == nil, let test = entries.test { try save(test, of: id) }
  }

  func save(_ plan: PlannedWorkout, of id: String) throws {
    try run(
      """
      UPDATE activity SET workout = \(plan.name), planned_s = \(plan.seconds),
        planned_load = \(plan.load), planned_work_kj = \(plan.workKilojoules),
        lap_rounds = \(try plan.lapRounds.map { try JSON.encode($0) }),
        test_kind = ifnull(\(plan.test), test_kind)
      WHERE id = \(id)
      """)
  }

  func save(_ test: FTPTest, of id: String) throws {
    try run(
      """
      UPDATE activity SET test_kind = \(test.kind), test_ftp_w = \(test.ftp.watts),
        is_test_accepted = \(test.isAccepted)
      WHERE id = \(id)
      """)
  }
}
