import Training

/// What went otherwise than planned in the last seven days, and what that changed.
package struct Review: Sendable {
  /// Something that the plan did not expect.
  package struct Cause: Hashable, Sendable {
    package let day: CalendarDay
    package let text: String
  }

  /// What was advised on the morning of each of those days, up to today.
  package private(set) var advised: [CalendarDay: Advice] = [:]
  package private(set) var causes: [Cause] = []
  /// The days from today as they stood before the first cause.
  package private(set) var before: [CalendarDay: Advice] = [:]

  /// - Parameter sessions: Those that `coach` was made from.
  package init(_ coach: Coach, sessions: [Session]) {
    guard let plan = coach.plan, plan.covers(coach.today), plan.revised <= coach.today else {
      return
    }
    let first = max(plan.revised, coach.today.advanced(by: -7))
    var past = Coach(
      today: first, gauge: coach.gauge, needsTest: coach.needsTest,
      sessions: sessions.filter { $0.day < first }, plan: plan, choices: coach.choices)
    var unsurprised: Coach?
    while past.today <= coach.today {
      let (morning, advice) = (past, past.advice())
      advised[past.today] = advice
      for session in sessions where session.day == past.today { past.add(session) }
      let texts =
        Self.surprises(past, advice, isOver: past.today < coach.today)
        + Self.choices(coach.choices, madeOn: past.today)
      causes += texts.map { Cause(day: past.today, text: $0) }
      if !texts.isEmpty, unsurprised == nil { unsurprised = morning }
      past.endDay()
    }
    guard var earlier = unsurprised else { return }
    let since = earlier.today
    earlier.choices = coach.choices.filter {
      $0.value.madeOn < since || $0.value.kind == .scheduled
    }
    for advice in earlier.days(through: plan.lastDay(from: coach.today))
    where advice.day >= coach.today {
      before[advice.day] = advice
    }
  }

  private static func surprises(_ coach: Coach, _ advice: Advice, isOver: Bool) -> [String] {
    let (done, planned) = (coach.done.filter(\.isTraining), advice.assignment)
    guard !done.isEmpty else {
      guard isOver, let planned else { return [] }
      return [
        "You missed \(planned.name). Its load of \(Words.whole(planned.load)) is not made up."
      ]
    }
    return done.compactMap { session in
      if let move = coach.moves[session.id] {
        let (result, zone) = (move.result, move.result.rung.zone.words)
        let expected = max(move.before, result.rung.level)
        if abs(move.after - expected) > 0.05 {
          let level =
            move.after == move.before ? "stays at" : "went from \(Words.level(move.before)) to"
          return
            "\(result.rung.name): \(move.reason) Your \(zone) level \(level) \(Words.level(move.after))."
        }
      }
      let extra = session.load - (planned?.load ?? 0)
      let isHarder = session.isHard && planned?.isHard != true
      guard isHarder || abs(extra) > max(15, 0.25 * (planned?.load ?? 0)) else { return nil }
      let expected =
        planned.map { "where \(Words.whole($0.load)) was planned" } ?? "on a day of rest"
      return
        "\(session.name)\(session.isOutdoors ? ", outdoors," : "") \(isHarder ? "was hard, with" : "had") "
        + "a load of \(Words.whole(session.load)), \(expected)."
    }
  }

  private static func choices(_ choices: [CalendarDay: DayChoice], madeOn day: CalendarDay)
    -> [String]
  {
    let made = choices.values.filter { $0.madeOn == day }
    return DayChoice.Kind.allCases.compactMap { kind in
      let count = made.count { $0.kind == kind }
      guard count > 0 else { return nil }
      let days = Words.count(count, "day")
      return switch kind {
      case .ill: "You marked \(days) as ill. The first days back are gentle."
      case .away: "You marked \(days) as away."
      case .skipped: "You cleared \(days)."
      case .pinned: "You chose the session for \(days)."
      case .scheduled: nil
      }
    }
  }
}
