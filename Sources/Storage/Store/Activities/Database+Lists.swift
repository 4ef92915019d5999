import Training
import WatthouseSQLite

/// Which activities a list has. Deleted ones are never in it.
package struct ActivityFilter: Hashable, Sendable {
  /// `nil` for everyone's.
  package var athleteId: Int?
  /// Words that the name, the notes or the sport must each hold, in any letter case.
  package var search: String?
  package var sport: Sport?
  package var setting: Activity.Setting?
  package var firstDay: CalendarDay?
  package var lastDay: CalendarDay?
  /// Whether it has the recordings that another stands for.
  package var includesDuplicates = false

  package init(athleteId: Int? = nil, sport: Sport? = nil, days: ClosedRange<CalendarDay>? = nil) {
    (self.athleteId, self.sport) = (athleteId, sport)
    (firstDay, lastDay) = (days?.lowerBound, days?.upperBound)
  }

  fileprivate func condition() throws(StoreError) -> SQL {
    // A plus keeps SQLite from choosing the index of a column that nearly every row matches.
    var all: SQL = "+deleted_at IS NULL"
    if !includesDuplicates { all = "\(all) AND +duplicate_of IS NULL" }
    if let athleteId { all = "\(all) AND athlete_id = \(athleteId)" }
    if let sport { all = "\(all) AND sport = \(sport)" }
    if let setting { all = "\(all) AND setting = \(setting)" }
    if let firstDay { all = "\(all) AND listed_at >= \(firstDay.localStart)" }
    if let lastDay { all = "\(all) AND listed_at < \(lastDay.advanced(by: 1).localStart)" }
    let words = try search?.trimmed(as: "the search", limit: 200)?.split(
      whereSeparator: \.isWhitespace)
    for pattern in (words ?? []).map(Self.pattern) {
      all = "\(all) AND (name GLOB \(pattern) OR notes GLOB \(pattern) OR sport GLOB \(pattern))"
    }
    return all
  }

  /// LIKE folds the case of ASCII letters only, so each letter becomes a class of its cases.
  private static func pattern(for word: Substring) -> String {
    let parts = word.unicodeScalars.map { scalar -> String in
      let text = String(scalar)
      let cases = Set([text, text.lowercased(), text.uppercased()]).filter {
        $0.unicodeScalars.count == 1
      }
      let needsClass = cases.count > 1 || "*?[".unicodeScalars.contains(scalar)
      return needsClass ? "[\(cases.sorted().joined())]" : text
    }
    return "*\(parts.joined())*"
  }
}

extension Database {
  /// A page of the history, newest first.
  /// - Parameter before: The id of the last activity of the page before.
  package func records(matching filter: ActivityFilter, before: String? = nil, limit: Int = -1)
    throws -> [ActivityRecord]
  {
    var condition = try filter.condition()
    if let before {
      condition = """
        \(condition) AND listed_at <= \(try record(id: before).listedAt)
        AND (listed_at, rowid) < (SELECT listed_at, rowid FROM activity WHERE id = \(before))
        """
    }
    return try records(where: "\(condition) ORDER BY listed_at DESC, rowid DESC LIMIT \(limit)")
  }

  /// Every recording, newest first, of one athlete or of all.
  package func records(athleteId: Int? = nil, before: String? = nil, limit: Int = -1) throws
    -> [ActivityRecord]
  {
    var filter = ActivityFilter(athleteId: athleteId)
    filter.includesDuplicates = true
    return try records(matching: filter, before: before, limit: limit)
  }

  /// The matches that count, in no order.
  /// - Parameter withProfiles: Load and totals do not need them.
  package func countedRecords(
    matching filter: ActivityFilter, withProfiles: Bool = false, withDemo: Bool = false
  ) throws -> [ActivityRecord] {
    try records(where: filter.condition(), isBrief: !withProfiles).filter {
      $0.counts || (withDemo && $0.origin == .demo)
    }
  }

  /// The day of an athlete's last activity before a day.
  package func lastActiveDay(athleteId: Int, before day: CalendarDay) throws -> CalendarDay? {
    let time: Int? = try value(
      """
      SELECT max(listed_at) FROM activity
      WHERE athlete_id = \(athleteId) AND listed_at < \(day.localStart) AND +deleted_at IS NULL
      """)
    return time.map(CalendarDay.init(local:))
  }

  package func firstActiveDay(athleteId: Int) throws -> CalendarDay? {
    let time: Int? = try value(
      "SELECT min(listed_at) FROM activity WHERE athlete_id = \(athleteId) AND +deleted_at IS NULL")
    return time.map(CalendarDay.init(local:))
  }

  /// The sports of an athlete's activities. It steps through an index from one to the next.
  package func sports(ofAthlete id: Int) throws -> [Sport] {
    var sports: [Sport] = []
    while let next: Sport = try value(
      """
      SELECT min(sport) FROM activity
      WHERE athlete_id = \(id) AND sport > \(sports.last?.rawValue ?? "") AND +deleted_at IS NULL
      """)
    {
      sports.append(next)
    }
    return sports
  }

  /// The latest earlier ride of the same workout. A real ride is never compared with a demo.
  package func previousRide(of record: ActivityRecord) throws -> ActivityRecord? {
    guard let workout = record.plan?.name else { return nil }
    return try records(
      where: """
        athlete_id = \(record.athleteId) AND workout = \(workout) AND listed_at < \(record.listedAt)
        AND +deleted_at IS NULL AND state = 'finished'
        AND (origin NOT IN ('demo', 'replay')) = \(record.origin.counts)
        ORDER BY listed_at DESC LIMIT 1
        """
    ).first
  }
}
