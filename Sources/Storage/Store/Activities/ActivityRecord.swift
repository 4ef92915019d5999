import Training
import WatthouseBasics
import WatthouseSQLite

/// What the history knows of an activity, apart from its samples.
package struct ActivityRecord: Hashable, Sendable {
  package enum Origin: String, Codable, JSONChoice, SQLConvertible {
    /// Recorded here, on real devices.
    case real
    case imported, typed, demo, replay

    /// Whether it counts towards bests and fitness.
    package var counts: Bool { self != .demo && self != .replay }
  }

  package enum State: String, JSONChoice, SQLConvertible { case riding, interrupted, finished }

  package let id: String
  package var athleteId: Int
  package let origin: Origin
  package let state: State
  package let setting: Activity.Setting
  package let isPowerEstimated: Bool
  package let isDeleted: Bool
  /// Whether it has no samples, but only stated totals.
  package let isTotalsOnly: Bool
  /// Its `name` and `sport` can be edited.
  package var summary: ActivitySummary
  package var notes: String?
  /// From 1 to 10.
  package var perceivedEffort: Int?
  /// The FTP that it was ridden with, where that was not the athlete's.
  package var ownFTP: Power?
  package let plan: PlannedWorkout?
  package let test: FTPTest?
  /// Whether the athlete chose it over other recordings of its session.
  package let isChosen: Bool
  /// Whether the athlete said that nothing recorded at the same time is of its session.
  package var isSeparate: Bool
  /// The recording of the same session that stands in its place.
  package let duplicateOf: String?
  /// How many recordings it stands for, besides itself.
  package let otherRecordings: Int
  /// The Unix time that orders the history: the start, or if that is unknown, when it was added.
  package let listedAt: Int
  /// The local day on which it began.
  package let day: CalendarDay
  // These stay coded, since most readers of a record need neither.
  private let heartRateBytes: [UInt8]?
  private let profileBytes: [UInt8]?

  /// Whether it adds to bests, totals and fitness.
  package var counts: Bool {
    origin.counts && !isDeleted && summary.start != nil && duplicateOf == nil
  }

  /// `nil` until a ride has stopped or an old activity has been read again, and in a brief record.
  package var profile: EffortProfile? { profileBytes.flatMap(ProfileCoding.profile) }

  /// Where only the mean is known, all the time is spent at that.
  package var heartRates: Histogram {
    guard let mean = summary.averageHeartRateBpm else { return Histogram() }
    if state != .riding, let rates = heartRateBytes.flatMap(ProfileCoding.histogram) {
      return rates
    }
    return Histogram(bands: [.init(value: Int(saturating: mean), seconds: summary.movingSeconds)])
  }

  /// A new id. It is random so that a ride has one even while the disk is failing.
  package static func makeID() -> String {
    let letters = Array("abcdefghjkmnpqrstuvwxyz23456789")
    return String((0..<10).map { _ in letters[Int.random(in: letters.indices)] })
  }
}

extension Activity.Setting: SQLConvertible {}
extension FTPTest.Kind: SQLConvertible {}

extension ActivityRecord {
  /// A brief record is enough for load and totals. It has no profile, splits or count of recordings.
  static func columns(isBrief: Bool) -> SQL {
    let fromOtherRows: SQL = """
      (SELECT bytes FROM effort_profile WHERE activity_id = activity.id),
      (SELECT count(*) FROM activity other WHERE other.duplicate_of = activity.id),
      (SELECT json FROM erg_record WHERE activity_id = activity.id)
      """
    return """
      id, athlete_id, origin, state, setting, is_power_estimated, deleted_at IS NOT NULL, notes,
      perceived_effort, ftp_w, listed_at, name, iif(second_zero IS NULL, NULL, listed_at), sport,
      duration_s, moving_s, powered_s, distance_m, average_power_w, max_power_w, weighted_power_w,
      work_kj, average_heart_rate_bpm, max_heart_rate_bpm, average_cadence_rpm, rmssd_ms, ascent_m,
      stated_kcal, is_totals_only, is_chosen, is_separate, duplicate_of, heart_rates,
      workout, planned_s, planned_load, planned_work_kj, test_kind, test_ftp_w, is_test_accepted,
      \(isBrief ? "NULL, 0, NULL" : fromOtherRows), lap_rounds
      """
  }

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
    day = CalendarDay(local: listedAt)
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
    summary.ascentMetres = try row[26]
    summary.statedKilocalories = try row[27]
    isTotalsOnly = try row[28]
    isChosen = try row[29]
    isSeparate = try row[30]
    duplicateOf = try row[31]
    heartRateBytes = try row[32]
    let testKind: FTPTest.Kind? = try row[37]
    plan = try (row[33] as String?).map { name in
      var plan = PlannedWorkout(name: name)
      (plan.seconds, plan.load, plan.workKilojoules) = try (row[34], row[35], row[36])
      plan.test = testKind
      plan.lapRounds = try (row[43] as String?).map { try JSON.decode([Int].self, from: $0.utf8) }
      return plan
    }
    test = try testKind.flatMap { kind in
      try (row[38] as Double?).map { FTPTest(kind, ftp: Power(watts: $0), isAccepted: try row[39]) }
    }
    profileBytes = try row[40]
    otherRecordings = try row[41]
    let erg = try (row[42] as String?).map { try JSON.decode(ErgRecord.self, from: $0.utf8) }
    if erg?.discipline.sport == summary.sport { summary.erg = erg }
  }
}
