import Training
import WatthouseBasics
import WatthouseStore

/// The best-power curve, and what follows from it.
package struct BestEfforts: JSONObject {
  let sport: Sport
  let sports: [String]
  let bests: [PowerCurve.Best]
  let ftp: Power?

  private var fit: CriticalPower? { CriticalPower(fitting: bests.map(\.effort)) }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("sport", "The sport of the curve", \.sport)
    fields.add("sports", "Those in which the athlete has efforts", \.sports)
    fields.add("efforts", "Shortest first", \.bests)
    fields.add("ftp_w", "The athlete's, today", \.ftp?.watts)
    fields.add("estimated_ftp_w", "95% of the best 20 minutes") {
      $0.bests.map(\.effort).estimatedFTP?.watts.rounded()
    }
    fields.add("is_fit_plausible", "False if W′ shows that the efforts were not all out") {
      $0.fit?.isPlausible
    }
    fields.includeIfPresent(\.fit)
  }
}

/// What was done in a period, to set beside another.
package struct PeriodSummary: JSONObject {
  let days: ClosedRange<CalendarDay>
  let activities: [JudgedActivity]
  let fitness: Fitness
  let ftp: DatedFTP?
  let bests: [PowerCurve.Best]

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("from", "The first day", \.days.lowerBound)
    fields.add("to", "The last day", \.days.upperBound)
    fields.include { PeriodTotals(counted: $0.activities) }
    fields.include { ZoneTimes($0.activities) }
    fields.add("fitness", "At its end") { $0.fitness.fitness.rounded(places: 1) }
    fields.add("ftp_w", "At its end", \.ftp?.ftp.watts)
    fields.add("w_per_kg", "That FTP over the weight", \.ftp?.wattsPerKilogram)
    fields.add("efforts", "Its best-power curve", \.bests)
  }
}

extension HistoryService {
  package func fitness(athleteId: Int?, days: ClosedRange<CalendarDay>, withDemo: Bool = false)
    async throws
    -> FitnessHistory
  {
    try await read {
      try FitnessHistory(athleteId: $0.athleteId(athleteId), days: days, withDemo: withDemo, in: $0)
    }
  }

  package func progress(
    athleteId: Int?, sport: Sport?, days: ClosedRange<CalendarDay>, withDemo: Bool = false
  ) async throws
    -> ProgressReport
  {
    try await read {
      try ProgressReport(
        athleteId: $0.athleteId(athleteId), sport: sport, days: days, withDemo: withDemo, in: $0)
    }
  }

  /// With no sport, the totals are of all sports, and the FTP and the efforts are cycling's.
  package func period(
    athleteId: Int?, sport: Sport?, days: ClosedRange<CalendarDay>, withDemo: Bool = false
  ) async throws
    -> PeriodSummary
  {
    try await read { records in
      // Days that are still to come would only show fitness fading.
      let end = min(days.upperBound, max(days.lowerBound, .today))
      let athlete = try records.athlete(id: athleteId, on: end...end)
      let filter = ActivityFilter(athleteId: athlete.id, sport: sport, days: days)
      return try PeriodSummary(
        days: days,
        activities: records.judge(
          records.countedRecords(matching: filter, withProfiles: true, withDemo: withDemo)),
        fitness: FitnessHistory(
          athleteId: athlete.id, days: end...end, withDemo: withDemo, in: records
        ).after,
        ftp: DatedFTP(of: athlete, for: sport ?? .cycling, on: end),
        bests: PowerCurve(athleteId: athlete.id, sport: sport ?? .cycling, in: records).bests(
          on: days)
      )
    }
  }

  /// The curve of `days`, or with `nil`, of all time up to `lastDay`.
  package func bestEfforts(
    athleteId: Int?, sport: Sport, days: ClosedRange<CalendarDay>?, lastDay: CalendarDay?
  ) async throws -> BestEfforts {
    try await read { records in
      let athlete = try records.athlete(id: athleteId, on: CalendarDay.today...CalendarDay.today)
      let curve = PowerCurve(athleteId: athlete.id, sport: sport, in: records)
      return try BestEfforts(
        sport: sport, sports: PowerCurve.sports(ofAthlete: athlete.id, in: records),
        bests: days.map(curve.bests(on:))
          ?? curve.bests(before: lastDay?.advanced(by: 1).localStart ?? .max),
        ftp: athlete.ftp(for: sport))
    }
  }
}
