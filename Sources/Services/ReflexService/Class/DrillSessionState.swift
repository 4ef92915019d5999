import BLECore
import Training
import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// How a class stands.
package struct DrillSessionState: Sendable {
  enum Phase: String, JSONChoice {
    case connecting
    case getReady = "get_ready"
    case running
    /// The trainer runs on, out of range.
    case reconnecting
    /// No turn is under way.
    case resting
  }

  struct Turn: Sendable {
    let athlete: Athlete
    var isSkipped = false
    /// It is there from the first step on.
    var result: DrillResult?
    var standing: PersonalStanding?
    var problem: String?
  }

  var setup: ClassSetup
  let startedAt: Int
  /// How many targets the on-screen board has.
  let screenTargets: Int
  var turns: [Turn]
  /// That of the board, which is faster than life for some demos.
  var clock: any Timeline
  var current = 0
  var phase = Phase.resting
  /// The end of the countdown, the round, the rest, or the wait for the next turn.
  var timerEnd: Duration?
  var round: Int?
  var isBetweenRounds = false
  var warning: String?
  /// By athlete.
  var heartRates: [Int: Double] = [:]
  var strapProblems: [Int: String] = [:]

  var device: String { setup.device ?? "" }

  /// The on-screen board takes any target, so it is given the gym's number of them here.
  var planForBoard: DrillPlan {
    device == Boards.screenDevice
      ? setup.plan.fitted(toTargets: screenTargets, seed: 0) : setup.plan
  }

  /// The first who still waits, going round from the present turn.
  var nextTurn: Int? {
    turns.indices.map { ($0 + current) % turns.count }.first { status(of: $0) == .waiting }
  }

  mutating func start(turn number: Int, on clock: any Timeline) {
    (current, phase, timerEnd, self.clock) = (number, .connecting, nil, clock)
    turns[number] = Turn(athlete: turns[number].athlete)
  }

  mutating func take(_ event: Coach.Event, result: DrillResult) {
    if result.id != 0 || !result.responses.isEmpty || result.falseStarts > 0 {
      turns[current].result = result
    }
    switch event {
    case .getReady: (phase, timerEnd) = (.getReady, clock.now + Coach.leadIn)
    case .started: (phase, timerEnd) = (.running, nil)
    case .report(.round(let number)):
      (round, isBetweenRounds) = (number, false)
      timerEnd = clock.now + .seconds(setup.plan[.roundS] ?? 0)
    case .report(.rest):
      (isBetweenRounds, timerEnd) = (true, clock.now + .seconds(setup.plan[.restS] ?? 0))
    case .report: break
    case .connection(let status) where status.state == .lost:
      phase = [.running, .reconnecting].contains(phase) ? .reconnecting : .connecting
    case .connection(let status):
      if status.state == .ready, phase == .reconnecting { phase = .running }
    }
  }

  mutating func endTurn(problem: String?, standing: PersonalStanding?) {
    (phase, timerEnd, round, isBetweenRounds) = (.resting, nil, nil, false)
    turns[current].problem = problem
    turns[current].standing = standing
  }

  fileprivate func status(of number: Int) -> TurnView.Status {
    let turn = turns[number]
    if number == current, phase != .resting { return .up }
    if turn.isSkipped { return .skipped }
    return turn.result.map { $0.isComplete ? .done : .stopped } ?? .waiting
  }

  fileprivate var turnViews: [TurnView] {
    let marks = turns.map { $0.result.flatMap { $0.isComplete ? Mark(of: [$0]) : nil } }
    return turns.indices.map { number in
      let place = marks[number].map { own in 1 + marks.count { $0?.isBetter(than: own) == true } }
      let id = turns[number].athlete.id
      return TurnView(
        turn: turns[number], status: status(of: number), place: place, heartRateBpm: heartRates[id],
        strapProblem: strapProblems[id])
    }
  }
}

extension DrillSessionState: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.setup)
    fields.add("steps", "Those of a sequence") { $0.setup.plan.sequence?.steps ?? [] }
    fields.add("start", "When it was opened, in UTC") {
      CalendarDay.timestamp(unixTime: $0.startedAt)
    }
    fields.add("phase", "What is going on", \.phase)
    fields.add("turn", "The present or latest turn, from 0", \.current)
    fields.add("next_turn", "The next that waits", \.nextTurn)
    fields.add("turns", "One for each athlete", \.turnViews)
    fields.add("responses", "The present or latest turn's last 250") { state in
      Array(
        (state.turns[state.current].result?.responses ?? []).suffix(Drill.stepCounts.upperBound))
    }
    fields.add("round", "The timed round that is on or has just ended, from 0", \.round)
    fields.add("is_between_rounds", "Whether the boxer rests", \.isBetweenRounds)
    fields.add("left_s", "Of the countdown, the round, the rest, or the wait for the next turn") {
      state in
      state.timerEnd.map { max(0, ($0 - state.clock.now) / .seconds(1)).rounded(places: 2) }
    }
    fields.add("warning", "Why the class is not saved", \.warning)
  }
}

private struct TurnView: JSONObject {
  enum Status: String, JSONChoice { case waiting, up, done, stopped, skipped }

  static let schemaName = "DrillTurn"

  let turn: DrillSessionState.Turn
  let status: Status
  let place: Int?
  let heartRateBpm: Double?
  let strapProblem: String?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athlete_id", "The athlete", \.turn.athlete.id)
    fields.add("name", "Their name", \.turn.athlete.name)
    fields.add("status", "How far they have come", \.status)
    fields.add("problem", "Why the turn failed", \.turn.problem)
    fields.add("score", "So far") { $0.turn.result?.score }
    fields.add("mark", "What the turn is ranked by, so far") {
      $0.turn.result.map { Mark(of: [$0]) }
    }
    fields.add("place", "Among the turns that are done, from 1", \.place)
    fields.add("rounds", "Each round, so far") { $0.turn.result.map { RoundScore.all(of: [$0]) } }
    fields.add("heart_rate_bpm", "At this moment") { $0.heartRateBpm?.rounded() }
    fields.add("strap_problem", "Why their strap is not recorded", \.strapProblem)
    fields.includeIfPresent(\.turn.standing)
  }
}

/// A class, or an empty object where there is none.
package struct DrillSessionView: JSONObject {
  let state: DrillSessionState?

  package static func list(_ fields: inout JSONFields<Self>) { fields.includeIfPresent(\.state) }
}

extension EventKind<DrillSessionView> {
  package static var drillSession: Self { Self("reflex", "The drill session has changed") }
}
