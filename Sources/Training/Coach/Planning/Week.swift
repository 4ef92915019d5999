import Training
import WatthouseBasics

/// What a stretch of a plan is for.
package enum Phase: String, JSONChoice {
  case base, build, easy, taper

  /// The zones that its hard days take in turn.
  var zones: [TrainingZone] {
    switch self {
    case .base, .easy: [.sweetSpot, .threshold]
    case .build: [.threshold, .vo2, .anaerobic]
    case .taper: [.threshold, .vo2]
    }
  }
}

/// Which weekdays suit hard work and the long session. It depends on the free time alone, so an
/// athlete's weeks keep their rhythm.
struct WeekRhythm: Sendable {
  /// What can be used of each weekday, from Monday: whole five minutes, within a workout's limits.
  let minutes: [Int]
  let longDay: Int?
  /// The best days for one, two and three hard days. Where so many do not fit, there are fewer.
  let hardDays: [[Int]]

  init(_ plan: Plan, gauge: Gauge) {
    // Few row for more than two hours, whatever time they have.
    let most = gauge.kind == .pace ? 120 : Recipe.minutes.upperBound
    let minutes = plan.minutes.map { $0 < Recipe.minutes.lowerBound ? 0 : min(most, $0 / 5 * 5) }
    let free = (0..<7).filter { minutes[$0] > 0 }
    let longest = free.max { (minutes[$0], -abs($0 - 5)) < (minutes[$1], -abs($1 - 5)) }
    let longDay = longest.flatMap { free.count >= 3 && minutes[$0] >= 90 ? $0 : nil }

    func score(_ days: [Int]) -> Double? {
      let gaps = zip(days, days.dropFirst() + [days[0] + 7]).map { $1 - $0 }
      guard let gap = gaps.min(), gap >= 2 else { return nil }
      return days.reduce(0.1 * Double(min(gap, 3))) { sum, day in
        let cost = day == longDay ? 0.8 : (day + 6) % 7 == longDay ? 0.4 : 0
        return sum + Double(min(minutes[day], 60)) / 60 - cost - 0.01 * Double(day)
      }
    }
    var (sets, best) = (free.map { [$0] }, [[Int]]())
    for _ in 1...3 {
      let scored = sets.compactMap { days in score(days).map { (days: days, score: $0) } }
      best.append(scored.max { $0.score < $1.score }?.days ?? best.last ?? [])
      sets = sets.flatMap { days in free.filter { $0 > days[days.count - 1] }.map { days + [$0] } }
    }
    (self.minutes, self.longDay, hardDays) = (minutes, longDay, best)
  }
}

/// A calendar week of a plan, as it is laid out from the fitness on its Monday morning.
struct Week {
  /// What a building week adds to fitness, where the hours allow.
  static let rise = 3.5
  /// The usual load of a minute on a hard day and on an easy one.
  static let hardRate = 1.05
  static let easyRate = 0.72

  let phase: Phase
  /// The load that it aims for, and that of the week before.
  let load: Double
  let loadBefore: Double
  let hardDays: [Int]
  /// Whether even all the free time gives less than the load.
  let isShortOfTime: Bool
  /// For each weekday. With 0, it is a day of rest.
  private(set) var minutes: [Int]

  init(of state: TrainingState, plan: Plan, rhythm: WeekRhythm) {
    let monday = state.day.monday
    let fitness = state[monday.advanced(by: -1)].fitness
    phase = Self.isEasy(monday, state, plan) ? .easy : Self.phase(of: monday, in: plan)
    loadBefore = state.load(from: monday.advanced(by: -7))
    // To gain r in a week, each day needs a load of the fitness and 6.5 r.
    load = phase == .easy ? 0.62 * loadBefore : 7 * (fitness + 6.5 * Self.rise)
    let free = rhythm.minutes.count { $0 > 0 }
    let count =
      phase == .easy || fitness < 12 ? 1 : phase == .build && fitness >= 45 && free >= 5 ? 3 : 2
    hardDays = rhythm.hardDays[count - 1]
    minutes = rhythm.minutes
    isShortOfTime = Self.load(of: minutes, hardDays) <= load
    guard !isShortOfTime else { return }
    // A new plan begins with a workout, on the first day that is free.
    let opening = (plan.start.weekday..<7).first { rhythm.minutes[$0] > 0 }
    shorten(keeping: [rhythm.longDay, monday == plan.start.monday ? opening : nil])
  }

  func load(onWeekday day: Int) -> Double {
    Double(minutes[day]) * (hardDays.contains(day) ? Self.hardRate : Self.easyRate)
  }

  private static func load(of minutes: [Int], _ hardDays: [Int]) -> Double {
    (0..<7).reduce(0) { $0 + Double(minutes[$1]) * (hardDays.contains($1) ? hardRate : easyRate) }
  }

  /// Gives up the shortest easy days while there are too many for the load, then trims the rest.
  private mutating func shorten(keeping kept: [Int?]) {
    let spare = (0..<7).filter { minutes[$0] > 0 && !hardDays.contains($0) && !kept.contains($0) }
    for day in spare.sorted(by: { (minutes[$0], $0) < (minutes[$1], $1) }) {
      var fewer = minutes
      fewer[day] = 0
      let days = minutes.count { $0 > 0 }
      guard days == 7 || Double(days) > load / 40, Self.load(of: fewer, hardDays) >= load else {
        break
      }
      minutes = fewer
    }
    let free = minutes
    for twentieths in (2..<20).reversed() where Self.load(of: minutes, hardDays) > 1.03 * load {
      minutes = (0..<7).map { day in
        let scaled = free[day] * twentieths / 100 * 5
        guard hardDays.contains(day) else { return min(free[day], max(30, scaled)) }
        return min(
          free[day], phase == .easy ? max(30, min(45, scaled)) : max(45, scaled / 2 * 3 / 5 * 5))
      }
    }
  }

  /// With an event, the build is the last half, up to ten weeks. Without, it is two blocks in three.
  private static func phase(of monday: CalendarDay, in plan: Plan) -> Phase {
    let week = plan.start.monday.distance(to: monday) / 7
    guard let event = plan.event else { return week / 4 % 3 == 0 ? .base : .build }
    let weeks = plan.start.monday.distance(to: event) / 7
    return week < max(weeks - 10, weeks / 2 / 4 * 4, min(4, weeks / 2)) ? .base : .build
  }

  /// One is due after three weeks of work. A week that turned out very light counts as one.
  private static func isEasy(_ monday: CalendarDay, _ state: TrainingState, _ plan: Plan) -> Bool {
    // A plan that began on a Friday or later counts from the next Monday.
    var week = max(plan.start.advanced(by: 3).monday, monday.advanced(by: -7 * 26))
    var (worked, before) = (0, 0.0)
    while week < monday {
      let load = state.load(from: week)
      worked = load <= (worked >= 3 ? 0.8 : 0.55) * before ? 0 : worked + 1
      (week, before) = (week.advanced(by: 7), load)
    }
    return worked >= 3
  }
}
