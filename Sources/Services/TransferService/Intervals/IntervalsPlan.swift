import Training
import WatthouseBasics
import WatthouseStore

/// The workouts that are planned on intervals.icu.
package struct IntervalsPlan: JSONObject {
  package enum Span: String, Sendable {
    /// Today's rides and rows.
    case today
    /// Today and the next seven days, with every sport.
    case week

    var days: ClosedRange<CalendarDay> {
      let today = CalendarDay.today
      return today...today.advanced(by: self == .week ? 7 : 0)
    }
  }

  let workouts: [ScheduledWorkout]
  let problem: String?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("workouts", "As they were last read. It is empty without a connection") {
      $0.workouts.map(PlanEntry.init)
    }
    fields.add("problem", "Why the plan could not be read again", \.problem)
  }
}

extension ScheduledWorkout {
  /// Whether it is for a machine that Watthouse can lead a workout on.
  var isRideOrRow: Bool { Discipline.sportsWithFTP.contains { $0 == sport } }
}

private struct PlanEntry: JSONValue {
  static var schema: JSONSchema { .oneOf([IntervalsWorkout.schema, IntervalsNote.schema]) }

  let planned: ScheduledWorkout

  var json: JSON {
    planned.workout.map { IntervalsWorkout(planned: planned, workout: $0).json }
      ?? IntervalsNote(planned: planned).json
  }
}

private struct IntervalsWorkout: JSONObject {
  let planned: ScheduledWorkout
  let workout: Workout

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.workout)
    fields.include { CalendarFacts(planned: $0.planned) }
    fields.add("can_start", "Whether it is a ride or a row", \.planned.isRideOrRow)
    fields.add("warning", "What its steps leave out", \.planned.problem)
  }
}

/// A planned workout that has no steps.
private struct IntervalsNote: JSONObject {
  let planned: ScheduledWorkout

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "What it is called", \.planned.name)
    fields.add("sport", "Like `cycling` or `running`", \.planned.sport.rawValue)
    fields.include { CalendarFacts(planned: $0.planned) }
    fields.add("error", "Why it has no steps") { $0.planned.problem ?? "" }
  }
}

private struct CalendarFacts: JSONObject {
  let planned: ScheduledWorkout

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("event_id", "Its id on the calendar", \.planned.eventId)
    fields.add("day", "The day that it is planned for", \.planned.day.description)
    fields.add("text", "The calendar's description of it", \.planned.text)
    fields.add("planned_s", "The length that the calendar expects", \.planned.seconds)
    fields.add("planned_load", "The load that the calendar expects", \.planned.load)
  }
}
