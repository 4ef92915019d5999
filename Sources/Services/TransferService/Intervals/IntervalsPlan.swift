import Training
import WatthouseBasics
import WatthouseFileDecoding

/// A workout on an athlete's calendar at intervals.icu.
struct ScheduledWorkout: Sendable {
  let eventId: Int
  let name: String
  let workout: Result<Workout, FileError>
}

/// The workouts that are planned on intervals.icu.
package struct IntervalsPlan: JSONObject {
  let workouts: [ScheduledWorkout]
  var problem: String?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("workouts", "It is empty without a connection") { $0.workouts.map(PlanEntry.init) }
    fields.add("problem", "Why the plan could not be read", \.problem)
  }
}

private struct PlanEntry: JSONValue {
  static var schema: JSONSchema { .oneOf([IntervalsWorkout.schema, IntervalsNote.schema]) }

  let planned: ScheduledWorkout

  var json: JSON {
    switch planned.workout {
    case .success(let workout): IntervalsWorkout(planned: planned, workout: workout).json
    case .failure(let error): IntervalsNote(planned: planned, error: error.cause).json
    }
  }
}

private struct IntervalsWorkout: JSONObject {
  let planned: ScheduledWorkout
  let workout: Workout

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.workout)
    fields.add("event_id", "Its id on the calendar", \.planned.eventId)
  }
}

/// A planned workout that has no steps to ride.
private struct IntervalsNote: JSONObject {
  let planned: ScheduledWorkout
  let error: String

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("event_id", "Its id on the calendar", \.planned.eventId)
    fields.add("name", "What it is called", \.planned.name)
    fields.add("error", "Why it has no steps", \.error)
  }
}
