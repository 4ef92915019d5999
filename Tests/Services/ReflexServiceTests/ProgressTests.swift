import Testing
import Training
import WatthouseBasics
import WatthouseReflex
import WatthouseStore
import WatthouseTestSupport

@testable import WatthouseReflexService

/// Makes up a boxer's results. Hits vary by 45 ms, and the day's form by 10 ms.
private struct Season {
  static let start = CalendarDay("2020-10-05") ?? .today

  var random: SeededRandom

  /// Close to normal, with a standard deviation of 1.
  mutating func noise() -> Double {
    (0..<3).reduce(0) { sum, _ in sum + Double(random.int(-1000...1000)) } / 1000
  }

  mutating func result(
    _ plan: DrillPlan, day: Int, athleteId: Int = 1, hitPercent: Int = 90, steps: Int = 24,
    ms: (_ target: Int, _ round: Int) -> Double
  ) -> DrillResult {
    var result = DrillResult(athleteId: athleteId, origin: .real, name: plan.kind.rawValue)
    result.start(plan, seed: 1, at: Self.start.advanced(by: day).localStart + 18 * 3600)
    result.responses = (0..<steps).map { step in
      let (target, round) = (step % 4, step * (plan[.rounds] ?? 1) / steps)
      let time = random.int(1...100) <= hitPercent ? Int(ms(target, round) + 45 * noise()) : nil
      return StepResponse(
        step: step, target: target, outcome: time == nil ? .miss : .hit, reactionMs: time,
        round: round)
    }
    result.isComplete = true
    return result
  }

  /// Half a year of weekly turns, at two drills that are 150 ms apart.
  mutating func halfYear(gainMs: Double, isSecondDrill: (Int) -> Bool = { $0 % 2 == 1 }) throws
    -> [DrillResult]
  {
    let plans = try [DrillPlan(.random), DrillPlan(.chase)]
    return (0...25).map { week in
      let level = (isSecondDrill(week) ? 330 : 480) - gainMs * Double(week) / 25 + 10 * noise()
      return result(plans[isSecondDrill(week) ? 1 : 0], day: 7 * week) { _, _ in level }
    }
  }
}

private func reports(gainMs: Double, isSecondDrill: (Int) -> Bool = { $0 % 2 == 1 }) throws
  -> [TrendReport]
{
  var season = Season(random: SeededRandom(seed: 1))
  return try (0..<100).map { _ in
    TrendReport(try season.halfYear(gainMs: gainMs, isSecondDrill: isSecondDrill), in: .ms)
  }
}

@Test func aGainOf40MsAcrossTwoDrillsIsReported() throws {
  let all = try reports(gainMs: 40)
  let gains = all.filter { $0.verdict == .better }
  let changes = all.compactMap(\.trend.change)
  let covered = changes.count { abs($0.value + 40) <= $0.margin }
  #expect(gains.count >= 90 && covered >= 90)
  #expect(abs((changes.map(\.value).average ?? 0) + 40) < 3)
  #expect(gains[0].sentence.contains(" ms faster than in October 2020"))
  // The 150 ms between the drills is gone from the graph.
  let values = gains[0].trend.points.map(\.value)
  #expect((values.max() ?? 0) - (values.min() ?? 0) < 110)
}

@Test(arguments: [false, true])
func noiseIsNoProgressEvenWhenTheDrillChanges(changesHalfway: Bool) throws {
  let all = try reports(gainMs: 0) { changesHalfway ? $0 > 12 : $0 % 2 == 1 }
  let (gains, unclear) = (all.count { $0.verdict == .better }, all.count { $0.verdict == .unclear })
  #expect(gains <= 5 && unclear >= 91)
}

@Test func manyTurnsOnAFewDaysAreNoTrend() throws {
  var season = Season(random: SeededRandom(seed: 2))
  let plan = try DrillPlan(.random)
  let results = (0..<40).map { turn in
    season.result(plan, day: turn / 10) { _, _ in 500 - 3 * Double(turn) }
  }
  #expect(TrendReport(results, in: .ms).verdict == .tooFewDays)
}

