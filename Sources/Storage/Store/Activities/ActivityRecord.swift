import Training
import WatthouseBasics
import WatthouseSQLite

/// What the history knows of an activity, apart from its samples.
package struct ActivityRecord: Hashable, Sendable {
  package enum Origin: String, Codable, Sendable, SQLConvertible {
    /// Recorded here, on real devices.
    case real
    case imported, demo, replay

    /// Whether it counts towards bests and fitness.
    package var counts: Bool { self == .real || self == .imported }
  }

  package enum State: String, Sendable, SQLConvertible { case riding, interrupted, finished }

  package let id: String
  package var athleteId: Int
  package let origin: Origin
  package let state: State
  package let setting: Activity.Setting
  package let isPowerEstimated: Bool
  package let isDeleted: Bool
  /// Its `name` and `sport` can be edited.
  package var summary: ActivitySummary
  package var notes: String?
  /// From 1 to 10.
  package var perceivedEffort: Int?
  /// The FTP that it was ridden with, where that was not the athlete's.
  package var ownFTP: Power?
  /// The Unix time that orders the history: the start, or if that is unknown, when it was added.
  package let listedAt: Int

  /// The local day on which it began.
  package var day: CalendarDay { CalendarDay(local: listedAt) }
  /// Whether it adds to bests, totals and fitness.
  package var counts: Bool { origin.counts && !isDeleted && summary.start != nil }

  /// The FTP that it is judged by.
  package func ftp(of athlete: Athlete) -> Power? {
    ownFTP ?? athlete.ftp(for: summary.sport, on: day)
  }

  package func load(of athlete: Athlete) -> TrainingLoad? { summary.load(ftp: ftp(of: athlete)) }

  /// The activity's summary, with its id and the figures that depend on its athlete.
  package func json(for athlete: Athlete) -> JSON {
    let ftp = ftp(of: athlete)
    let load = summary.load(ftp: ftp)
    let own: JSON = [
      "athlete_id": athleteId, "athlete": athlete.name, "day": day, "origin": origin.rawValue,
      "state": state.rawValue, "setting": setting.rawValue, "ftp_w": ftp?.watts,
      "intensity": load?.intensity.rounded(places: 3), "load": load?.load.rounded(places: 1),
      "perceived_effort": perceivedEffort, "notes": notes,
      "power_estimated": isPowerEstimated ? true : nil, "deleted": isDeleted ? true : nil,
    ]
    return .object((["id": id] as JSON).members + summary.json.members + own.members)
  }

  /// A new id. It is random so that a ride has one even while the disk is failing.
  package static func makeID() -> String {
    let letters = Array("abcdefghjkmnpqrstuvwxyz23456789")
    return String((0..<10).map { _ in letters[Int.random(in: letters.indices)] })
  }
}

extension Activity.Setting: SQLConvertible {}

extension ActivityRecord {
  static let columns: SQL = """
    id, athlete_id, origin, state, setting, is_power_estimated, deleted_at IS NOT NULL, notes,
    perceived_effort, ftp_w, listed_at, name, iif(second_zero IS NULL, NULL, listed_at), sport,
    duration_s, moving_s, powered_s, distance_m, average_power_w, max_power_w, weighted_power_w,
    work_kj, average_heart_rate_bpm, max_heart_rate_bpm, average_cadence_rpm, rmssd_ms
    """

  init(_ row: Row) throws {
    id = try row[0]
    athleteId = try row[1]
    origin = try row[2]
    state = try row[3]
    setting = try row[4]
    isPowerEstimated = try row[5]
    isDeleted = try row[6]
    notes = try row[7]
    perceivedEffort = try row[8]
    ownFTP = (try row[9] as Double?).map(Power.init(watts:))
    listedAt = try row[10]
    summary = ActivitySummary(try Activity(name: row[11], start: row[12], sport: row[13]))
    summary.durationSeconds = try row[14]
    summary.movingSeconds = try row[15]
    summary.poweredSeconds = try row[16]
    summary.distanceMetres = try row[17]
    summary.averageWatts = try row[18]
    summary.maxWatts = try row[19]
    summary.weightedWatts = try row[20]
    summary.workKilojoules = try row[21]
    summary.averageHeartRateBpm = try row[22]
    summary.maxHeartRateBpm = try row[23]
    summary.averageCadenceRpm = try row[24]
    summary.rmssdMilliseconds = try row[25]
  }
}
