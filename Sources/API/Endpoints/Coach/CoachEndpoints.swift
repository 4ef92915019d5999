import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseCoachService
import WatthouseHTTPServer
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls

/// The HTTP API of the coach: today's workout, the plan, levels and offers of a new FTP.
package struct CoachEndpoints: Sendable {
  private let store: Store

  package init(store: Store) { self.store = store }

  package var routes: [Route] { todayRoutes + planRoutes + dayRoutes }

  private var todayRoutes: [Route] {
    [
      Route(
        .get, "/api/today", "Say what to do today",
        query: [
          .athleteId, .integer("minutes", "The time that there is, from 20"),
          .integer("shift", "Steps easier or harder, from -2 to 2"),
          .integer("alternative", "Which other suggestion, from 1"),
        ], answer: "The advice, the week and the athlete's form"
      ) { request -> TodayReport in
        let wish = try Wish(
          minutes: request.integer("minutes", in: Recipe.minutes.lowerBound...1440),
          shift: request.integer("shift", in: Wish.shifts) ?? 0,
          alternative: request.integer("alternative", in: 0...1_000_000) ?? 0)
        return try await coach(request).today(wish)
      },
      Route(
        .post, "/api/today/ftp-offer", "Take or decline the FTP that is on offer",
        query: [.athleteId], body: .json(OfferAnswer.self)
      ) { request in
        let answer: OfferAnswer = try request.changes()
        try await coach(request).answerOffer(ofFTP: answer.ftpW, accepting: answer.accept)
        return .noContent
      },
      Route(
        .get, "/api/activities/{id}/level", "Tell what a workout did to the athlete's level",
        answer: "The move"
      ) { try await CoachService.levelChange(of: $0.path("id"), in: store) },
    ]
  }

  private var planRoutes: [Route] {
    [
      Route(
        .get, "/api/plan", "Read the plan, as it stands after what was really done",
        query: [.athleteId], answer: "The plan"
      ) { try await coach($0).plan() },
      change(.put, "/api/plan", "Make or change the plan", body: .json(PlanRequest.self)) {
        let wanted: PlanRequest = try $1.changes()
        try await $0.makePlan(
          event: wanted.event.map { try CalendarDay(parsing: $0, as: "event") },
          eventName: wanted.eventName, minutes: wanted.minutes)
      },
      change(.delete, "/api/plan", "End the plan") { coach, _ in try await coach.endPlan() },
      Route(
        .get, "/api/plan.ics", "Read the plan as an iCalendar feed", query: [.athleteId],
        returns: .file("An entry for each workout, and for the event", type: "text/calendar")
      ) { request in
        let text = try await coach(request).plan().calendar(stamp: Int(LocalTime.unixNow))
        return .download(Array(text.utf8), name: "plan.ics", type: "text/calendar; charset=utf-8")
      },
    ]
  }

  private var dayRoutes: [Route] {
    [
      change(
        .put, "/api/plan/days/{day}", "Pin a workout or a route to a day, or mark days",
        body: .json(DayRequest.self)
      ) { coach, request in
        let wanted: DayRequest = try request.changes()
        let days = try request.planDays(until: wanted.until)
        let kind = try DayRequest.Kind(parsing: wanted.kind, as: "kind")
        guard kind == .pinned else { return try await coach.mark(days, as: kind.choice) }
        guard days.count == 1 else {
          throw Refusal.invalid("a workout is pinned to one day: leave out \"until\"")
        }
        try await coach.pin(
          workoutId: wanted.workoutId, routeId: wanted.routeId, on: days.lowerBound)
      },
      change(
        .delete, "/api/plan/days/{day}", "Give days back to the coach",
        query: [.string("until", "The last day. Absent: only this one")]
      ) { try await $0.clear($1.planDays(until: $1.query("until"))) },
      change(
        .post, "/api/plan/days/{day}/move", "Move a day's workout, or swap it with another's",
        body: .json(MoveRequest.self)
      ) { coach, request in
        let wanted: MoveRequest = try request.changes()
        try await coach.move(
          request.planDays(until: nil).lowerBound, to: CalendarDay(parsing: wanted.to, as: "to"))
      },
    ]
  }

  private func coach(_ request: Request) throws -> CoachService {
    CoachService(store: store, athleteId: try request.integer("athlete_id"))
  }

  /// A route that changes the plan, and answers with it.
  private func change(
    _ method: Route.Method, _ path: String, _ summary: String, query: [Field] = [],
    body: Route.Body = .none,
    action: @escaping @Sendable (CoachService, Request) async throws -> Void
  ) -> Route {
    Route(method, path, summary, query: [.athleteId] + query, body: body, answer: "The plan") {
      request -> PlanReport in
      let coach = try coach(request)
      try await action(coach, request)
      return try await coach.plan()
    }
  }
}

extension Request {
  fileprivate func planDays(until: String?) throws -> ClosedRange<CalendarDay> {
    let first = try CalendarDay(parsing: path("day"), as: "day")
    let last = try until.map { try CalendarDay(parsing: $0, as: "until") } ?? first
    guard first <= last else {
      throw Refusal.invalid("the last day, \(last), is before the first, \(first)")
    }
    return first...last
  }
}
