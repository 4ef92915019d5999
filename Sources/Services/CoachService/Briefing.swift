import Training
import WatthouseCoach
import WatthouseStore
import WatthouseWorkoutService

/// An athlete's coach on a day, with all that was read to make it. Only a year of the history is
/// read, so a longer one costs nothing.
struct Briefing {
  /// Load from longer ago adds under 0.02% to fitness.
  private static let loadDays = 365
  /// How far back the shape of each session is read, for levels and hard days.
  private static let detailDays = 180

  let athlete: Athlete
  let coach: Coach
  /// Oldest first, and one for each other.
  let records: [ActivityRecord]
  let sessions: [Session]
  /// The steps of what is pinned or scheduled, and of tests.
  let catalogue: Catalogue

  /// Demo rides stand in until there is a real one, so that the coach can be tried with no devices.
  var isFromDemo: Bool { records.first.map { !$0.origin.counts } ?? false }
  var ftp: Power? { athlete.ftp(for: coach.gauge.kind.sport, on: coach.today) }

  init(athleteId: Int?, today: CalendarDay, in database: Records) throws {
    let (first, detailed) = (
      today.advanced(by: -Self.loadDays), today.advanced(by: -Self.detailDays)
    )
    let athlete = try database.athlete(id: athleteId, on: first...today)
    let gauge = Gauge(of: athlete, on: today)
    let older = try database.countedRecords(
      matching: .init(athleteId: athlete.id, days: first...detailed.advanced(by: -1)))
    let recent = try database.records(
      matching: .init(athleteId: athlete.id, days: detailed...today)
    )
    .filter { $0.state != .riding }
    let real = older + recent.filter(\.counts)
    records = (real.isEmpty ? recent.filter { $0.origin == .demo } : real)
      .sorted { $0.listedAt < $1.listedAt }
    sessions = records.map { Session($0, of: athlete, coachedBy: gauge) }

    let days = today.advanced(by: -60)...today.advanced(by: Plan.mostDaysToEvent)
    var catalogue = Catalogue(athlete: athlete, gauge: gauge)
    let choices = try catalogue.choices(on: days, in: database)
    let plan = try database.plan(athleteId: athlete.id).map {
      try Plan(
        start: $0.start, revised: $0.revised, event: $0.event, eventName: $0.eventName,
        minutes: $0.minutes)
    }
    let needsTest = gauge.kind != .heartRate && athlete.ftp(for: gauge.kind.sport, on: today) == nil
    coach = Coach(
      today: today, gauge: gauge, needsTest: needsTest, sessions: sessions, plan: plan,
      choices: choices)
    (self.athlete, self.catalogue) = (athlete, catalogue)
  }
}

extension Session {
  fileprivate init(_ record: ActivityRecord, of athlete: Athlete, coachedBy gauge: Gauge) {
    let summary = record.summary
    let isOwnSport = gauge.kind == .heartRate || summary.sport == gauge.kind.sport
    // Until there is an FTP, the coach's own targets rest on an assumed one.
    let assumed =
      isOwnSport && gauge.kind != .heartRate ? Power(watts: Double(gauge.threshold)) : nil
    let load = record.load(of: athlete) ?? summary.load(ftp: assumed)
    let watts = (record.ftp(of: athlete) ?? assumed)?.watts
    let profile = record.profile

    var measured: (gauge: Gauge, values: Histogram)?
    if let profile, let watts, profile.power.seconds * 2 > summary.movingSeconds,
      summary.averageWatts ?? 0 > 0
    {
      measured = (Gauge(.power, threshold: watts), profile.power)
    } else if profile != nil, record.heartRates.seconds * 2 > summary.movingSeconds {
      let threshold = athlete.heartRateModel(for: summary.sport, on: record.day).thresholdBpm
      let own = gauge.kind == .heartRate ? gauge : Gauge(.heartRate, threshold: threshold)
      measured = (own, record.heartRates)
    }
    let even = Histogram.Band(
      value: Int(saturating: 100 * (load?.intensity ?? 0)), seconds: summary.movingSeconds)
    self.init(
      id: record.id, day: record.day,
      name: summary.name ?? "Your \(summary.sport.rawValue) session",
      seconds: summary.movingSeconds, load: load?.load ?? 0,
      efforts: measured.map { $0.gauge.efforts(in: $0.values, over: summary.movingSeconds) }
        ?? Histogram(bands: [even]))
    isOutdoors = record.setting == .outdoor
    isByTotals = measured == nil || record.isTotalsOnly
    showsLevel = isOwnSport && !isByTotals
    isByHeartRate = measured?.gauge.kind == .heartRate
    isTest = record.test != nil && record.origin.counts && isOwnSport
    (workout, perceivedEffort) = (record.plan?.name, record.perceivedEffort)
    if gauge.kind != .heartRate, athlete.ftp(for: summary.sport) != nil { ftp = watts?.rounded() }
  }
}