@Test func speedThatCostsAccuracyIsSaidTo() throws {
  var season = Season(random: SeededRandom(seed: 3))
  let plan = try DrillPlan(.random)
  let results = (0..<20).map { day in
    season.result(plan, day: day, hitPercent: 100 - 2 * day) { _, _ in 500 - 4 * Double(day) }
  }
  #expect(TrendReport(results, in: .ms).sentence.hasSuffix("than on 5 October, but less accurate"))
}

@Test func oneDrillsTrendIsItsLeastSquaresLine() throws {
  let samples = zip([0, 7, 14, 21, 35, 42], [400.0, 391, 396, 380, 372, 375]).map {
    Trend.Sample(day: CalendarDay(number: $0), drill: "a", value: $1)
  }
  // From Python's statistics.linear_regression and the table's t of 2.776, over 42 days.
  let change = try #require(Trend(samples).change)
  #expect(abs(change.value + 27.578) < 0.01 && abs(change.margin - 16.59) < 0.1)
}

@Test(arguments: [0.0, 40])
func findsASlowSideAWeakTargetAndFadingOnlyWhereTheyAre(plantedMs: Double) throws {
  var season = Season(random: SeededRandom(seed: 4))
  let plan = try DrillPlan(.rounds)
  let results = (0..<10).map { day in
    season.result(plan, day: day, steps: 120) { target, round in
      400 + (target == 2 ? 2 * plantedMs : 0) + plantedMs * Double(round) / 2
    }
  }
  let targets: [JSON] = ["Left head", "Right head", "Left body", "Right body"].map {
    (name: String) in
    ["name": name, "side": name.hasPrefix("Left") ? "left" : "right"]
  }
  let names = try JSON.decode(TargetNames.self, from: (["targets": targets] as JSON).bytes)
  let found = Weaknesses(results, names: names)
  let sentences = [found.sidesSentence, found.weakest?.sentence, found.roundsSentence]
  guard plantedMs > 0 else {
    return #expect(sentences == ["Left and right are level", nil, "No clear fading over 3 rounds"])
  }
  let words = sentences.map { ($0 ?? "").split(separator: " ") }
  let figures = words.map { $0.compactMap { Double($0) }.first ?? 0 }
  let errors = zip(figures, [40, 80, 40]).map { abs($0 - $1) }
  #expect(errors.max() ?? 99 < 9 && found.weakest?.target == 2)
  #expect(words[0].first == "Left" && words[2].contains("slower"))
}

@Test func aRankingIsOfOneDrillAndOneLuckyHitDoesNotWinIt() async throws {
  let folder = try TemporaryFolder()
  let ranking = try await Store(folder: folder.path).write { records in
    var season = Season(random: SeededRandom(seed: 5))
    let (random, chase) = try (DrillPlan(.random), DrillPlan(.chase))
    let turns = [
      ("Lucky", random, 10, 200.0), ("Sound", random, 95, 450), ("Other", chase, 100, 250),
    ]
    for (name, plan, hitPercent, ms) in turns {
      let id = try records.save(Athlete(name: name)).id
      try records.save(
        season.result(plan, day: 0, athleteId: id, hitPercent: hitPercent) { _, _ in ms })
    }
    let filter = ResultFilter(origin: nil, days: nil, drillKey: nil)
    return try DrillRanking(filter, group: nil, in: records).json
  }
  #expect(ranking["boxers"].elements.map { $0["name"].string } == ["Sound", "Lucky"])
  #expect(ranking["drills"].elements.map { $0["boxers"].int } == [2, 1])
}

let pastedLists = [
  "Ana Díaz\nBo\nO'Neil, Cy\n", "\u{FEFF}Ana Díaz\r\n\r\n Bo \r\nO'Neil, Cy",
  "Ana\tDíaz\rBo\t\r\"O'Neil, Cy\"",
  "1. Ana\u{A0}Díaz,\n2) Bo,\n• O'Neil, Cy",
]

@Test(arguments: pastedLists.indices)
func readsAListOfNamesHoweverItIsPasted(number: Int) {
  let text = pastedLists[number]
  #expect(NewBoxers(names: text, group: nil).parsedNames == ["Ana Díaz", "Bo", "O'Neil, Cy"])
  #expect(NewBoxers(names: "Ana, Bo; Cy\n", group: nil).parsedNames == ["Ana", "Bo", "Cy"])
}
