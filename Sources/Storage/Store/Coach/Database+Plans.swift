import Training
import WatthouseBasics
import WatthouseSQLite

/// A plan as its row holds it.
package typealias StoredPlan = (
  start: CalendarDay, revised: CalendarDay, event: CalendarDay?, eventName: String?, minutes: [Int]
)

/// What an athlete has settled for one day.
package struct StoredDayChoice: Hashable, Sendable {
  package let day: CalendarDay
  package let kind: String
  package let workoutId: String?
  package let routeId: Int?
  package let madeOn: CalendarDay
  package let movedFrom: CalendarDay?

  package init(
    day: CalendarDay, kind: String, workoutId: String? = nil, routeId: Int? = nil,
    madeOn: CalendarDay, movedFrom: CalendarDay? = nil
  ) {
    (self.day, self.kind, self.madeOn) = (day, kind, madeOn)
    (self.workoutId, self.routeId, self.movedFrom) = (workoutId, routeId, movedFrom)
  }
}

extension Database {
  package func plan(athleteId: Int) throws -> StoredPlan? {
    try row(
      """
      SELECT start_day, revised_day, event_day, event_name, minutes FROM plan
      WHERE athlete_id = \(athleteId)
      """
    ) { row in
      try (row[0], row[1], row[2], row[3], JSON.decode([Int].self, from: (row[4] as String).utf8))
    }
  }

  package func save(_ plan: StoredPlan, athleteId: Int) throws {
    let name = try plan.eventName?.trimmed(as: "the event's name", limit: 100)
    try run(
      """
      REPLACE INTO plan VALUES (\(athleteId), \(plan.start), \(plan.revised), \(plan.event),
        \(name), \(try JSON.encode(plan.minutes)))
      """)
  }

  package func removePlan(athleteId: Int) throws {
    try run("DELETE FROM plan WHERE athlete_id = \(athleteId)")
  }

  package func dayChoices(athleteId: Int, days: ClosedRange<CalendarDay>) throws
    -> [StoredDayChoice]
  {
    try rows(
      """
      SELECT day, kind, workout_id, route_id, made_on, moved_from FROM plan_day
      WHERE athlete_id = \(athleteId) AND day BETWEEN \(days.lowerBound) AND \(days.upperBound)
      """
    ) {
      try StoredDayChoice(
        day: $0[0], kind: $0[1], workoutId: $0[2], routeId: $0[3], madeOn: $0[4], movedFrom: $0[5])
    }
  }

  package func save(_ choice: StoredDayChoice, athleteId: Int) throws {
    try run(
      """
      REPLACE INTO plan_day VALUES (\(athleteId), \(choice.day), \(choice.kind),
        \(choice.workoutId), \(choice.routeId), \(choice.madeOn), \(choice.movedFrom))
      """)
  }

  package func removeDayChoices(athleteId: Int, days: ClosedRange<CalendarDay>) throws {
    try run(
      """
      DELETE FROM plan_day
      WHERE athlete_id = \(athleteId) AND day BETWEEN \(days.lowerBound) AND \(days.upperBound)
      """)
  }
}
