import Testing
import WatthouseBasics
import WatthouseTestSupport

@testable import WatthouseReflex

extension [DrillReport] {
  var steps: [StepResponse] { compactMap { if case .step(let step) = $0 { step } else { nil } } }
}

struct Played {
  var reports: [DrillReport] = []
  /// Each stage's lights, and the time that it was given.
  var stages: [(lights: [Int], ms: Int)] = []
  var duration = Duration.zero

  var outcomes: [Outcome] { reports.steps.map(\.outcome) }
}

/// Plays a plan on four targets. For each stage's number and lights, the boxer gives punches as a
/// target and the time since the stage began.
func play(_ plan: DrillPlan, seed: UInt32 = 1, boxer: (Int, [Int]) -> [(Int, Int)]) -> Played {
  var run = DrillRun(plan.fitted(toTargets: 4, seed: seed), seed: seed)
  var played = Played()
  while !run.isOver {
    let began = played.duration
    let length = run.begin(at: began)
    let punches = boxer(played.stages.count, run.lights)
    played.stages.append((run.lights, Int(length / .milliseconds(1))))
    for (target, ms) in punches where !run.needsBeginning && !run.isOver {
      played.duration = began + .milliseconds(ms)
      run.take(Punch(target: target, time: played.duration))
    }
    if !run.needsBeginning, !run.isOver {
      played.duration = began + length
      run.timeUp()
    }
  }
  played.reports = run.reports
  return played
}

private func hitting(after ms: Int) -> (Int, [Int]) -> [(Int, Int)] {
  { _, lights in lights.count == 1 ? [(lights[0], ms)] : [] }
}

@Test func eachSeedDrawsItsOwnTargetsAndWaitsEvenly() throws {
  let plan = try DrillPlan(.random, [.count: 10, .minWaitMs: 500, .maxWaitMs: 900])
  let turns = (0..<200).map { play(plan, seed: $0, boxer: hitting(after: 300)) }
  #expect(Set(turns.map(\.reports)).count == 200)
  #expect(play(plan, seed: 7, boxer: hitting(after: 300)).reports == turns[7].reports)
  let waits = turns.flatMap(\.stages).filter(\.lights.isEmpty).map(\.ms)
  #expect(waits.count == 2000 && waits.min() ?? 0 >= 500 && waits.max() ?? 0 <= 900)
  #expect(Set(waits).count > 350)
  let firsts = Dictionary(grouping: turns) { $0.reports.steps[0].target }.values.map(\.count)
  #expect(firsts.count == 4 && firsts.min() ?? 0 > 35)
}

@Test func aPunchInTheDarkIsAFalseStartUnlessItFollowsThrough() throws {
  let played = play(try DrillPlan(.random, [.count: 2])) { stage, lights in
    lights.isEmpty ? (stage == 0 ? [(1, 10)] : [(2, 249), (3, 250)]) : [(lights[0], 300)]
  }
  let others = played.reports.filter { if case .step = $0 { false } else { true } }
  #expect(others == [.falseStart(target: 1), .falseStart(target: 3), .end])
  let score = DrillScore(played.reports.steps, falseStarts: 2)
  #expect(score.accuracyPercent == 50 && score.adjustedMs == 600)
}

@Test func aSequenceHasFalseStartsToo() throws {
  let plan = DrillPlan(try Drill(targets: [0, 1], intervalsMs: [1000, 1000]))
  let played = play(plan) { _, lights in [(lights[0], 200), (3, 300), (2, 900)] }
  #expect(played.reports.contains(.falseStart(target: 2)) && played.reports.count == 4)
}

@Test func aChaseWaitsForTheHitAndNeverRepeatsATarget() throws {
  let played = play(try DrillPlan(.chase, [.count: 40], targets: [0, 1, 2])) { stage, lights in
    (stage == 1 ? [(3, 300)] : []) + [(lights[0], 400)]
  }
  let targets = played.reports.steps.map(\.target)
  let repeats = zip(targets, targets.dropFirst()).count { $0 == $1 }
  #expect(played.outcomes == [.hit, .wrong] + Array(repeating: .hit, count: 38))
  #expect(played.duration == .seconds(16) && repeats == 0)
}

