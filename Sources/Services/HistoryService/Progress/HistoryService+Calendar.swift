import Training
import WatthouseBasics
import WatthouseStore

/// Whole weeks of activities.
package struct ActivityCalendar: JSONObject {
  struct Week: JSONObject {
    let monday: CalendarDay
    let activities: [JudgedActivity]

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("monday", "Its first day", \.monday)
      fields.include { PeriodTotals($0.activities) }
      fields.add("activities", "Oldest first", \.activities)
    }
  }

  let weeks: [Week]
  let earlierDay: CalendarDay?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("weeks", "Oldest first", \.weeks)
    fields.add("earlier_day", "The day of the last activity before `from`", \.earlierDay)
  }
}

package struct YearSummary: JSONObject {
  struct Month: JSONObject {
    let name: String
    let totals: PeriodTotals

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("month", "Like 2024-03", \.name)
      fields.include(\.totals)
    }
  }

  let year: Int
  let firstYear: Int?
  let totals: PeriodTotals
  let months: [Month]
  let days: [PeriodTotals]

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("year", "Which it is", \.year)
    fields.add("first_year", "That of the athlete's first activity", \.firstYear)
    fields.include(\.totals)
    fields.add("months", "All twelve", \.months)
    fields.add("daily_load", "For each day from 1 January") { $0.days.map { $0.load ?? 0 } }
    fields.add("daily_moving_s", "Likewise") { $0.days.map(\.movingSeconds) }
  }
}

extension HistoryService {
  /// The weeks that hold these days.
  package func calendar(athleteId: Int?, days: ClosedRange<CalendarDay>) async throws
    -> ActivityCalendar
  {
    try await read { records in
      let athleteId = try records.athleteId(athleteId)
      let whole = days.lowerBound.monday...days.upperBound.monday.advanced(by: 6)
      let found = try records.records(matching: ActivityFilter(athleteId: athleteId, days: whole))
      return try ActivityCalendar(
        weeks: records.judge(found.reversed()).byWeek(over: days).map(ActivityCalendar.Week.init),
        earlierDay: records.lastActiveDay(athleteId: athleteId, before: days.lowerBound))
    }
  }

  package func year(_ year: Int, athleteId: Int?, sport: Sport?) async throws -> YearSummary {
    guard let days = CalendarDay.days(inYear: year) else {
      throw Refusal.invalid("the year must be like 2024")
    }
    return try await read { records in
      let athleteId = try records.athleteId(athleteId)
      let filter = ActivityFilter(athleteId: athleteId, sport: sport, days: days)
      let all = try records.judge(records.countedRecords(matching: filter))
      let byDay = Dictionary(grouping: all, by: \.record.day)
      let months = Dictionary(grouping: days) { String($0.description.prefix(7)) }
      return YearSummary(
        year: year, firstYear: try records.firstActiveDay(athleteId: athleteId)?.year,
        totals: PeriodTotals(all),
        months: months.sorted { $0.key < $1.key }.map { name, days in
          YearSummary.Month(name: name, totals: PeriodTotals(days.flatMap { byDay[$0] ?? [] }))
        },
        days: days.map { PeriodTotals(byDay[$0] ?? []) })
    }
  }
}

extension [JudgedActivity] {
  /// Each week that holds one of these days, oldest first, empty ones too.
  func byWeek(over days: ClosedRange<CalendarDay>) -> [(monday: CalendarDay, [JudgedActivity])] {
    let weeks = Dictionary(grouping: self, by: \.record.day.monday)
    return stride(from: days.lowerBound.monday, through: days.upperBound.monday, by: 7).map {
      ($0, weeks[$0] ?? [])
    }
  }
}
