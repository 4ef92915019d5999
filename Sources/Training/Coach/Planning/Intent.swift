import Training

/// What a day is for, before a workout is found for it.
struct Intent {
  enum Kind: Int { case rest, recovery, endurance, tempo, hard }

  var kind: Kind
  var minutes: Int
  var reason: String
  /// For a hard day: the zones to take in turn, and the step from the athlete's level.
  var zones: [TrainingZone] = [.sweetSpot, .threshold, .vo2]
  var step = 0.5
  /// For an easy day: whether it may be longer than the athlete's endurance level.
  var mayLengthen = true
  var isOpeners = false

  init(_ kind: Kind, minutes: Int = 0, _ reason: String) {
    (self.kind, self.minutes, self.reason) = (kind, minutes, reason)
  }
}

extension Coach {
  private var formWords: String { state.formWords }

  /// The length of the athlete's middle session of the last six weeks.
  var usualMinutes: Int {
    let days = state.days(from: today.advanced(by: -42), count: 42)
    let lengths = days.map(\.seconds).filter { $0 > 0 }.sorted()
    return lengths.isEmpty
      ? 40 : ((lengths[lengths.count / 2] + 150) / 300 * 5).clamped(to: 30...90)
  }

  /// With no plan, the athlete's own habits set the length and the days of rest. Whether they
  /// are too tired for hard work is left to the limits, as it is in a plan.
  func intentFromHabit(_ limits: Limits) -> Intent {
    let trained = state.days(from: today.advanced(by: -28), count: 28).map { $0.seconds > 0 }
    let (run, weekly) = (trained.reversed().prefix { $0 }.count, (trained.count { $0 } + 2) / 4)
    if run >= weekly.clamped(to: 2...6) {
      return Intent(
        .rest,
        "You have trained \(run) days in a row. \(formWords), and rest is when you get fitter.")
    }
    if let reason = limits.notHard ?? (hasEasedIn ? nil : limits.gentle) {
      return Intent(.endurance, minutes: usualMinutes, reason)
    }
    let hard = state.days(from: today.advanced(by: -6), count: 6).count { $0.isHard }
    if hard >= (state.fitness.fitness < 12 ? 1 : 2) {
      let reason =
        "You had \(Words.count(hard, "hard day")) in the last six, which is enough at a fitness of "
        + "\(Words.asInHistory(state.fitness.fitness)), so today is easy."
      return Intent(.endurance, minutes: usualMinutes, reason)
    }
    return Intent(.hard, minutes: usualMinutes, "\(formWords), \(sinceHardWords).")
  }

  /// The first hard day after a break waits for two easy ones.
  private var hasEasedIn: Bool {
    state.days(from: today.advanced(by: -6), count: 6).count { $0.seconds > 0 } >= 2
  }

  private var sinceHardWords: String {
    guard let days = state.lastHard?.distance(to: today), days <= 28 else {
      return "and you have had no hard day in four weeks"
    }
    return "and your last hard day was \(Words.ago(days))"
  }

  func intent(in week: Week, _ limits: Limits) -> Intent {
    guard freeMinutes(on: today) > 0 else {
      return Intent(.rest, "You keep \(Words.weekday(today))s free of training. \(formWords).")
    }
    if let taper = Taper(self) { return intent(in: taper, limits) }
    let (weekday, aim) = (today.weekday, Words.whole(week.load))
    let later = (weekday + 1..<7).filter { freeMinutes(on: today.monday.advanced(by: $0)) > 0 }

    // A day never gets more than its share, so missed work is not made up. Extra work is taken off.
    let spent = state.load(from: today.monday, count: weekday)
    let left = 1.12 * week.load - spent - settledLoad(before: today.monday.advanced(by: 7))
    let planned = ([weekday] + later).reduce(0) { $0 + week.load(onWeekday: $1) }
    let share = planned > 0 ? (left / planned).clamped(to: 0...1) : 1
    let minutes = Int(share * Double(week.minutes[weekday])) / 5 * 5

    let isHardDay = wantsHardDay(in: week, later: later)
    let isReady = limits.gentle == nil || (hasEasedIn && week.hardDays.contains(weekday))
    if isHardDay, limits.notHard == nil, isReady {
      let length = min(freeMinutes(on: today), max(minutes, week.phase == .easy ? 30 : 45))
      var intent = Intent(.hard, minutes: length, "\(formWords), \(sinceHardWords).")
      intent.zones = week.phase.zones.filter { $0 != .anaerobic || state.fitness.fitness >= 25 }
      if week.hardDays.count > 2 { intent.zones.append(.sweetSpot) }
      if week.phase == .easy {
        intent.step = -1.5
        intent.reason = "One short session keeps you sharp in this easy week. \(formWords)."
      }
      return intent
    }
    guard minutes >= Recipe.minutes.lowerBound || (share > 0.75 && week.minutes[weekday] > 0) else {
      let done =
        "You have a load of \(Words.whole(spent)) this week already, of the \(aim) that it needs."
      let subject =
        week.phase == .easy
        ? "An easy week" : "At a fitness of \(Words.asInHistory(state.fitness.fitness)), a week"
      let spare =
        "\(subject) needs fewer days than you have free, so this one is for rest. \(formWords)."
      return Intent(.rest, week.minutes[weekday] > 0 ? done : spare)
    }
    var intent = Intent(.endurance, minutes: max(minutes, Recipe.minutes.lowerBound), "")
    intent.mayLengthen = rhythm?.longDay ?? weekday == weekday
    if let reason = limits.gentle ?? (isHardDay ? limits.notHard : nil) {
      intent.reason = reason
    } else if week.phase == .easy {
      intent.reason =
        "This easy week lets the last three sink in: a load of about \(aim), "
        + "after \(Words.whole(week.loadBefore))."
    } else if share < 0.9 {
      intent.reason =
        "It is shorter, as you have a load of \(Words.whole(spent)) already, of this week's \(aim)."
    } else if weekday == rhythm?.longDay {
      intent.reason =
        "The week's long session, with your fitness at \(Words.asInHistory(state.fitness.fitness))."
    } else if suitsTempo(week) {
      intent.kind = .tempo
      intent.reason =
        "Your free time is what limits this week, so tempo makes more of it. \(formWords)."
    } else {
      intent.reason =
        limits.notHard ?? "Easy time builds your base between the hard days. \(formWords)."
    }
    return intent
  }

