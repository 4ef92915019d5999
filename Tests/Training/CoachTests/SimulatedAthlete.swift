import Training
import WatthouseCoach
import WatthouseMaths
import WatthouseTestSupport

/// Follows the coach for 16 weeks as unreliably as people do, and notes each rule that its advice
/// breaks. The rules are worked out here again, from each workout's own steps.
struct SimulatedAthlete {
  static let days = 16 * 7

  private struct Day {
    var load = 0.0
    var isHard = false
    var (fitness, fatigue) = (0.0, 0.0)
    var form: Double { fitness - fatigue }

    func next(load: Double, isHard: Bool) -> Day {
      Day(
        load: load, isHard: isHard,
        fitness: fitness + (load - fitness) * (1 - Maths.exponential(-1 / 42)),
        fatigue: fatigue + (load - fatigue) * (1 - Maths.exponential(-1 / 7)))
    }
  }

  private(set) var faults: [String] = []
  private(set) var checkedDays = 0
  private let seed: Int
  private var random: SeededRandom
  private var coach: Coach
  private var sessions: [Session] = []
  /// One for each day up to yesterday.
  private var lived = [Day](repeating: Day(), count: 14)
  /// Chances in a hundred, for each day.
  private let (missing, failing, outdoors, falling): (Int, Int, Int, Int)

  init(seed: Int) {
    var random = SeededRandom(seed: UInt64(seed))
    let kind = [Gauge.Kind.power, .power, .power, .pace, .heartRate][random.int(0...4)]
    let threshold = kind == .heartRate ? random.int(135...185) : random.int(90...420)
    let start = day(random.int(0...6))
    let lengths = [[20, 30], [30, 45, 60], [45, 60, 75, 90, 120], [60, 90, 120, 180, 300]][
      random.int(0...3)]
    var minutes = (0..<7).map { _ in
      random.int(0...9) < 7 ? lengths[random.int(0...lengths.count - 1)] : 0
    }
    minutes[random.int(0...6)] = lengths[lengths.count - 1]
    let event = random.int(0...3) > 0 ? start.advanced(by: random.int(28...140)) : nil
    let plan = try? Plan(start: start, revised: start, event: event, minutes: minutes)

    let (weeks, gap) = ([0, 3, 12, 20][random.int(0...3)], [0, 0, 0, 25][random.int(0...3)])
    for number in -7 * weeks - gap..<0 {
      let date = start.advanced(by: number)
      let length = number < -gap ? min(150, minutes[date.monday.distance(to: date)]) : 0
      let ride = length > 0 ? Session(on: date, [(random.int(58...74), length)]) : nil
      sessions += ride.map { [$0] } ?? []
      lived.append(lived[lived.count - 1].next(load: ride?.load ?? 0, isHard: false))
    }
    coach = Coach(
      today: start, gauge: Gauge(kind, threshold: Double(threshold)), sessions: sessions,
      plan: random.int(0...5) > 0 ? plan : nil)
    (missing, failing) = (random.int(0...3) * 10, random.int(0...2) * 12)
    (outdoors, falling) = (random.int(0...2) * 5, random.int(0...2))
    (self.seed, self.random) = (seed, random)
  }

  mutating func live() {
    for number in 0..<Self.days {
      if number % 28 == 0 { checkPlan(isNew: number == 0) }
      if coach.choices[coach.today] == nil, happens(falling) {
        let kind = happens(60) ? DayChoice.Kind.ill : .away
        for later in 0..<random.int(2...16) {
          coach.choices[coach.today.advanced(by: later)] = DayChoice(kind, madeOn: coach.today)
        }
      }
      var wish = Wish()
      if happens(15) {
        wish = Wish(
          minutes: happens(60) ? random.int(20...120) : nil, shift: random.int(-2...2),
          alternative: random.int(0...5))
      }
      let advice = coach.advice(wish)
      _ = check(advice, after: lived, wish: wish)
      let session = act(on: advice)
      if let session {
        sessions.append(session)
        coach.add(session)
      }
      let isHard = session.map {
        Self.isHard($0.efforts.bands.map { (Double($0.value), $0.seconds) })
      }
      lived.append(lived[lived.count - 1].next(load: session?.load ?? 0, isHard: isHard ?? false))
      coach.endDay()
    }
    let afresh = Coach(
      today: coach.today, gauge: coach.gauge, sessions: sessions, plan: coach.plan,
      choices: coach.choices)
    require(
      afresh.advice() == coach.advice(), "the history alone gives another answer", on: coach.today)
  }

  private mutating func happens(_ percent: Int) -> Bool { random.int(0...99) < percent }

  private mutating func act(on advice: Advice) -> Session? {
    if advice.choice != .ill, advice.isEvent || happens(outdoors) {
      let steps = [
        (random.int(55...75), random.int(40...260)), (random.int(85...112), random.int(1...30)),
      ]
      var ride = Session(on: coach.today, steps)
      ride.isOutdoors = true
      return ride
    }
    guard let recipe = advice.assignment?.recipe, !happens(missing) else { return nil }
    let share = happens(failing) ? Double(random.int(30...70)) / 100 : 1
    let feel = happens(70) ? Feel.allCases[random.int(0...4)] : nil
    return Session(on: coach.today, riding: recipe, share: share, feel: feel)
  }

  private mutating func require(_ holds: Bool, _ fault: String, on day: CalendarDay) {
    if !holds { faults.append("athlete \(seed), \(day), asked on \(coach.today): \(fault)") }
  }

  private static func isHard(_ steps: [(percent: Double, seconds: Int)]) -> Bool {
    func seconds(from least: Double) -> Int {
      steps.reduce(0) { $0 + ($1.percent >= least ? $1.seconds : 0) }
    }
    return seconds(from: 88) >= 600 || seconds(from: 106) >= 360
  }

