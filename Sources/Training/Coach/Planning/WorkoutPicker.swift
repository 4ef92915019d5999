import Training

/// Finds the workout for an intent, within the limits, and says why it is that one.
struct WorkoutPicker {
  let state: TrainingState
  let gauge: Gauge
  let limits: Limits
  let wish: Wish

  func advice(for intent: Intent) -> Advice {
    guard intent.kind != .rest else { return Advice(state.day, nil, intent.reason) }
    // When the athlete names a time, most of it is used.
    let least = max(
      Recipe.minutes.lowerBound, wish.minutes == nil ? 0 : (intent.minutes * 3 + 4) / 5)
    if intent.kind == .hard || intent.kind == .tempo, !limits.isExhausted {
      for zone in intent.kind == .hard ? zones(for: intent) : [.tempo] {
        guard let found = intervals(in: zone, for: intent, least: least) else { continue }
        var advice = Advice(state.day, found, intent.reason + " " + words(for: found, intent))
        advice.isLimited = found.seconds < 60 * intent.minutes
        return advice
      }
    }
    return steadyAdvice(for: intent, least: least)
  }

  private func steadyAdvice(for intent: Intent, least: Int) -> Advice {
    let zone: TrainingZone = intent.kind == .recovery || limits.isExhausted ? .recovery : .endurance
    let level = state.levels[.endurance]
    let reach = max(
      60, Int(TrainingZone.endurance.minutes(atLevel: level + (intent.mayLengthen ? 1 : 0))) / 5 * 5
    )
    let most = min(intent.minutes, max((least + 4) / 5 * 5, zone == .recovery ? 60 : reach))
    var found = steady(zone, most: most, isOpeners: intent.isOpeners)
    if found?.seconds ?? 0 < 60 * least, least <= 90 {
      let gentler = steady(.recovery, most: min(most, (least + 4) / 5 * 5), isOpeners: false)
      if gentler?.seconds ?? 0 >= 60 * least || found == nil { found = gentler }
    }
    guard let found, let rung = found.recipe?.rung else {
      var advice = Advice(state.day, nil, limits.loadReason + " Rest does you more good.")
      advice.isLimited = true
      return advice
    }
    let isLimited =
      limits.isExhausted || found.zone != zone || found.seconds < most / 5 * 300
      || intent.kind.rawValue > Intent.Kind.endurance.rawValue
    var parts = [isLimited ? limits.loadReason : intent.reason]
    let work = rung.effort.filter { $0.percent < 76 }
    let mean = work.reduce(0) { $0 + $1.percent * $1.seconds } / max(1, work.seconds)
    parts.append("Stay around \(gauge.words(percent: mean)).")
    if !isLimited, zone == .endurance, intent.mayLengthen, most < intent.minutes / 5 * 5 {
      parts.append(
        "Your endurance level is \(Words.level(level)), so \(Words.length(seconds: found.seconds)) "
          + "is the next step towards longer sessions.")
    }
    var advice = Advice(state.day, found, parts.joined(separator: " "))
    advice.isLimited = isLimited
    return advice
  }

  /// The zone that has waited longest comes first. Anaerobic work is needed only once a fortnight.
  private func zones(for intent: Intent) -> [TrainingZone] {
    func wait(_ zone: TrainingZone) -> Int {
      let days = min(60, state.levels.lastWorked(zone)?.distance(to: state.day) ?? 60)
      return zone == .anaerobic && days < 60 ? days / 2 : days
    }
    let own = intent.zones.enumerated().sorted {
      (wait($1.element), $0.offset) < (wait($0.element), $1.offset)
    }
    let all = (own.map(\.element) + TrainingZone.hard.filter { !intent.zones.contains($0) })
      .filter { $0 != .anaerobic || gauge.kind != .heartRate }
    let turn = wish.alternative % all.count
    return Array(all[turn...] + all[..<turn])
  }

  /// The rung nearest to the aim that fits, with a liking for what has not been done lately.
  private func intervals(in zone: TrainingZone, for intent: Intent, least: Int) -> Assignment? {
    let aim = max(1, state.levels[zone] + intent.step)
    let fitting = Rung.ladder(of: zone).filter {
      $0.leastMinutes <= intent.minutes && $0.level <= aim + 0.6
        && $0.pattern.kinds.contains(gauge.kind)
    }
    let ranked = fitting.map { rung -> (rung: Rung, cost: Double) in
      let distance = rung.level > aim ? 1.5 * (rung.level - aim) : aim - rung.level
      let repeated = daysSince(rung.name) < 28 && wish.shift == 0 ? 0.5 : 0
      // One short effort is lost in a long session.
      let lone = rung.count == 1 && intent.minutes > rung.leastMinutes + 20 ? 0.4 : 0
      return (rung, distance + repeated + lone + (daysSince(rung.pattern.key) < 12 ? 0.25 : 0))
    }.sorted { $0.cost < $1.cost }
    let turn = zone == .tempo ? wish.alternative : wish.alternative / TrainingZone.hard.count
    for (rung, _) in ranked.dropFirst(turn % max(1, min(4, ranked.count))) {
      let shortest = max(least, rung.leastMinutes)
      var minutes = intent.minutes
      while minutes >= shortest, let recipe = Recipe(rung, minutes: minutes, gauge: gauge) {
        let assignment = Assignment(recipe)
        if assignment.load <= limits.load {
          guard recipe.canBeFinished else { break }
          return assignment
        }
        minutes -= max(5, Int(min(300, assignment.load - limits.load)) / 5 * 5)
      }
    }
    return nil
  }

  /// The longest that is within the limit, in the pattern that has waited longest.
  private func steady(_ zone: TrainingZone, most: Int, isOpeners: Bool) -> Assignment? {
    let wantsOpeners = isOpeners && !wish.isMade && Pattern.openers.kinds.contains(gauge.kind)
    // No steady workout has a load of under a third for each minute.
    let longest = min(most, Int(limits.load.clamped(to: 0...1000) * 3)) / 5 * 5
    for minutes in stride(from: longest, through: Recipe.minutes.lowerBound, by: -5) {
      let rungs = Rung.steady(minutes: minutes).filter {
        $0.zone == zone && ($0.pattern.key == Pattern.openers.key) == wantsOpeners
          && $0.pattern.kinds.contains(gauge.kind)
      }.sorted { daysSince($0.pattern.key) > daysSince($1.pattern.key) }
      guard !rungs.isEmpty,
        let recipe = Recipe(rungs[wish.alternative % rungs.count], minutes: minutes, gauge: gauge)
      else { continue }
      let assignment = Assignment(recipe)
      if assignment.load <= limits.load { return assignment }
    }
    return nil
  }

  private func daysSince(_ key: String) -> Int {
    state.lastUsed[key]?.distance(to: state.day) ?? 1000
  }

  private func words(for found: Assignment, _ intent: Intent) -> String {
    guard let rung = found.recipe?.rung else { return "" }
    let (level, work) = (state.levels[rung.zone], rung.work)
    let mean = work.reduce(0) { $0 + $1.percent * $1.seconds } / work.seconds
    let step =
      if rung.level > level + 0.05 {
        "a step up from your \(Words.level(level))"
      } else if rung.level > level - 0.35 {
        "to confirm your \(Words.level(level))"
      } else if intent.step < 0 {
        "well within your \(Words.level(level))"
      } else {
        "under your \(Words.level(level)), to fit today's time and load"
      }
    return "This is \(rung.zone.words) level \(Words.level(rung.level)), \(step): "
      + "\(Words.length(seconds: rung.count * work.seconds)) at about \(gauge.words(percent: mean))."
  }
}
