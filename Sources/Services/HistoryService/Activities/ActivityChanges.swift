import Training
import WatthouseBasics
import WatthouseStore

/// What a request sets on an activity, or on one that is typed in.
package struct ActivityChanges: Decodable, JSONObject {
  var name = Change<String>()
  var notes = Change<String>()
  var perceivedEffort = Change<Int>()
  var sport: String?
  var athleteId: Int?
  var ownFtpW = Change<Double>()
  var separate: Bool?
  var day: String?
  var time: String?
  var durationS: Int?
  var distanceM = Change<Double>()
  var ascentM = Change<Double>()
  var averagePowerW = Change<Double>()
  var averageHeartRateBpm = Change<Double>()
  var energyKcal = Change<Double>()

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "What it is called", \.name)
    fields.add("notes", "Free text", \.notes)
    fields.add("perceived_effort", "From 1 to 10", \.perceivedEffort)
    fields.add("sport", "Like `cycling`, `running`, `walking`, `strength` or `boxing`", \.sport)
    fields.add("athlete_id", "Whose it is", \.athleteId)
    fields.add("own_ftp_w", "The FTP to judge it by, in place of the athlete's", \.ownFtpW)
    fields.add("separate", "True if nothing recorded at its time is the same session", \.separate)
    fields.add("day", "Like 2024-01-31. This and the rest are for one with no samples", \.day)
    fields.add("time", "Its local start, like 18:30", \.time)
    fields.add("duration_s", "Its length, without pauses", \.durationS)
    fields.add("distance_m", "The distance covered", \.distanceM)
    fields.add("ascent_m", "The sum of the climbs", \.ascentM)
    fields.add("average_power_w", "The mean", \.averagePowerW)
    fields.add("average_heart_rate_bpm", "The mean", \.averageHeartRateBpm)
    fields.add("energy_kcal", "The food energy spent", \.energyKcal)
  }

  func save(_ id: String, in records: Records) throws {
    var record = try records.record(id: id)
    if changesTotals {
      guard record.isTotalsOnly, let totals = try records.activity(id: record.id).totals else {
        throw Refusal.invalid("this activity's time and figures come from its samples, and stay")
      }
      let isMoved = day != nil || time != nil
      let start = isMoved ? try start(otherwise: record.listedAt) : record.summary.start
      try records.replaceTotals(of: record.id, start: start, totals: changed(totals))
      record = try records.record(id: record.id)
    }
    name.apply(to: &record.summary.name)
    notes.apply(to: &record.notes)
    perceivedEffort.apply(to: &record.perceivedEffort)
    ownFtpW.apply(to: &record.ownFTP, Power.init(watts:))
    record.summary.sport = try sport.map(Sport.init(parsing:)) ?? record.summary.sport
    record.athleteId = athleteId ?? record.athleteId
    record.isSeparate = separate ?? record.isSeparate
    try records.update(record)
  }

  /// Adds these as a new activity, and returns its id.
  func add(to records: Records) throws -> String {
    guard let sport, let durationS else {
      throw Refusal.invalid("an activity needs a \"sport\" and a \"duration_s\"")
    }
    var activity = try Activity(
      name: name.newValue, start: start(otherwise: CalendarDay.today.localTime(at: 12 * 3600)),
      sport: Sport(parsing: sport), setting: distanceM.newValue == nil ? .indoor : .outdoor)
    activity.totals = changed(Activity.Totals(seconds: durationS))
    var entries = ActivityEntries(
      notes: notes.newValue, perceivedEffort: perceivedEffort.newValue,
      ownFTP: ownFtpW.newValue.map(Power.init(watts:)))
    // Noon is only a place in the list, and must not make it the double of a ride at noon.
    entries.isSeparate = separate ?? (time == nil)
    return try records.addTyped(activity, athleteId: athleteId, entries: entries)
  }

  private var changesTotals: Bool {
    day != nil || time != nil || durationS != nil
      || [distanceM, ascentM, averagePowerW, averageHeartRateBpm, energyKcal].contains {
        $0.isGiven
      }
  }

  private func changed(_ old: Activity.Totals) -> Activity.Totals {
    var totals = old
    totals.seconds = durationS ?? old.seconds
    distanceM.apply(to: &totals.distanceMetres)
    ascentM.apply(to: &totals.ascentMetres)
    averagePowerW.apply(to: &totals.averageWatts)
    averageHeartRateBpm.apply(to: &totals.averageHeartRateBpm)
    energyKcal.apply(to: &totals.kilocalories)
    if totals.seconds != old.seconds { totals.elapsedSeconds = nil }
    if totals.averageWatts != old.averageWatts { totals.weightedWatts = nil }
    return totals
  }

  /// The Unix time of `day` and `time`. Either that is absent is that of `otherwise`.
  private func start(otherwise: Int) throws -> Int {
    let day =
      try day.map { try CalendarDay(parsing: $0, as: "day") } ?? CalendarDay(local: otherwise)
    // The browser may be a day ahead of the service.
    guard day <= CalendarDay.today.advanced(by: 1) else {
      throw Refusal.invalid("\(day) is in the future: type an activity in once it is done")
    }
    guard let time else { return day.localTime(at: CalendarDay.localClock(at: otherwise)) }
    let parts = time.split(separator: ":", omittingEmptySubsequences: false).map { Int($0) ?? -1 }
    guard parts.count == 2, (0..<24).contains(parts[0]), (0..<60).contains(parts[1]) else {
      throw Refusal.invalid("\"time\" must be like 18:30")
    }
    return day.localTime(at: parts[0] * 3600 + parts[1] * 60)
  }
}