  private func freeMinutes(on day: CalendarDay) -> Int? {
    guard let plan = coach.plan, plan.covers(day) else { return nil }
    return coach.choices[day] == nil ? plan.minutes[day.monday.distance(to: day)] : 0
  }

  /// The rules of one day.
  private mutating func check(_ advice: Advice, after past: [Day], wish: Wish = Wish()) -> Day {
    checkedDays += 1
    let (date, yesterday) = (advice.day, past[past.count - 1])
    require(
      advice.reason.contains(where: \.isNumber), "no figure in \"\(advice.reason)\"", on: date)
    guard let assignment = advice.assignment, let recipe = assignment.recipe else {
      return yesterday.next(load: 0, isHard: false)
    }
    let steps = coach.gauge.steps(of: recipe.workout)
    let seconds = steps.reduce(0) { $0 + $1.seconds }
    let today = yesterday.next(load: assignment.load, isHard: Self.isHard(steps))
    if let asked = wish.minutes {
      require(seconds <= 60 * asked, "longer than asked", on: date)
      // Only a limit on load, which the reason names, comes before the time.
      require(seconds >= 36 * asked || advice.isLimited, "under 60% of \(asked) minutes", on: date)
    } else if wish == Wish(), let free = freeMinutes(on: date) {
      require(seconds <= 60 * free, "longer than the free time", on: date)
    }
    require(advice.choice != .ill, "training while ill", on: date)
    require(!(today.isHard && yesterday.isHard), "two hard days in a row", on: date)
    require(!today.isHard || past.suffix(6).count { $0.isHard } < 3, "a fourth hard day", on: date)
    require(yesterday.form > -30 || today.load <= 25, "load in deep fatigue", on: date)
    require(today.load <= 60 || past.suffix(14).contains { $0.load > 0 }, "a hard start", on: date)
    require(today.fitness - past[past.count - 7].fitness <= 6, "fitness rises by over 6", on: date)
    require(abs(today.fitness - advice.fitness.fitness) < 0.01, "the wrong fitness", on: date)
    if coach.gauge.kind != .heartRate {
      var spent = 0.0
      for step in steps {
        let joules = Double(coach.gauge.threshold * step.seconds) * (step.percent / 100 - 1)
        spent = joules > 0 ? spent + joules : spent * Maths.exponential(joules / 20_000)
        require(spent < 20_000, "\(assignment.name) cannot be finished", on: date)
      }
    }
    return today
  }

  /// The rules of a plan, as it stands today.
  private mutating func checkPlan(isNew: Bool) {
    guard let plan = coach.plan, plan.covers(coach.today) else { return }
    let advised = coach.days(through: plan.lastDay(from: coach.today))
    var days = lived
    for advice in advised { days.append(check(advice, after: days)) }
    func index(_ date: CalendarDay) -> Int { lived.count + coach.today.distance(to: date) }
    func load(from date: CalendarDay) -> Double {
      days[index(date)..<index(date) + 7].reduce(0) { $0 + $1.load }
    }

    let end = plan.event?.advanced(by: -7) ?? advised[advised.count - 1].day.advanced(by: 1)
    let mondays = Array(
      stride(from: plan.start.advanced(by: 6).monday, through: end.advanced(by: -7), by: 7))
    let loads = mondays.map(load)
    for (number, first) in mondays.enumerated() where first >= coach.today {
      if number >= 4 {
        let hasEasy = (number - 3...number).contains { loads[$0] <= 0.8 * loads[$0 - 1] }
        require(hasEasy, "no easy week in \(loads.map { Int($0) })", on: first)
      }
      let range = index(first)..<index(first) + 7
      let week = advised[(range.lowerBound - lived.count)..<(range.upperBound - lived.count)]
      // Only an athlete who is well, at home, fresh and in training is owed these.
      let before = days[range.lowerBound - 1]
      let isSettled = (-7..<7).allSatisfy { coach.choices[first.advanced(by: $0)] == nil }
      guard isSettled, first > coach.today.advanced(by: 7), before.fitness >= 10, before.form > -25
      else { continue }
      guard week.first?.phase != .easy else { continue }
      require(days[range].contains { $0.isHard }, "no hard day in the week", on: first)
      // Becoming fresh for an event comes before gaining fitness.
      if let event = plan.event, first.distance(to: event) <= 20, week.contains(where: \.isLimited)
      {
        continue
      }
      let used = week.reduce(0) { $0 + ($1.assignment?.seconds ?? 0) } / 60
      let free = plan.minutes.reduce(0) { $0 + min($1, coach.gauge.kind == .pace ? 120 : 300) }
      let rises = days[range.upperBound - 1].fitness > before.fitness
      require(
        rises || used * 10 >= free * 9,
        "no rise, with \(used) of \(free) minutes: \(week.map(\.reason))", on: first)
    }

    let workouts = advised.prefix(84).compactMap { $0.assignment?.recipe }
    if isNew, advised.count >= 84, workouts.count >= 30 {
      require(
        Set(workouts).count >= 20, "only \(Set(workouts).count) workouts for \(plan.minutes)",
        on: coach.today)
    }
    guard let event = plan.event, end >= coach.today, let largest = loads.max(), loads.count >= 3
    else { return }
    require(
      load(from: end) <= 0.7 * largest, "no taper: \(load(from: end)) after \(largest)", on: event)
    // Form is never above fitness, so very little training cannot reach +3.
    let rested = (0..<7).reduce(days[index(end) - 1]) { day, _ in day.next(load: 0, isHard: false) }
    let form = days[index(event) - 1].form
    require(
      form <= 30 && (form >= 3 || rested.form < 3), "arrives with a form of \(form)", on: event)
  }
}
