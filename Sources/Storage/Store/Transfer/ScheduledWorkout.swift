import Training
import WatthouseBasics
import WatthouseSQLite

/// A workout on an athlete's calendar at intervals.icu, as it was last read.
package struct ScheduledWorkout: Hashable, Sendable {
  package let eventId: Int
  package let day: CalendarDay
  package let name: String
  package let sport: Sport
  /// The calendar's description, steps and all.
  package var text: String?
  /// The length and the load that the calendar expects.
  package var seconds: Double?
  package var load: Double?
  /// It is `nil` if the calendar gives no steps, or none that can be read.
  package var workout: Workout?
  /// Why there are no steps or, if there are, what they leave out.
  package var problem: String?

  package init(eventId: Int, day: CalendarDay, name: String, sport: Sport) {
    self.eventId = eventId
    self.day = day
    self.name = name
    self.sport = sport
  }
}

extension Database {
  /// What is planned for these days, in the calendar's order. It needs no network.
  package func scheduledWorkouts(athleteId: Int, days: ClosedRange<CalendarDay>) throws
    -> [ScheduledWorkout]
  {
    try rows(
      """
      SELECT event_id, day, name, sport, text, duration_s, load, workout, problem
      FROM scheduled_workout WHERE athlete_id = \(athleteId)
        AND day BETWEEN \(days.lowerBound.number) AND \(days.upperBound.number)
      ORDER BY day, rowid
      """
    ) { row in
      var planned = try ScheduledWorkout(
        eventId: row[0], day: CalendarDay(number: row[1]), name: row[2], sport: row[3])
      planned.text = try row[4]
      planned.seconds = try row[5]
      planned.load = try row[6]
      planned.workout = try (row[7] as String?).map { try JSON.decode(Workout.self, from: $0.utf8) }
      planned.problem = try row[8]
      return planned
    }
  }

  package func replaceScheduledWorkouts(with workouts: [ScheduledWorkout], athleteId: Int) throws {
    try run("DELETE FROM scheduled_workout WHERE athlete_id = \(athleteId)")
    for planned in workouts {
      try run(
        """
        REPLACE INTO scheduled_workout VALUES (\(athleteId), \(planned.eventId),
          \(planned.day.number), \(planned.name), \(planned.sport), \(planned.text),
          \(planned.seconds), \(planned.load), \(try planned.workout.map { try JSON.encode($0) }),
          \(planned.problem))
        """)
    }
  }
}
