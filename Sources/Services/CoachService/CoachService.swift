import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseStore

/// One athlete's coach on one day: today's workout, the plan, levels and offers of a new FTP.
package struct CoachService: Sendable {
  private let store: Store
  /// `nil` for the default athlete.
  private let athleteId: Int?
  private let today: CalendarDay

  package init(store: Store, athleteId: Int?, today: CalendarDay = .today) {
    (self.store, self.athleteId, self.today) = (store, athleteId, today)
  }

  package func today(_ wish: Wish = Wish()) async throws -> TodayReport {
    try await read { try TodayReport(briefing(in: $0), wish: wish, in: $0) }
  }

  package func plan() async throws -> PlanReport {
    PlanReport(try await read(briefing))
  }

  /// Makes a plan, or changes the one that is running, whose weeks then go on as they were.
  package func makePlan(event: CalendarDay?, eventName: String?, minutes: [Int]) async throws {
    try await store.write { database in
      let id = try database.athleteId(athleteId)
      let running = try database.plan(athleteId: id).flatMap {
        $0.start <= today && today <= $0.event ?? today ? $0.start : nil
      }
      let plan = try Plan(
        start: running ?? today, revised: today, event: event, eventName: eventName,
        minutes: minutes)
      try database.save((plan.start, today, event, plan.eventName, minutes), athleteId: id)
    }
  }

  /// Removes the plan, and what was settled for its days from today on.
  package func endPlan() async throws {
    try await store.write { database in
      let id = try database.athleteId(athleteId)
      try database.removePlan(athleteId: id)
      try database.removeDayChoices(athleteId: id, days: today...lastDay)
    }
  }

  /// Marks days as skipped, ill or away. An illness can be told afterwards.
  package func mark(_ days: ClosedRange<CalendarDay>, as kind: DayChoice.Kind) async throws {
    try check(days, daysBack: kind == .skipped ? 0 : 28)
    try await store.write { database in
      let id = try database.athleteId(athleteId)
      for day in days {
        try database.save(
          StoredDayChoice(day: day, kind: kind.rawValue, madeOn: today), athleteId: id)
      }
    }
  }

  /// Gives days back to the coach.
  package func clear(_ days: ClosedRange<CalendarDay>) async throws {
    try await store.write {
      try $0.removeDayChoices(athleteId: $0.athleteId(athleteId), days: days)
    }
  }

  /// Puts a workout or a route on a day.
  package func pin(workoutId: String?, routeId: Int?, on day: CalendarDay) async throws {
    guard (workoutId == nil) != (routeId == nil) else {
      throw Refusal.invalid("a pinned day needs either a \"workout_id\" or a \"route_id\"")
    }
    try check(day...day)
    try await store.write { database in
      let briefing = try briefing(in: database)
      var catalogue = briefing.catalogue
      guard
        let found = try catalogue.assignment(workoutId: workoutId, routeId: routeId, in: database)
      else { throw Refusal.notFound("there is no such \(routeId == nil ? "workout" : "route")") }
      try settle(day, on: found, briefing, in: database)
    }
  }

  /// Moves a day's workout to another. If that has one too, they swap.
  package func move(_ day: CalendarDay, to other: CalendarDay) async throws {
    let span = min(day, other)...max(day, other)
    try check(span)
    guard day != other else {
      throw Refusal.invalid("choose another day than \(day) to move it to")
    }
    try await store.write { database in
      let briefing = try briefing(in: database)
      let days = briefing.coach.days(through: span.upperBound)
      let (from, to) = (days[today.distance(to: day)], days[today.distance(to: other)])
      guard from.assignment != nil else {
        throw Refusal.conflict("there is nothing to move on \(day)")
      }
      if let fixed = [from, to].first(where: { $0.choice == .scheduled }) {
        throw Refusal.conflict(
          "the workout on \(fixed.day) is planned at intervals.icu: move it there")
      }
      guard !to.isDone else {
        throw Refusal.conflict("you have trained on \(other) already: choose a later day")
      }
      try settle(other, on: from.assignment, from: day, briefing, in: database)
      try settle(
        day, on: to.assignment, from: to.assignment == nil ? nil : other, briefing, in: database)
    }
  }

  /// What an activity did to a level. It changes with the activity's perceived effort.
  package static func levelChange(of id: String, in store: Store) async throws -> LevelChange {
    try await store.read { database in
      let record = try database.record(id: id)
      guard let rung = record.plan.flatMap({ Rung.named($0.name) }) else { return LevelChange() }
      let briefing = try Briefing(athleteId: record.athleteId, today: record.day, in: database)
      return LevelChange(of: record, riding: rung, briefing)
    }
  }

  package func answerOffer(ofFTP watts: Double, accepting: Bool) async throws {
    try await store.write {
      try briefing(in: $0).answerOffer(of: watts, accepting: accepting, in: $0)
    }
  }

  private var lastDay: CalendarDay { today.advanced(by: Plan.mostDaysToEvent) }

  @Sendable private func briefing(in database: Records) throws -> Briefing {
    try Briefing(athleteId: athleteId, today: today, in: database)
  }

  private func read<Value: Sendable>(_ body: @escaping @Sendable (Records) throws -> Value)
    async throws -> Value
  {
    await store.recoverRides()
    return try await store.read(body)
  }

  private func check(_ days: ClosedRange<CalendarDay>, daysBack: Int = 0) throws(Refusal) {
    let first = today.advanced(by: -daysBack)
    guard days.lowerBound >= first else {
      throw .invalid("\(days.lowerBound) is in the past: choose a day from \(first) on")
    }
    guard days.upperBound <= lastDay else {
      throw .invalid("\(days.upperBound) is over a year away: choose a day up to \(lastDay)")
    }
  }

  /// With no assignment, it is the day that a workout was moved from.
  private func settle(
    _ day: CalendarDay, on assignment: Assignment?, from origin: CalendarDay? = nil,
    _ briefing: Briefing, in database: Records
  ) throws {
    guard day != briefing.coach.plan?.event else {
      throw Refusal.conflict("\(day) is the day of the event: choose another")
    }
    let choice = StoredDayChoice(
      day: day, kind: (assignment == nil ? DayChoice.Kind.moved : .pinned).rawValue,
      workoutId: assignment?.source.workoutId, routeId: assignment?.source.routeId, madeOn: today,
      movedFrom: origin)
    try database.save(choice, athleteId: briefing.athlete.id)
  }
}
