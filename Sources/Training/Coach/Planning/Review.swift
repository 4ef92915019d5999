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
    func morning(of day: CalendarDay, choices: [CalendarDay: DayChoice]) -> Coach {
      Coach(
        today: day, gauge: coach.gauge, needsTest: coach.needsTest,
        sessions: sessions.filter { $0.day < day }, plan: plan, choices: choices)
    }
    var past = morning(of: max(plan.revised, coach.today.advanced(by: -7)), choices: coach.choices)
    while past.today <= coach.today {
      let advice = past.advice()
      advised[past.today] = advice
      for session in sessions where session.day == past.today { past.add(session) }
      let texts =
        Self.surprises(past, advice, isOver: past.today < coach.today)
        + Self.choices(coach.choices, madeOn: past.today)
      causes += texts.map { Cause(day: past.today, text: $0) }
      past.endDay()
    }
    guard let since = causes.first?.day else { return }
    // It is made afresh, since an illness that was told afterwards changes the days before, too.
    let earlier = morning(
      of: since,
      choices: coach.choices.filter { $0.value.madeOn < since || $0.value.kind == .scheduled })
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
        + "a load of \(Words.asInHistory(session.load)), \(expected)."
    }
  }

  private static func choices(_ choices: [CalendarDay: DayChoice], madeOn day: CalendarDay)
    -> [String]
  {
    let made = choices.filter { $0.value.madeOn == day }.sorted { $0.key < $1.key }
    func marked(_ kind: DayChoice.Kind, _ sentence: (String) -> String) -> String? {
      let days = made.filter { $0.value.kind == kind }.map(\.key)
      return days.isEmpty ? nil : sentence(Words.dates(days))
    }
    let marks = [
      marked(.ill) { "You marked \($0) as ill. The first days back are gentle." },
      marked(.away) { "You marked \($0) as away." }, marked(.skipped) { "You skipped \($0)." },
    ]
    let pins = made.map { day, choice -> String? in
      guard choice.kind == .pinned, let name = choice.assignment?.name else { return nil }
      guard let origin = choice.movedFrom else { return "You put \(name) on \(Words.date(day))." }
      return "You moved \(name) from \(Words.date(origin)) to \(Words.date(day))."
    }
    return (marks + pins).compactMap { $0 }
  }
}
