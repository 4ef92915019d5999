import Training

/// The rules that bound a day, whatever the plan or the athlete would like.
struct Limits {
  static let deepFatigue = -30.0
  static let mostRise = 6.0
  static let gentleLoad = 60.0
  static let taperDays = 7

  /// The most load that can still be added, and the rule that says so.
  private(set) var load = Double.infinity
  private(set) var loadReason = ""
  /// Why the day cannot be hard.
  private(set) var notHard: String?
  /// Why the athlete should go gently, after illness or a break or at the very start.
  private(set) var gentle: String?
  let isExhausted: Bool

  init(_ coach: Coach, week: Week?) {
    let (state, day) = (coach.state, coach.state.day)
    let form = Words.signed(state.fitness.form)
    isExhausted = state.fitness.form <= Self.deepFatigue
    func cap(_ most: Double, _ reason: @autoclosure () -> String) {
      guard most - state.current.load < load else { return }
      (load, loadReason) = (most - state.current.load, reason())
    }

    if isExhausted {
      notHard =
        "\(state.formWords), after a load of "
        + "\(Words.whole(state.load(from: day.advanced(by: -7)))) in seven days. "
        + "Below −30, more work only adds fatigue."
      cap(24, notHard ?? "")
    } else {
      cap(
        state.fitness.load(bringing: \.form, to: Self.deepFatigue + 0.5),
        "\(state.formWords), and more would take it below −30.")
    }
    let weekAgo = state[day.advanced(by: -7)].fitness
    cap(
      state.fitness.load(bringing: \.fitness, to: weekAgo + Self.mostRise - 0.1),
      "Your fitness was \(Words.asInHistory(weekAgo)) a week ago and is "
        + "\(Words.asInHistory(state.fitness.fitness)), and more would raise it by over 6 in a week."
    )

    let illness = Self.illness(state)
    gentle = illness ?? Self.restart(state)
    if let gentle { cap(Self.gentleLoad - 1, gentle) }
    notHard = notHard ?? illness ?? Self.nearbyHardDays(coach)

    if let week, week.phase == .easy {
      let spent = state.load(from: day.monday, count: day.weekday)
      cap(
        0.78 * week.loadBefore - spent - coach.settledLoad(before: day.monday.advanced(by: 7)),
        "This easy week stays well under last week's load of \(Words.whole(week.loadBefore)).")
    }
    if let left = coach.plan?.event.map(day.distance), (8...14).contains(left) {
      // With little fitness, one week of taper is not enough to become fresh.
      cap(
        max(30, state.fitness.load(bringing: \.form, to: 6.5, thenResting: left - 1)),
        "The event is in \(left) days, and from a form of \(form) you need time to become fresh.")
    }
    if let taper = Taper(coach) {
      cap(taper.mostLoad, "More would leave you tired for the event, from a form of \(form).")
      if taper.daysLeft < 3 { notHard = notHard ?? "The event is too close for hard work." }
    }
  }

  /// As many easy days follow as the illness lasted, from two to seven.
  private static func illness(_ state: TrainingState) -> String? {
    guard let since = state.lastIll?.distance(to: state.day),
      since <= state.illDays.clamped(to: 2...7)
    else { return nil }
    return "You were ill for \(Words.count(state.illDays, "day")), until \(Words.ago(since)), "
      + "so the way back is gentle."
  }

  private static func restart(_ state: TrainingState) -> String? {
    guard let daysOff = state.daysOff else {
      let what = state.current.load + state.fitness.fitness > 0 ? "of ten minutes or more " : ""
      return "There is no training \(what)in your history yet, so the start is gentle."
    }
    if daysOff >= TrainingState.breakDays {
      return "You have had \(daysOff) days off, so the way back is gentle. Nothing is made up."
    }
    guard let since = state.restart?.distance(to: state.day), since < 7 else { return nil }
    return "This is day \(since + 1) of your first week, in which no day has a load over 60."
  }

  private static func nearbyHardDays(_ coach: Coach) -> String? {
    let (state, day) = (coach.state, coach.state.day)
    if state.current.isHard { return "You have done hard work today already." }
    let yesterday = state[day.advanced(by: -1)]
    if yesterday.isHard {
      return "Yesterday was hard, with a load of \(Words.asInHistory(yesterday.load)), "
        + "and two hard days never follow each other."
    }
    if let next = coach.choices[day.advanced(by: 1)]?.assignment, next.isHard {
      return "\(next.name) is set for tomorrow, and two hard days never follow each other."
    }
    let lately = state.days(from: day.advanced(by: -6), count: 6).count { $0.isHard }
    guard max(lately, coach.hardDaysThisWeek) >= 3 else { return nil }
    return "Three hard days in a week are the most that you can absorb, and you have them."
  }
}

/// The last seven days before an event.
struct Taper {
  /// The usual minutes for the last day, the one before, and so on.
  private static let minutes = [30, 30, 45, 60, 60, 75, 90]

  let daysLeft: Int
  /// The form that it aims for.
  let form: Double
  let mostLoad: Double
  /// For this day.
  let minutes: Int

  init?(_ coach: Coach) {
    let (state, day) = (coach.state, coach.state.day)
    guard let plan = coach.plan, let event = plan.event, plan.covers(day),
      (1...Limits.taperDays).contains(day.distance(to: event))
    else { return nil }
    daysLeft = day.distance(to: event)
    form = (0.22 * state.fitness.fitness).clamped(to: 5...18)

    let first = event.advanced(by: -Limits.taperDays)
    // It goes by the plan's whole weeks. One that is too short to have any goes by those before it.
    let from = min(plan.start.advanced(by: 6).monday, first.monday.advanced(by: -14))
    let largest =
      stride(from: from, to: first.monday, by: 7).map { state.load(from: $0) }.max() ?? 0
    let left = 0.68 * largest - state.load(from: first, count: first.distance(to: day))
    // Where even rest cannot bring form to +3, short sessions are better than none.
    let canBeFresh = state.fitness.after(load: 0, thenResting: daysLeft - 1).form >= 3
    let fresh = state.fitness.load(bringing: \.form, to: 3.2, thenResting: daysLeft - 1)
    mostLoad = min(left - coach.settledLoad(before: event), canBeFresh ? fresh : 20)

    // Form at the event is linear in the share of the usual minutes that is ridden.
    func arrival(share: Double) -> Double {
      (day..<event).reduce(state.fitness) { fitness, next in
        let usual = min(coach.freeMinutes(on: next), Self.minutes[next.distance(to: event) - 1])
        let load = coach.choices[next]?.assignment?.load ?? share * 0.8 * Double(usual)
        return fitness.after(load: load)
      }.form
    }
    let (rested, usual) = (arrival(share: 0), arrival(share: 1))
    let share = rested > usual ? ((rested - form) / (rested - usual)).clamped(to: 0...2.5) : 1
    let scaled = Int(share * Double(Self.minutes[daysLeft - 1])) / 5 * 5
    minutes = min(coach.freeMinutes(on: day), daysLeft == 1 ? 30 : 300, max(20, scaled))
  }
}
