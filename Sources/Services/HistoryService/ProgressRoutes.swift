import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseSQLite
import WatthouseStore

extension HistoryService {
  private static let to = Field.string("to", "The last day, like 2024-01-31. Absent: today")
  /// Load from longer ago adds under 0.02% to fitness, so it is not read.
  private static let fitnessMemoryDays = 365

  var progressRoutes: [Route] {
    [
      Route(
        .get, "/api/calendar", "List activities by week, with totals",
        query: [.athleteId, .string("from", "The first day. Absent: four weeks before"), Self.to],
        returns: .json(
          "Whole weeks, oldest first",
          [
            .array("weeks", "`monday`, `activities`, and the totals of those that count"),
            .string("earlier_day", "The day of the last activity before `from`"),
          ])
      ) { request in
        let days = try request.days(usually: 28, atMost: 400)
        return try await answer(request) { try Self.calendar(of: $1, on: days, in: $0) }
      },
      Route(
        .get, "/api/best-efforts", "Read the best-power curve",
        query: [
          .athleteId, .string("sport", "Absent: cycling"),
          .string("from", "The first day. Absent: all time"), Self.to,
        ],
        returns: .json(
          "The curve, and what follows from it",
          [
            .array("efforts", "`duration_s`, `power_w`, `activity_id` and `day`"),
            .number("critical_power_w", "Fitted to the efforts of 2 to 20 minutes"),
            .number("w_prime_kj", "The work that can be done above critical power"),
            .boolean("is_fit_plausible", "False if W′ shows that the efforts were not all out"),
            .number("estimated_ftp_w", "95% of the best 20 minutes"),
            .array("sports", "Those in which the athlete has efforts"),
          ]), handler: bestEfforts),
      Route(
        .get, "/api/fitness", "Read fitness, fatigue and form",
        query: [.athleteId, .string("from", "The first day. Absent: 90 days before"), Self.to],
        returns: .json(
          "`from`, and lists with a value for each day from then",
          ["load", "fitness", "fatigue", "form"].map { .array($0, "At the day's end") })
      ) { request in
        let days = try request.days(usually: 90, atMost: 36_600)
        return try await answer(request) { try Self.fitness(of: $1, on: days, in: $0) }
      },
    ]
  }

  private static func calendar(
    of athlete: Athlete, on days: ClosedRange<CalendarDay>, in database: Database
  ) throws -> JSON {
    let (first, last) = (days.lowerBound.monday, days.upperBound.monday)
    let records = try database.records(athleteId: athlete.id, days: first...last.advanced(by: 6))
    let byWeek = Dictionary(grouping: records, by: \.day.monday)
    let weeks: [JSON] = stride(from: first, through: last, by: 7).map { monday in
      let records = byWeek[monday] ?? []
      let counted = records.filter(\.counts)
      func total(_ figure: (ActivityRecord) -> Double?) -> Double? {
        let known = counted.compactMap(figure)
        return known.isEmpty ? nil : known.reduce(0, +).rounded(places: 1)
      }
      return [
        "monday": monday, "count": counted.count,
        "moving_s": total { Double($0.summary.movingSeconds) },
        "distance_m": total(\.summary.distanceMetres), "work_kj": total(\.summary.workKilojoules),
        "load": total { $0.load(of: athlete)?.load },
        "activities": records.map { $0.json(for: athlete) },
      ]
    }
    let earlier: Int? = try database.value(
      """
      SELECT max(listed_at) FROM activity WHERE athlete_id = \(athlete.id)
        AND listed_at < \(days.lowerBound.localStart) AND deleted_at IS NULL
      """)
    return ["weeks": weeks, "earlier_day": earlier.map(CalendarDay.init(local:))]
  }

  @Sendable private func bestEfforts(_ request: Request) async throws -> Response {
    let sport = try request.query("sport").map(Sport.init(parsing:)) ?? .cycling
    let days = try request.day("from") == nil ? nil : request.days(usually: 1, atMost: .max)
    let end = try request.day("to")?.advanced(by: 1).localStart ?? .max
    return try await answer(request) { database, athlete in
      let curve = PowerCurve(athleteId: athlete.id, sport: sport, in: database)
      let bests = try days.map(curve.bests(on:)) ?? curve.bests(before: end)
      let efforts = bests.map(\.effort)
      let fit = CriticalPower(fitting: efforts)
      let json: JSON = [
        "sport": sport.rawValue,
        "sports": try PowerCurve.sports(ofAthlete: athlete.id, in: database),
        "efforts": bests.map(\.json), "ftp_w": athlete.ftp(for: sport)?.watts,
        "estimated_ftp_w": efforts.estimatedFTP?.watts.rounded(),
        "is_fit_plausible": fit?.isPlausible,
      ]
      return json.merging(fit?.json ?? .null)
    }
  }

  private static func fitness(
    of athlete: Athlete, on days: ClosedRange<CalendarDay>, in database: Database
  ) throws -> JSON {
    let span = days.lowerBound.advanced(by: -fitnessMemoryDays)...days.upperBound
    var loads: [CalendarDay: Double] = [:]
    for record in try database.records(athleteId: athlete.id, days: span) where record.counts {
      loads[record.day, default: 0] += record.load(of: athlete)?.load ?? 0
    }
    var state = Fitness()
    var shown: [(load: Double, state: Fitness)] = []
    for day in span {
      state.add(dayWithLoad: loads[day] ?? 0)
      if day >= days.lowerBound { shown.append((loads[day] ?? 0, state)) }
    }
    func list(_ value: ((load: Double, state: Fitness)) -> Double) -> [Double] {
      shown.map { value($0).rounded(places: 1) }
    }
    return [
      "from": days.lowerBound, "load": list(\.load), "fitness": list(\.state.fitness),
      "fatigue": list(\.state.fatigue), "form": list(\.state.form),
    ]
  }
}

extension Request {
  /// The days from `from` to `to`.
  fileprivate func days(usually count: Int, atMost limit: Int) throws -> ClosedRange<CalendarDay> {
    let last = try day("to") ?? .today
    let first = try day("from") ?? last.advanced(by: 1 - count)
    guard first <= last else { throw APIError.badRequest("the first day is after the last") }
    guard first.distance(to: last) < limit else {
      throw APIError.badRequest("the period is too long: ask for at most \(limit) days")
    }
    return first...last
  }
}