  /// On its usual days. One that was lost moves to a day that spoils no other.
  private func wantsHardDay(in week: Week, later: [Int]) -> Bool {
    let (weekday, had) = (today.weekday, hardDaysThisWeek)
    guard had < week.hardDays.count else { return false }
    if week.hardDays.contains(weekday) { return true }
    let coming = week.hardDays.filter(later.contains)
    guard had + coming.count < week.hardDays.count, !coming.contains(weekday + 1) else {
      return false
    }
    if had + coming.count == 0 { return weekday != rhythm?.longDay || later.isEmpty }
    return weekday != rhythm?.longDay && weekday < 6 && week.minutes[weekday] >= 30
      && plan.map { $0.start <= today.monday } == true
  }

  private func suitsTempo(_ week: Week) -> Bool {
    week.isShortOfTime && state.fitness.form > -20 && week.minutes[today.weekday] <= 120
      && !week.hardDays.contains((today.weekday + 1) % 7)
      && state.levels.lastWorked(.tempo).map { $0 < today.monday } ?? true
  }

  private func intent(in taper: Taper, _ limits: Limits) -> Intent {
    let reason =
      "The event is in \(Words.count(taper.daysLeft, "day")). \(formWords), "
      + "and less work brings it towards \(Words.signed(taper.form))."
    guard taper.daysLeft > 1 else {
      var intent = Intent(.recovery, minutes: taper.minutes, "The event is tomorrow. \(formWords).")
      intent.isOpeners = true
      return intent
    }
    let hadHard = state.lastHard.map { $0.distance(to: today) + taper.daysLeft <= 7 } ?? false
    let hasLaterChance = (3..<max(3, taper.daysLeft)).contains {
      freeMinutes(on: today.advanced(by: taper.daysLeft - $0)) > 0
    }
    guard !hadHard, limits.notHard == nil, limits.gentle == nil,
      taper.daysLeft <= 5 || !hasLaterChance
    else {
      return Intent(taper.daysLeft == 2 ? .recovery : .endurance, minutes: taper.minutes, reason)
    }
    let minutes = min(freeMinutes(on: today), max(30, taper.minutes))
    var intent = Intent(.hard, minutes: minutes, reason + " A little intensity keeps you sharp.")
    (intent.zones, intent.step) = (Phase.taper.zones, -2)
    return intent
  }
}

extension Intent {
  /// Follows the athlete's wish as far as the limits allow.
  mutating func follow(_ wish: Wish, usualMinutes: Int, _ limits: Limits) {
    guard wish.isMade else { return }
    if kind == .rest, wish.shift >= 0 {
      // Naming a time is the first step up, so that Harder changes what it gave.
      let steps = wish.shift + (wish.minutes == nil ? 0 : 1)
      (kind, minutes) = (steps == 0 ? .recovery : steps == 1 ? .endurance : .tempo, usualMinutes)
      reason +=
        kind == .tempo
        ? " Tempo is as hard as a day of rest should be."
        : " If you want to train all the same, keep it easy."
    } else if kind == .hard, wish.shift > -2 {
      step += 1.2 * Double(wish.shift)
    } else if wish.shift < 0, kind != .rest {
      kind = kind == .hard ? .endurance : Kind(rawValue: max(1, kind.rawValue + wish.shift)) ?? kind
      if kind == .recovery { minutes = min(minutes, wish.shift == -1 ? 45 : 30) }
      reason = "You asked for an easier day."
    } else if wish.shift > 0 {
      kind = Kind(rawValue: min(4, kind.rawValue + wish.shift)) ?? kind
      reason = "You asked for a harder day."
      if kind == .hard, let notHard = limits.notHard {
        (kind, reason) = (.tempo, "\(notHard) Tempo is as hard as today should be.")
      }
    }
    if let asked = wish.minutes { minutes = min(asked, Recipe.minutes.upperBound) }
  }
}
