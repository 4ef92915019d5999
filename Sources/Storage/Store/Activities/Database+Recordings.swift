import Training
import WatthouseSQLite

// Of the recordings of one session, one stands and counts. Which one is worked out again whenever
// an activity comes, goes or changes, so it does not depend on the order in which they came.
extension Database {
  /// Makes this recording stand for its session.
  package func chooseRecording(id: String) throws {
    let record = try record(id: id)
    guard !record.isDeleted else {
      throw StoreError.conflict("this activity is deleted: bring it back first")
    }
    for other in try otherRecordings(of: record) {
      try run("UPDATE activity SET is_chosen = 0 WHERE id = \(other.id)")
    }
    try run("UPDATE activity SET is_chosen = 1 WHERE id = \(record.id)")
    try settleRecordings(around: record)
  }

  /// The other recordings of an activity's session, with the one that stands first.
  package func otherRecordings(of record: ActivityRecord) throws -> [ActivityRecord] {
    let standing = record.duplicateOf ?? record.id
    let all =
      try records(where: "id = \(standing)")
      + records(where: "duplicate_of = \(standing) ORDER BY listed_at")
    return all.filter { $0.id != record.id }
  }

  /// Decides which recordings stand, among this athlete's at the time of this record.
  func settleRecordings(around record: ActivityRecord) throws {
    guard record.summary.start != nil else { return }
    let group = try overlappingRecords(around: record)
    let rivals = group.filter { $0.origin.counts && !$0.isDeleted && !$0.isSeparate }
    var standing: [String: ActivityRecord] = [:]
    if rivals.count > 1 {
      for (rival, index) in zip(rivals, Recording.replacements(among: rivals.map(\.recording))) {
        standing[rival.id] = index.map { rivals[$0] }
      }
    }
    var changed = Set<String>()
    for member in group where member.duplicateOf != standing[member.id]?.id {
      let winner = standing[member.id]
      try run("UPDATE activity SET duplicate_of = \(winner?.id) WHERE id = \(member.id)")
      changed.insert(member.id)
      if let winner, try handOver(from: member, to: winner) { changed.insert(winner.id) }
    }
    for id in changed { try save(bestEfforts(of: id), of: try self.record(id: id)) }
  }

  /// Those that overlap it, those that overlap them, and so on, in the order that they were added.
  private func overlappingRecords(around record: ActivityRecord) throws -> [ActivityRecord] {
    var (from, to) = (record.listedAt, record.endsAt)
    while true {
      let group = try records(
        where: """
          athlete_id = \(record.athleteId) AND second_zero IS NOT NULL
          AND listed_at BETWEEN \(from - ActivityRecord.longestSeconds) AND \(to)
          AND listed_at + duration_s >= \(from) ORDER BY +rowid
          """)
      let wider = group.reduce((from, to)) { (min($0.0, $1.listedAt), max($0.1, $1.endsAt)) }
      if wider == (from, to) { return group }
      (from, to) = wider
    }
  }

  /// What the athlete said of a session fills the blanks of the recording that now stands. It tells
  /// whether that one's sport changed.
  private func handOver(from loser: ActivityRecord, to winner: ActivityRecord) throws -> Bool {
    let (said, recorded) = (loser.summary.sport, winner.summary.sport)
    let sport = recorded == .generic || (recorded == .cycling && said == .eBiking) ? said : recorded
    let ftp = loser.summary.poweredSeconds > 0 && said == sport ? loser.ownFTP : nil
    try run(
      """
      UPDATE activity SET name = ifnull(name, \(loser.summary.name)),
        notes = ifnull(notes, \(loser.notes)), ftp_w = ifnull(ftp_w, \(ftp?.watts)),
        perceived_effort = ifnull(perceived_effort, \(loser.perceivedEffort))
      WHERE id = \(winner.id)
      """)
    guard sport != recorded else { return false }
    try run("UPDATE activity SET sport = \(sport) WHERE id = \(winner.id)")
    return true
  }

  /// Damage to one activity must not stop another, such as a ride that is ending, from being saved.
  private func bestEfforts(of id: String) throws -> [BestEffort] {
    do {
      return Series(.power, of: try activity(id: id).samples).bestEfforts()
    } catch is SampleCoding.Damage {
      return []
    }
  }
}

extension ActivityRecord {
  /// How far back another recording of a session is looked for.
  fileprivate static let longestSeconds = 7 * 86400

  var endsAt: Int { listedAt + summary.durationSeconds.clamped(to: 0...Self.longestSeconds) }

  fileprivate var recording: Recording {
    Recording(
      summary, profile: state == .riding ? nil : profile, heartRateSeconds: heartRates.seconds,
      hasSamples: !isTotalsOnly, isPowerEstimated: isPowerEstimated, isOwn: origin == .real,
      isChosen: isChosen)
  }
}
