import Training
import WatthouseBasics
import WatthouseStore

/// An FTP, with the weight of its day.
struct DatedFTP: JSONObject {
  let day: CalendarDay
  let ftp: Power
  let mass: Mass?

  /// It fails for an FTP that was over a year old on that day and has been replaced since. Nobody
  /// knows when in the gap it changed, so it would show a gain that the period did not bring.
  init?(of athlete: Athlete, for sport: Sport, on day: CalendarDay) {
    guard let ftp = athlete.ftp(for: sport, on: day) else { return nil }
    let dates = athlete.measurements.filter { $0.kind == .ftp && $0.sport == sport }.map(\.day)
    let age = dates.last { $0 <= day }?.distance(to: day) ?? 0
    guard age <= 365 || dates.last ?? day <= day else { return nil }
    (self.day, self.ftp, mass) = (day, ftp, athlete.mass(on: day))
  }

  var wattsPerKilogram: Double? { mass.map { (ftp.watts / $0.kilograms).rounded(places: 2) } }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("day", "From when it holds", \.day)
    fields.add("ftp_w", "The FTP", \.ftp.watts)
    fields.add("w_per_kg", "Over the weight", \.wattsPerKilogram)
  }
}

/// What has changed over a period.
package struct ProgressReport: JSONObject {
  struct Week: JSONObject {
    let monday: CalendarDay
    let activities: [JudgedActivity]

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("monday", "Its first day", \.monday)
      fields.include { PeriodTotals(counted: $0.activities) }
      fields.include { ZoneTimes($0.activities) }
    }
  }

  private let days: ClosedRange<CalendarDay>
  private let sport: Sport?
  private let fitness: FitnessHistory
  private let ftps: [DatedFTP]
  private let weeks: [Week]

  /// With no sport, the weeks are of all sports and the FTP is cycling's.
  init(
    athleteId: Int, sport: Sport?, days: ClosedRange<CalendarDay>, withDemo: Bool,
    in records: Records
  ) throws {
    (self.days, self.sport) = (days, sport)
    fitness = try FitnessHistory(athleteId: athleteId, days: days, withDemo: withDemo, in: records)
    let athlete = try records.athlete(id: athleteId, on: days)
    let changes = athlete.measurements.filter {
      days.contains($0.day)
        && ($0.kind == .mass || ($0.kind == .ftp && $0.sport == sport ?? .cycling))
    }
    ftps = Set(changes.map(\.day) + [days.lowerBound, days.upperBound]).sorted().compactMap {
      DatedFTP(of: athlete, for: sport ?? .cycling, on: $0)
    }
    // The first week is whole, so that its bar is not short for where the period begins.
    let filter = ActivityFilter(
      athleteId: athleteId, sport: sport, days: days.lowerBound.monday...days.upperBound)
    let counted = try records.countedRecords(
      matching: filter, withProfiles: true, withDemo: withDemo)
    weeks = try records.judge(counted).byWeek(over: days).map(Week.init)
  }

  private var band: FormBand { .of(form: fitness.after.form) }

  private var sentence: String {
    let (before, after) = (fitness.before.fitness, fitness.after.fitness)
    guard max(before, after) >= 0.5 else {
      if weeks.allSatisfy(\.activities.isEmpty) {
        return "There is no training in this period yet: record, import or type in an activity."
      }
      return after > before
        ? "You have made a start. Fitness builds over weeks, so it is still near 0."
        : "There is too little load to show fitness yet. Load needs power, a heart rate, "
          + "or how hard it felt."
    }
    func change(_ old: Double, _ new: Double) -> String {
      let (from, to) = (old.text(places: 0), new.text(places: 0))
      return from == to ? "held at \(to)" : "\(new > old ? "rose" : "fell") from \(from) to \(to)"
    }
    let period = days.count == 1 ? "a day" : "\(days.count) days"
    var text = "In \(period) your fitness \(change(before, after))"
    if let first = ftps.first, let last = ftps.last, first.ftp != last.ftp {
      let name = sport == .rowing ? "threshold power" : "FTP"
      text += ", and your \(name) \(change(first.ftp.watts, last.ftp.watts)) W"
    }
    return text + "." + (days.contains(.today) ? " " + band.advice : "")
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("sentence", "What has changed, in words", \.sentence)
    fields.add("from", "The first day", \.days.lowerBound)
    fields.add("to", "The last day", \.days.upperBound)
    fields.add("fitness", "At its end") { $0.fitness.after.fitness.rounded(places: 1) }
    fields.add("fitness_before", "At its start") { $0.fitness.before.fitness.rounded(places: 1) }
    fields.add("form", "At its end") { $0.fitness.after.form.rounded(places: 1) }
    fields.add("form_band", "The name of that form's band", \.band.name)
    fields.add("form_bands", "Lowest first") { _ in FormBand.all }
    fields.add("ftps", "On the first day, at each change of FTP or weight, and on the last", \.ftps)
    fields.add("zone_names", "Those of `zones_s`") { _ in Zones.cogganNames }
    fields.add("weeks", "Oldest first", \.weeks)
  }
}
