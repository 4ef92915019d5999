import Training

/// Says what to do today and on the days to come, from what an athlete has really done.
///
/// It keeps nothing of its own: the same history, plan and date always give the same answer.
/// docs/coach.md has its rules.
package struct Coach: Sendable {
  package let gauge: Gauge
  /// Whether the athlete has no FTP yet.
  package let needsTest: Bool
  package let plan: Plan?
  package var choices: [CalendarDay: DayChoice]
  /// What has been done today.
  package private(set) var done: [Session] = []
  /// What each of the coach's workouts did to a level, by the session's id.
  package private(set) var moves: [String: Levels.Move] = [:]
  private(set) var state: TrainingState
  let rhythm: WeekRhythm?

  /// - Parameter sessions: Oldest first. Those after today are left out.
  package init(
    today: CalendarDay, gauge: Gauge, needsTest: Bool = false, sessions: [Session],
    plan: Plan? = nil, choices: [CalendarDay: DayChoice] = [:]
  ) {
    (self.gauge, self.needsTest, self.plan, self.choices) = (gauge, needsTest, plan, choices)
    rhythm = plan.map { WeekRhythm($0, gauge: gauge) }
    // An illness counts even where there is no training before it.
    state = TrainingState(day: min(today.advanced(by: -14), sessions.first?.day ?? today))
    for session in sessions where session.day <= today {
      while state.day < session.day { endDay() }
      add(session)
    }
    while state.day < today { endDay() }
    if gauge.kind != .heartRate, !needsTest { state.levels.take(ftp: Double(gauge.threshold)) }
  }

  package var today: CalendarDay { state.day }
  package var levels: Levels { state.levels }
  /// With what has been done today, or else as of this morning.
  package var fitness: Fitness {
    state.current.load > 0 ? state.fitness.after(load: state.current.load) : state.fitness
  }

  /// Takes a session of today.
  package mutating func add(_ session: Session) {
    done.append(session)
    moves[session.id] = state.add(session)
  }

  package mutating func endDay() {
    state.endDay(wasIll: choices[today]?.kind == .ill)
    done = []
  }

  /// What to do today.
  package func advice(_ wish: Wish = Wish()) -> Advice {
    // A wish sets aside what was settled for today, unless the athlete is ill.
    if wish.isMade, let choice = choices[today], choice.kind != .ill {
      var unsettled = self
      unsettled.choices[today] = nil
      return unsettled.advice(wish)
    }
    let week = plan.flatMap { plan in
      rhythm.flatMap { plan.covers(today) ? Week(of: state, plan: plan, rhythm: $0) : nil }
    }
    let limits = Limits(self, week: week)
    var advice = doneAdvice(wish) ?? settledAdvice(limits) ?? ownAdvice(wish, week, limits)
    advice.choice = choices[today]?.kind
    let isTaper = plan?.event.map { today.distance(to: $0) <= Limits.taperDays } ?? false
    advice.phase = week.map { isTaper ? .taper : $0.phase }
    let load = state.current.load + (advice.assignment?.load ?? 0)
    advice.fitness = advice.isEvent ? state.fitness : state.fitness.after(load: load)
    return advice
  }

  /// Each day from today to the last, if every one before it goes as advised.
  package func days(through last: CalendarDay) -> [Advice] {
    var (coach, days) = (self, [Advice]())
    while coach.today <= last {
      let advice = coach.advice()
      if let assignment = advice.assignment { coach.state.add(assignment) }
      coach.endDay()
      days.append(advice)
    }
    return days
  }

  /// A commute or a walk does not take the place of the day's workout.
  private func doneAdvice(_ wish: Wish) -> Advice? {
    guard !wish.isMade, today != plan?.event else { return nil }
    let settled = choices[today]?.assignment
    let isDone = done.contains { session in
      session.isTraining
        && (session.workout != nil || session.isHard || session.name == settled?.name)
    }
    let enough = settled.map { 0.6 * $0.load } ?? max(20, 0.8 * state.fitness.fitness)
    guard isDone || (!done.isEmpty && state.current.load >= enough) else { return nil }
    let seconds = done.reduce(0) { $0 + $1.seconds }
    let reason =
      "You have trained for \(Words.length(seconds: seconds)) today, for a load of "
      + "\(Words.asInHistory(state.current.load)). That leaves your form at \(Words.signed(fitness.form))."
    var advice = Advice(today, nil, reason)
    advice.isDone = true
    return advice
  }

  private func settledAdvice(_ limits: Limits) -> Advice? {
    let figures =
      "a fitness of \(Words.asInHistory(state.fitness.fitness)) and a form of \(Words.signed(state.fitness.form))"
    if today == plan?.event {
      var advice = Advice(today, nil, "You arrive with \(figures). Enjoy it.")
      advice.isEvent = true
      return advice
    }
    guard let choice = choices[today] else { return nil }
    let reason =
      switch choice.kind {
      case .ill:
        "You are ill, so rest until you are well. "
          + "Your fitness of \(Words.asInHistory(state.fitness.fitness)) fades only slowly."
      case .away: "You are away, with \(figures). Whatever you do there counts."
      case .skipped: "You cleared this day, with \(figures). Its work is not made up."
      case .moved:
        "You moved this day's workout\(movedTo(from: today).map { " to \(Words.date($0))" } ?? ""), "
          + "and rest with \(figures)."
      case .pinned:
        "You chose this, and the other days fit around it. You start it with \(figures)."
      case .scheduled: "This is on your calendar at intervals.icu. You start it with \(figures)."
      }
    var advice = Advice(today, choice.assignment, reason)
    if let assignment = choice.assignment {
      let tooMuch = assignment.load > limits.load + 5 ? limits.loadReason : nil
      advice.warning = (assignment.isHard ? limits.notHard : nil) ?? tooMuch
    }
    return advice
  }

  private func ownAdvice(_ wish: Wish, _ week: Week?, _ limits: Limits) -> Advice {
    if limits.isExhausted, !wish.isMade || wish.shift < 0 {
      return Advice(today, nil, "\(limits.notHard ?? "") Rest is what makes you fitter today.")
    }
    var intent = week.map { self.intent(in: $0, limits) } ?? intentFromHabit(limits)
    intent.follow(wish, usualMinutes: wish.isMade ? usualMinutes : 0, limits)
    if intent.kind != .rest, wish.shift >= 0, wish.alternative == 0,
      let test = test(wish, week, limits)
    {
      let figure = gauge.kind == .pace ? "threshold pace" : "FTP"
      let reason =
        "Every target is a share of your \(figure), which is not known yet. This finds it."
      return Advice(today, test, reason)
    }
    return WorkoutPicker(state: state, gauge: gauge, limits: limits, wish: wish).advice(for: intent)
  }

  private func test(_ wish: Wish, _ week: Week?, _ limits: Limits) -> Assignment? {
    guard needsTest, limits.notHard == nil, state.lastTest == nil else { return nil }
    let test = Assignment.test(for: gauge.kind)
    let minutes = wish.minutes ?? (week == nil ? 60 : freeMinutes(on: today))
    return test.seconds <= 60 * minutes && test.load <= limits.load ? test : nil
  }

  /// Where the workout of a day has gone, unless it has been moved on or replaced since.
  package func movedTo(from day: CalendarDay) -> CalendarDay? {
    choices.filter { $0.value.movedFrom == day }.max {
      ($0.value.madeOn, $0.key) < ($1.value.madeOn, $1.key)
    }?.key
  }

  /// The time that the coach may fill on a day of the plan.
  func freeMinutes(on day: CalendarDay) -> Int {
    choices[day] == nil && day != plan?.event ? rhythm?.minutes[day.weekday] ?? 0 : 0
  }

  private func settled(before end: CalendarDay) -> [Assignment] {
    guard !choices.isEmpty else { return [] }
    return stride(from: today.advanced(by: 1), to: end, by: 1).compactMap {
      choices[$0]?.assignment
    }
  }

  /// The load that is pinned or scheduled after today.
  func settledLoad(before end: CalendarDay) -> Double {
    settled(before: end).reduce(0) { $0 + $1.load }
  }

  /// Those that were done, and those that are pinned or scheduled.
  var hardDaysThisWeek: Int {
    state.days(from: today.monday, count: today.weekday).count { $0.isHard }
      + settled(before: today.monday.advanced(by: 7)).count { $0.isHard }
  }
}
