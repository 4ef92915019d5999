import Training
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore

extension HistoryEndpoints {
  var progressRoutes: [Route] {
    func period(from: String) -> [Field] {
      [
        .athleteId, .string("from", "The first day. Absent: \(from)"),
        .string("to", "The last day, like 2024-01-31. Absent: today"),
      ]
    }
    let anySport = Field.string("sport", "Absent: all sports, with cycling's FTP and efforts")
    let demo = Field.boolean("demo", "Count demo rides too, as the coach does until a real one")
    return [
      Route(
        .get, "/api/calendar", "List activities by week, with totals",
        query: period(from: "four weeks before"), answer: "Whole weeks"
      ) {
        try await history.calendar(
          athleteId: $0.integer("athlete_id"), days: $0.days(usually: 28, atMost: 400))
      },
      Route(
        .get, "/api/year", "Sum up a year by month and by day",
        query: [.athleteId, .integer("year", "Absent: this one"), .string("sport", "Absent: all")],
        answer: "The year"
      ) {
        try await history.year(
          $0.integer("year", in: 1970...9998) ?? CalendarDay.today.year,
          athleteId: $0.integer("athlete_id"), sport: $0.sport())
      },
      Route(
        .get, "/api/period", "Sum up a period",
        query: period(from: "90 days before") + [anySport, demo],
        answer: "The period"
      ) {
        try await history.period(
          athleteId: $0.integer("athlete_id"), sport: $0.sport(), days: $0.days(usually: 90),
          withDemo: $0.flag("demo"))
      },
      Route(
        .get, "/api/progress", "Tell what has changed over a period",
        query: period(from: "90 days before") + [anySport, demo], answer: "The changes"
      ) {
        try await history.progress(
          athleteId: $0.integer("athlete_id"), sport: $0.sport(), days: $0.days(usually: 90),
          withDemo: $0.flag("demo"))
      },
      Route(
        .get, "/api/fitness", "Read fitness, fatigue and form",
        query: period(from: "90 days before") + [demo],
        answer: "Lists with a value for each day"
      ) {
        try await history.fitness(
          athleteId: $0.integer("athlete_id"), days: $0.days(usually: 90), withDemo: $0.flag("demo")
        )
      },
      Route(
        .get, "/api/best-efforts", "Read the best-power curve",
        query: period(from: "all time") + [.string("sport", "Absent: cycling")],
        answer: "The curve, and what follows from it"
      ) { request -> BestEfforts in
        let days = try request.day("from") == nil ? nil : request.days(usually: 1, atMost: .max)
        return try await history.bestEfforts(
          athleteId: request.integer("athlete_id"), sport: request.sport() ?? .cycling, days: days,
          lastDay: request.day("to"))
      },
    ]
  }
}
