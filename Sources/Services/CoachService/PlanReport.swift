import Training
import WatthouseBasics
import WatthouseCoach

/// A plan as it stands after what was really done.
package struct PlanReport: JSONObject {
  package let today: CalendarDay
  package let plan: Plan?
  /// From this week's Monday. There are none without a plan, or once it is over.
  package let days: [CoachDay]
  package let causes: [Review.Cause]
  let athleteId: Int
  let fitness: Fitness
  /// What was expected for the last day before the causes.
  private var lastFitnessBefore: Fitness?

  init(_ briefing: Briefing) {
    let coach = briefing.coach
    (today, plan, athleteId, fitness) = (
      coach.today, coach.plan, briefing.athlete.id, coach.fitness
    )
    guard let plan, plan.lastDay(from: today) >= today else {
      (days, causes) = ([], [])
      return
    }
    let review = Review(coach, sessions: briefing.sessions)
    // Further off, every small change moves the rotation of workouts, and means little.
    let near = today.advanced(by: 14)
    days =
      (today.monday..<today).map { CoachDay($0, review.advised[$0], briefing) }
      + coach.days(through: plan.lastDay(from: today)).map {
        let isTold = $0.day < near || $0.choice != nil
        return CoachDay($0.day, $0, was: isTold ? review.before[$0.day] : nil, briefing)
      }
    causes = review.causes
    lastFitnessBefore = review.before[plan.lastDay(from: today)]?.fitness
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("today", "The day that it stands on", \.today)
    fields.add("plan", "What was asked for. Absent if there is none", \.plan)
    fields.add("fitness", "Today's") { $0.fitness.fitness.rounded(places: 1) }
    fields.add("days", "From this week's Monday. None once the event has passed", \.days)
    fields.add("causes", "What went otherwise than planned in the last seven days", \.causes)
    fields.add("last_fitness_was", "The fitness that was expected for the last day before that") {
      $0.lastFitnessBefore?.fitness.rounded(places: 1)
    }
  }
}

extension Plan: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("start", "The day on which it was made", \.start)
    fields.add("event", "The day of the event. Absent for a plan to get fitter", \.event)
    fields.add("event_name", "What the event is called", \.eventName)
    fields.add("minutes", "Free on each day of the week, from Monday", \.minutes)
  }
}

extension Review.Cause: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("day", "When it happened", \.day)
    fields.add("text", "What happened, in a sentence or two", \.text)
  }
}
