/// A drill under way, as a row of stages: waits, lights and rests. Time is an argument, on the
/// board's clock.
///
/// After each call, its owner shows ``lights``, begins the stage if it ``needsBeginning``, and
/// passes on any new ``reports``.
struct DrillRun: Sendable {
  /// Nobody reacts faster than this, so a quicker punch was a guess.
  static let fastestReaction = Duration.milliseconds(100)
  /// A punch this soon after a step is decided belongs to that step, and is no false start.
  static let followThrough = Duration.milliseconds(250)

  private enum Stage { case wait, step, rest, over }

  let plan: DrillPlan
  private(set) var reports: [DrillReport] = []
  /// The target to hit, or two targets that must not be hit, or none.
  private(set) var lights: [Int] = []

  private var draw: DrillDraw
  private var stage = Stage.wait
  private var length = Duration.zero
  private var beganAt: Duration?
  private var cue = DrillDraw.Cue(waitMs: 0, targets: [])
  /// The present step's place in its cue.
  private var place = 0
  private var isDecided = false
  private var latest: (target: Int, followsThroughUntil: Duration)?
  private var steps = 0
  private var faults = 0
  private var round = 0
  private var roundEnd: Duration?
  private var isLastOfRound = false
  /// The share of the plan's waits and windows that is left.
  private var pace = 1.0

  /// The plan must be fitted to a board.
  init(_ plan: DrillPlan, seed: UInt32) {
    self.plan = plan
    draw = DrillDraw(plan, seed: seed)
    startRound()
  }

  var isOver: Bool { stage == .over }
  var needsBeginning: Bool { beganAt == nil && !isOver }

  /// Begins the stage, whose lights were set at this time. Returns how long until ``timeUp()``.
  mutating func begin(at time: Duration) -> Duration {
    beganAt = time
    if stage != .rest, let seconds = plan[.roundS] {
      let end = roundEnd ?? time + .seconds(seconds)
      (roundEnd, isLastOfRound) = (end, end - time <= length)
      length = max(.zero, min(length, end - time))
    }
    return length
  }

  mutating func take(_ punch: Punch) {
    guard let beganAt, punch.time >= beganAt, punch.time < beganAt + length else { return }
    let isFollowThrough = latest.map { punch.time < $0.followsThroughUntil } ?? false
    if lights.isEmpty {
      if !isFollowThrough, stage == .wait || stage == .step { falseStart(on: punch.target) }
      return
    }
    let isOnTarget = punch.target == lights[0]
    // A glove that leaves one pad can trip its sensor again while the next is lit.
    if isFollowThrough, !isOnTarget, punch.target == latest?.target, plan.kind != .sequence {
      return
    }
    latest = (punch.target, punch.time + Self.followThrough)
    let reaction = punch.time - beganAt
    // Only a combination's first punch is a reaction. The others may be on their way already.
    let isGuess = reaction < Self.fastestReaction && place == 0
    let outcome: Outcome =
      cue.decoy != nil ? .notHeld : !isOnTarget ? .wrong : isGuess ? .early : .hit
    decide(outcome, reactionMs: Int(reaction / .milliseconds(1)))
    if let sequence = plan.sequence {
      if steps == sequence.steps.count { finish() } else { lights = [] }
    } else if isOnTarget || !plan.kind.waitsForHit {
      moveOn(withinCue: outcome == .hit)
    }
  }

  mutating func timeUp() {
    guard let beganAt else { return }
    switch stage {
    case .over: break
    case .rest: startRound()
    case _ where isLastOfRound: endRound()
    case .wait: light(place: 0)
    case .step:
      if !isDecided { latest = (cue.targets[place], beganAt + length + Self.followThrough) }
      decide(cue.decoy == nil ? .miss : .held, reactionMs: nil)
      moveOn(withinCue: false)
    }
  }

  private var isOutOfLives: Bool { faults >= plan[.lives] ?? .max }

  private mutating func decide(_ outcome: Outcome, reactionMs: Int?) {
    guard !isDecided else { return }
    isDecided = true
    reports.append(
      .step(
        StepResponse(
          step: steps, target: cue.targets[place], outcome: outcome, reactionMs: reactionMs,
          round: round)))
    steps += 1
    if !outcome.isRight { faults += 1 }
    if outcome == .hit { pace *= 1 - Double(plan[.speedUpPercent] ?? 0) / 100 }
  }

  private mutating func falseStart(on target: Int) {
    // Reports are numbered with 16 bits.
    guard reports.count < 3 * DrillPlan.mostSteps else { return }
    reports.append(.falseStart(target: target))
    faults += 1
    if isOutOfLives { finish() }
  }

  private mutating func moveOn(withinCue: Bool) {
    guard steps < DrillPlan.mostSteps, !isOutOfLives else { return finish() }
    if withinCue, place + 1 < cue.targets.count { return light(place: place + 1) }
    guard draw.drawn < plan.sequence?.steps.count ?? plan[.count] ?? .max else { return finish() }
    cue = draw.next()
    if cue.waitMs > 0 {
      enter(.wait, for: .milliseconds(cue.waitMs) * pace)
    } else {
      light(place: 0)
    }
  }

  private mutating func light(place: Int) {
    let window = plan.sequence?.steps[steps].intervalMs ?? plan[.windowMs] ?? 0
    enter(.step, for: .milliseconds(window) * pace)
    (self.place, isDecided) = (place, false)
    lights = [cue.targets[place], cue.decoy].compactMap { $0 }
  }

  private mutating func startRound() {
    if plan[.roundS] != nil { reports.append(.round(round)) }
    moveOn(withinCue: false)
  }

  /// A light that the bell cuts off is no miss.
  private mutating func endRound() {
    guard round + 1 < plan[.rounds] ?? 1 else { return finish() }
    reports.append(.rest(afterRound: round))
    (round, roundEnd) = (round + 1, nil)
    enter(.rest, for: .seconds(plan[.restS] ?? 0))
  }

  private mutating func finish() {
    reports.append(.end)
    enter(.over, for: .zero)
  }

  private mutating func enter(_ next: Stage, for length: Duration) {
    (stage, self.length, beganAt, lights, isLastOfRound) = (next, length, nil, [], false)
  }
}