@Test func aSprintEndsOnTimeAndItsLastLightIsNoMiss() throws {
  let played = play(try DrillPlan(.sprint, [.roundS: 10]), boxer: hitting(after: 300))
  #expect(played.outcomes == Array(repeating: .hit, count: 33) && played.duration == .seconds(10))
}

@Test func roundsHaveRestsInWhichPunchesDoNotCount() throws {
  let plan = try DrillPlan(.rounds, [.roundS: 10, .restS: 5, .minWaitMs: 600, .maxWaitMs: 600])
  let played = play(plan) { _, lights in lights.isEmpty ? [(0, 2000)] : [(lights[0], 350)] }
  let others = played.reports.filter { if case .step = $0 { false } else { true } }
  #expect(
    others == [.round(0), .rest(afterRound: 0), .round(1), .rest(afterRound: 1), .round(2), .end])
  #expect(
    played.reports.steps.map(\.round) == [0, 1, 2].flatMap { Array(repeating: $0, count: 10) })
  #expect(played.duration == .seconds(40) && plan.longestDuration == .seconds(40))
}

@Test func aCombinationRunsOnAtEachHitAndBreaksAtAFault() throws {
  let plan = try DrillPlan(.combinations, [.count: 2], combinations: [[0, 1, 2]])
  let played = play(plan) { stage, lights in
    lights.isEmpty ? [] : [(stage == 6 ? 3 : lights[0], lights[0] == 0 ? 300 : 80)]
  }
  #expect(played.stages.map(\.lights) == [[], [0], [1], [2], [], [0], [1]])
  #expect(played.outcomes == [.hit, .hit, .hit, .hit, .wrong])
}

@Test(arguments: 0..<20 as Range<UInt32>)
func aQuarterOfTheSignalsAreTwoLightsThatMustNotBeHit(seed: UInt32) throws {
  let plan = try DrillPlan(.hold)
  let careful = play(plan, seed: seed, boxer: hitting(after: 300))
  let eager = play(plan, seed: seed) { _, lights in lights.suffix(1).map { ($0, 300) } }
  let (held, notHeld) = (
    careful.outcomes.count { $0 == .held }, eager.outcomes.count { $0 == .notHeld }
  )
  #expect(held == 6 && notHeld == 6)
  #expect([careful, eager].map { DrillScore($0.reports.steps).accuracyPercent } == [100, 75])
}

@Test func aFasterDrillEndsWhenTheLivesAreGone() throws {
  let plan = try DrillPlan(.faster, [.windowMs: 1000, .speedUpPercent: 50, .lives: 2])
  let played = play(plan, boxer: hitting(after: 200))
  #expect(played.outcomes == [.hit, .hit, .hit, .miss, .miss])
  #expect(played.stages.filter { !$0.lights.isEmpty }.map(\.ms) == [1000, 500, 250, 125, 125])
}

@Test(arguments: BuiltInDrill.all.map(\.key))
func aBuiltInDrillEndsInTimeWhateverIsPunched(key: String) throws {
  let plan = try #require(BuiltInDrill.all.first { $0.key == key }).plan
  #expect(try JSON.decode(DrillPlan.self, from: plan.json.bytes) == plan)
  var random = SeededRandom(seed: 11)
  for seed in 0..<10 as Range<UInt32> {
    let played = play(plan, seed: seed) { _, _ in
      (0..<random.int(0...3)).map { _ in (random.int(0...3), random.int(0...900)) }
        .sorted { $0.1 < $1.1 }
    }
    #expect(played.reports.steps.map(\.step) == Array(played.outcomes.indices))
    #expect(played.reports.last == .end && played.duration <= plan.longestDuration)
  }
}

@Test func aDrillsKeyDependsOnItsRulesAndItsBoardAlone() throws {
  func key(_ plan: DrillPlan, targets: Int = 6, name: String = "A", seed: UInt32 = 0) -> String {
    DrillKey.of(plan.fitted(toTargets: targets, seed: seed), named: name)
  }
  let (standard, other) = (BuiltInDrill.all[0].plan, try DrillPlan(.random))
  #expect(key(standard) == key(standard, name: "B", seed: 9))
  #expect(key(standard) != key(standard, targets: 4) && key(standard) != key(other))
  // Stored results hold this, so neither the key nor the standard test may change.
  #expect(key(standard) == "xy4rllpi3cdd")
}
