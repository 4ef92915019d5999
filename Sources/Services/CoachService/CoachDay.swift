import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseTrainingFiles
import WatthouseWorkoutService

/// A day as the pages and the commands show it: the advice, and what was done.
package struct CoachDay: JSONObject {
  package enum Kind: String, JSONChoice { case workout, rest, event }

  struct Done: JSONObject {
    let session: Session

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("activity_id", "The activity", \.session.id)
      fields.add("name", "What it is called", \.session.name)
      fields.add("duration_s", "Without pauses", \.session.seconds)
      fields.add("load", "100 is an hour at threshold") {
        Double(Words.asInHistory($0.session.load))
      }
      fields.add("is_hard", "Whether it made a hard day", \.session.isHard)
      fields.add(
        "is_unrated", "Present for a workout of which the athlete has not said how it felt"
      ) {
        $0.session.workout != nil && $0.session.perceivedEffort == nil ? true : nil
      }
    }
  }

  package let day: CalendarDay
  /// `nil` for a past day about which the plan said nothing.
  package let advice: Advice?
  let eventName: String?
  let done: [Done]
  let workout: Workout?
  let blocks: [WorkoutFigures.Block]?
  let isPast: Bool
  /// What was set for it before the plan last changed, if that was something else.
  package let was: String?
  let movedFrom: CalendarDay?
  let movedTo: CalendarDay?
  /// The text is long, and only the commands need it.
  var includesText = false

  init(_ day: CalendarDay, _ advice: Advice?, was before: Advice? = nil, _ briefing: Briefing) {
    (self.day, self.advice, isPast) = (day, advice, day < briefing.coach.today)
    eventName = advice?.isEvent == true ? briefing.coach.plan?.eventName ?? "Your event" : nil
    done = briefing.sessions.suffix(100).filter { $0.day == day }.map(Done.init)
    workout = advice?.assignment.flatMap(briefing.catalogue.workout)
    blocks = workout.map { WorkoutFigures.profile(of: $0, for: briefing.athlete) }
    movedFrom = briefing.coach.choices[day]?.movedFrom
    movedTo = advice?.choice == .moved ? briefing.coach.movedTo(from: day) : nil
    was = advice?.isDone == false ? before.flatMap { Self.words(for: $0, replacedBy: advice) } : nil
  }

  /// `nil` if they come to the same.
  private static func words(for before: Advice, replacedBy advice: Advice?) -> String? {
    guard let old = before.assignment else { return advice?.assignment == nil ? nil : "Rest" }
    guard let new = advice?.assignment else { return old.name }
    // Easy workouts take turns, so one pattern in place of another is no change.
    let areEasy = [old, new].allSatisfy { $0.recipe != nil && $0.zone == .endurance }
    if old.seconds == new.seconds { return areEasy || old.name == new.name ? nil : old.name }
    return old.name == new.name ? "\(old.name), \(Words.length(seconds: old.seconds))" : old.name
  }

  package var kind: Kind { eventName != nil ? .event : assignment == nil ? .rest : .workout }
  package var assignment: Assignment? { advice?.assignment }
  package var name: String? { eventName ?? assignment?.name }
  package var text: String? { workout.map { WorkoutText.write($0, withName: false) } }

  package var withText: Self {
    var day = self
    day.includesText = true
    return day
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("day", "Like 2024-01-31", \.day)
    fields.add("kind", "What it is for. It is `rest` too once the day's training is done", \.kind)
    fields.add("reason", "Why, in the athlete's own figures", \.advice?.reason)
    fields.add("warning", "The rule that the athlete's own choice breaks", \.advice?.warning)
    fields.add("name", "Of the workout, the route or the event", \.name)
    fields.add("zone", "The kind of work", \.assignment?.zone)
    fields.add("level", "Of one of the coach's workouts, from 1 to 10") {
      $0.assignment?.zone == .recovery ? nil : $0.assignment?.recipe?.rung.level
    }
    fields.add("duration_s", "Its expected length", \.assignment?.seconds)
    fields.add("load", "Its expected load") { $0.assignment?.load.rounded() }
    fields.add("is_hard", "Whether it makes a hard day", \.assignment?.isHard)
    fields.add("notes", "What the workout is for") {
      $0.workout.flatMap { $0.notes.isEmpty ? nil : $0.notes }
    }
    fields.add("text", "The workout as text. Only the commands give it") {
      $0.includesText ? $0.text : nil
    }
    fields.add("profile", "The steps, to draw") { $0.includesText ? nil : $0.blocks }
    fields.add("workout_id", "To ride, read or export it", \.assignment?.source.workoutId)
    fields.add("route_id", "The route to ride", \.assignment?.source.routeId)
    fields.add("event_id", "Its number at intervals.icu") { day -> Int? in
      if case .scheduled(let id) = day.assignment?.source { id } else { nil }
    }
    fields.add(
      "choice", "What was settled for it, where the coach did not choose", \.advice?.choice)
    fields.add("moved_from", "The day that its workout was moved from", \.movedFrom)
    fields.add("moved_to", "The day that its workout was moved to", \.movedTo)
    fields.add("phase", "What this stretch of the plan is for", \.advice?.phase)
    fields.add("was", "What was set before the plan changed", \.was)
    fields.add("fitness", "Expected at its end, or on the morning of the event") {
      $0.isPast ? nil : $0.advice?.fitness.fitness.rounded(places: 1)
    }
    fields.add("form", "Expected at the same time") {
      $0.isPast ? nil : $0.advice?.fitness.form.rounded(places: 1)
    }
    fields.add("is_done", "Present if today's training is done") {
      $0.advice?.isDone == true ? true : nil
    }
    fields.add("done", "What was really done") { $0.done.isEmpty ? nil : $0.done }
  }
}

extension Assignment.Source {
  var workoutId: String? {
    switch self {
    case .coach(let recipe): recipe.id
    case .library(let id): id
    case .route, .scheduled: nil
    }
  }

  var routeId: Int? { if case .route(let id) = self { id } else { nil } }
}
