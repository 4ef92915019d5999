import Training
import WatthouseBasics
import WatthouseSQLite

/// An FTP that a device was set to, from the day of the first imported activity that states it.
package struct PastFTP: Hashable, JSONObject {
  package let activityId: String
  package let entry: Athlete.Measurement

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("day", "From when it would hold", \.entry.day)
    fields.add("sport", "The sport that it is for") { $0.entry.sport ?? .cycling }
    fields.add("ftp_w", "The FTP", \.entry.value)
    fields.add("activity_id", "The first activity that states it", \.activityId)
  }
}

extension Database {
  /// Makes this the athlete's FTP from this moment. What is in the history already keeps the FTP
  /// that it was judged by, if it had one.
  package func acceptFTP(_ ftp: Power, for sport: Sport, athleteId: Int) throws {
    let (athlete, today) = (try athlete(id: athleteId), CalendarDay.today)
    if let old = athlete.ftp(for: sport, on: today) {
      // The first value also serves all the days before it, so it must outlive the new one.
      if !athlete.ftps(for: sport).contains(where: { $0.day < today }) {
        let moved = Athlete.Measurement(.ftp, old.watts, sport: sport, day: today.advanced(by: -1))
        try record(moved, athleteId: athleteId)
      }
      try run(
        """
        UPDATE activity SET ftp_w = \(old.watts)
        WHERE athlete_id = \(athleteId) AND sport = \(sport) AND listed_at >= \(today.localStart)
          AND ftp_w IS NULL AND (powered_s > 0 OR state != 'finished')
        """)
    }
    try record(.init(.ftp, ftp.watts, sport: sport, day: today), athleteId: athleteId)
  }

  /// Accepts the result of an activity's test. Doing so again changes nothing.
  package func acceptTest(of id: String) throws {
    let record = try record(id: id)
    guard var test = record.test else {
      throw StoreError.conflict("this activity has no test result: ride a ramp test to get one")
    }
    if let objection = record.objectionToTest { throw StoreError.conflict(objection) }
    guard !test.isAccepted else { return }
    try acceptFTP(test.ftp, for: record.summary.sport, athleteId: record.athleteId)
    test.isAccepted = true
    try save(test, of: record.id)
  }

  /// Each change in the FTP that imported files state, oldest first. Left out are those that the
  /// athlete has already, and those that would replace a value of theirs or their present FTP.
  package func pastFTPs(athleteId: Int) throws -> [PastFTP] {
    let athlete = try athlete(id: athleteId)
    let stated = try rows(
      """
      SELECT id, stated_ftp_w, sport, listed_at FROM activity
      WHERE athlete_id = \(athleteId) AND stated_ftp_w BETWEEN 20 AND 2000 AND powered_s > 0
        AND second_zero IS NOT NULL AND deleted_at IS NULL AND duplicate_of IS NULL
        AND sport IN (\(list: Discipline.sportsWithFTP))
      ORDER BY listed_at
      """
    ) { row in
      let day = CalendarDay(local: try row[3])
      return try PastFTP(activityId: row[0], entry: .init(.ftp, row[1], sport: row[2], day: day))
    }
    var latest: [Sport: Athlete.Measurement] = [:]
    return stated.filter { offer in
      let (new, sport) = (offer.entry, offer.entry.sport ?? .cycling)
      guard latest[sport]?.value != new.value, latest[sport]?.day != new.day else { return false }
      latest[sport] = new
      let own = athlete.ftps(for: sport)
      let holding = own.last { $0.day <= new.day }
      return holding?.value != new.value && holding?.day != new.day
        && own.last.map { new.day < $0.day } ?? true
    }
  }
}

extension Athlete {
  /// Oldest first.
  package func ftps(for sport: Sport) -> [Measurement] {
    measurements.filter { $0.kind == .ftp && $0.sport == sport }
  }
}

extension ActivityRecord {
  /// Why its test's result cannot become the athlete's FTP.
  package var objectionToTest: String? {
    if !origin.counts { return "a \(origin.rawValue) ride cannot set your FTP: ride a real test" }
    if isDeleted { return "this activity is deleted: bring it back first" }
    return state == .finished ? nil : "this ride has not ended: finish it first"
  }
}
