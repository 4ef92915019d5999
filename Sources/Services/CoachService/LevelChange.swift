import WatthouseBasics
import WatthouseCoach
import WatthouseStore

/// What one of the coach's workouts did to a level.
package struct LevelChange: JSONObject {
  var move: Levels.Move?
  var note: String?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("move", "Absent unless it was one of the coach's workouts, and counts", \.move)
    fields.add("note", "Why one of the coach's workouts moves no level, or not for good", \.note)
  }
}

extension LevelChange {
  init(of record: ActivityRecord, riding rung: Rung, _ briefing: Briefing) {
    let session = briefing.sessions.last { $0.id == record.id }
    let isDemo = record.origin == .demo
    move = briefing.coach.moves[record.id]
    if move != nil {
      note =
        isDemo
        ? "So that you can try it, the coach counts the demo until your first real activity."
        : nil
    } else if session == nil {
      note =
        isDemo
        ? "This was on demo devices and you have real activities, so it moves no level. "
          + "On real devices, your answer sets the next workout."
        : "This recording does not count as training, so it moves no level."
    } else if session?.isTraining == false {
      note = "It lasted under 10 minutes, so it moves no level."
    } else if rung.zone == .recovery {
      note = "Recovery has no level."
    } else {
      note =
        "It was not measured in the sport and the way that you are coached, so it moves no level."
    }
  }
}

extension Levels.Move: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("zone", "The kind of work", \.result.rung.zone)
    fields.add("workout_level", "The level of the workout", \.result.rung.level)
    fields.add("held_fraction", "The share of its work that was done") {
      $0.result.heldShare.rounded(places: 2)
    }
    fields.add("before", "The athlete's level before it", \.before)
    fields.add("after", "And after it", \.after)
    fields.add("reason", "Why it moved so", \.reason)
  }
}
