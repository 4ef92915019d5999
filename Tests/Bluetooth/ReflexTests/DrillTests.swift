import BLECore
import Testing
import WatthouseTestSupport

@testable import WatthouseReflex

let judgedPunches: [(Int, Int, Outcome?)] = [
  (2, -1, nil), (2, 0, .early), (2, 99, .early), (2, 100, .hit), (2, 999, .hit), (2, 1000, nil),
  (1, 50, .wrong), (1, 400, .wrong),
]

@Test(arguments: judgedPunches)
func judgesTheFirstPunchOfAStep(target: Int, ms: Int, outcome: Outcome?) throws {
  var run = DrillRun(DrillPlan(try Drill(targets: [2], intervalsMs: [1000])), seed: 0)
  _ = run.begin(at: .seconds(5))
  run.take(Punch(target: target, time: .milliseconds(5000 + ms)))
  run.timeUp()
  run.take(Punch(target: 2, time: .milliseconds(5500)))
  let expected = StepResponse(
    step: 0, target: 2, outcome: outcome ?? .miss, reactionMs: outcome == nil ? nil : ms)
  #expect(run.reports == [.step(expected), .end])
}

let badDrills: [([Int], [Int], DrillError)] = [
  ([], [], .stepCount(0)), ([16], [500], .noSuchTarget(16)), ([-1], [500], .noSuchTarget(-1)),
  ([0], [99], .interval(99)), ([0], [60_001], .interval(60_001)),
  ([0, 1], [500], .unevenLists(targets: 2, intervals: 1)),
  (Array(repeating: 0, count: 251), Array(repeating: 500, count: 251), .stepCount(251)),
]

@Test(arguments: badDrills)
func refusesWhatIsNoDrill(targets: [Int], intervals: [Int], error: DrillError) {
  #expect(throws: error) { try Drill(targets: targets, intervalsMs: intervals) }
}

@Test func countsABouncingContactOnceFromItsFirstEdge() {
  var debouncer = Debouncer(quietTime: .milliseconds(20))
  // A bouncing punch, a jab on another target meanwhile, a bouncing release, and a second punch.
  let edges = [
    (0, true, 0), (0, false, 1), (0, true, 3), (1, true, 5), (1, false, 6), (0, false, 150),
    (0, true, 152), (0, false, 153), (0, true, 170),
  ]
  let punches = edges.compactMap {
    debouncer.punch(target: $0.0, isPressed: $0.1, at: .milliseconds($0.2))
  }
  #expect(punches.map(\.time) == [.zero, .milliseconds(5), .milliseconds(170)])
}

let responsePackets: [(String, StepResponse)] = [
  ("38010000 02 00 0000", StepResponse(step: 0, target: 2, outcome: .hit, reactionMs: 312)),
  ("ffffffff 0f 01 f900", StepResponse(step: 249, target: 15, outcome: .miss, reactionMs: nil)),
  ("40000000 01 03 0300", StepResponse(step: 3, target: 1, outcome: .early, reactionMs: 64)),
]

@Test(arguments: responsePackets)
func decodesAndEncodesResponses(hex: String, response: StepResponse) throws {
  let bytes = try #require([UInt8](hex: hex))
  #expect(try StepResponse(bytes: bytes) == response)
  #expect(response.bytes == bytes)
}

@Test func anyBytesThatDecodeEncodeToThemselves() {
  var random = SeededRandom(seed: 7)
  for _ in 0..<2000 {
    let bytes = random.damaging(responsePackets[0].1.bytes)
    if let response = try? StepResponse(bytes: bytes) { #expect(response.bytes == bytes) }
    #expect((try? SequenceCommand(bytes: bytes))?.bytes == bytes)
  }
}

@Test func scoresTheTimesOfHitsAlone() {
  let steps: [(Outcome, Int?)] = [
    (.hit, 400), (.early, 20), (.hit, 200), (.miss, nil), (.hit, 900), (.wrong, 150), (.hit, 300),
    (.miss, nil),
  ]
  let responses = steps.map { StepResponse(step: 0, target: 0, outcome: $0.0, reactionMs: $0.1) }
  let score = DrillScore(responses)
  // Python's statistics.quantiles(method="inclusive") gives 275, 350 and 525.
  #expect(
    [score.medianMs, score.bestMs, score.spreadMs, score.accuracyPercent] == [350, 200, 250, 50])
  let misses = DrillScore([responses[3]])
  #expect([misses.medianMs, misses.spreadMs, misses.accuracyPercent] == [nil, nil, 0])
}
