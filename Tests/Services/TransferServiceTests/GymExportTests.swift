import Testing
import Training
import WatthouseBasics
import WatthouseReflex
import WatthouseReflexService
import WatthouseStore

@testable import WatthouseTransferService

extension Records {
  /// A coach, two boxers, one who was taken off the list, and a rider who has never boxed.
  fileprivate func fillGym() throws {
    func decode<Value: Decodable>(_ text: String) throws -> Value {
      try JSON.decode(Value.self, from: text.utf8)
    }
    try (decode(#"{"names":"Ana\nBo\nCy","group":"Juniors"}"#) as NewBoxers).save(in: self)
    try save(Athlete(name: "Dad"))
    try (decode(#"{"stance":"southpaw","notes":"Drops the left"}"#) as BoxerChanges)
      .save(athleteId: 2, in: self)
    try record(.init(.mass, 57.5, day: CalendarDay(unixTime: noon)), athleteId: 2)
    let targets: TargetNames = try decode(
      #"{"targets":[{"name":"Jab","side":"left"},{"name":"Cross","side":"right"}]}"#)
    _ = try targets.save(in: self)
    let rounds = try DrillPlan(.rounds, [.rounds: 2], targets: [0, 1])
    let fixed = try DrillPlan(Drill(targets: [0, 1, 0], intervalsMs: [900, 800, 700]))
    _ = try save(rounds, named: "Two rounds", id: nil)
    _ = try save(fixed, named: "Fixed", id: nil)
    let turns: [(Int, DrillResult.Origin, DrillPlan)] = [
      (1, .screen, fixed), (2, .real, rounds), (2, .real, fixed), (2, .demo, rounds),
      (4, .real, rounds),
    ]
    for (number, (athleteId, origin, plan)) in turns.enumerated() {
      var result = DrillResult(athleteId: athleteId, origin: origin, name: "\(plan.kind)")
      result.start(plan, seed: 4_000_000_000, at: noon + number)
      result.responses = [
        StepResponse(step: 0, target: 0, outcome: .hit, reactionMs: 300 + number),
        StepResponse(step: 1, target: 1, outcome: .miss, reactionMs: nil),
        StepResponse(step: 2, target: 0, outcome: .wrong, reactionMs: 411, round: 1),
      ]
      (result.falseStarts, result.isComplete) = (number, number != 2)
      result.heartRatesBpm = [0: 141.5, 1: 163]
      try save(result)
    }
    try removeBoxer(athleteId: 4)
  }

  /// All that the coach's pages and tables are made from, apart from the demo's results.
  fileprivate func gym() throws -> [String] {
    let boxers = try athletes().filter { $0.name != "Dad" }
    let tables = try [DrillTable.steps, .drills].flatMap { table in
      String(decoding: try table.bytes(of: boxers, in: self), as: UTF8.self)
        .split(whereSeparator: \.isNewline).filter { !$0.contains(",demo,") }.map { String($0) }
    }
    let rules = try boxers.flatMap { try drillResults(of: $0.id, origin: .real) }.map {
      "\($0.drillKey) \($0.plan?.json.text ?? "") \($0.plannedSteps ?? 0) \($0.heartRatesBpm[1] ?? 0)"
    }
    let library = try drills().map { $0.name + $0.plan.json.text }
    let settings = try [Roster(in: self).json.text, TargetNames(in: self).json.text]
    return tables + rules + library + settings
  }
}

@Test func aCoachsExportBringsBackTheWholeGym() async throws {
  let (old, new) = (try TestService(), try TestService())
  try await old.store.write { try $0.fillGym() }
  let before = try await old.store.read { try $0.gym() }
  let path = try await old.export()
  let report = try await new.importing(path)
  #expect(report.problems == [])
  #expect(report.entries == ImportedEntries(datedValues: 1, boxers: 3, drills: 2, drillResults: 4))
  let names = try await new.store.read { try $0.athletes().map(\.name) }
  #expect(Set(names) == ["Rider", "Ana", "Bo", "Cy"])
  for test in [new, old] {
    let again = try await test.importing(path)
    let after = try await test.store.read { try $0.gym() }
    #expect(again.entries.count == 0 && again.duplicates == 9)
    #expect(after == before)
  }
}

@Test(arguments: [(2, [Athlete.Area.boxing], 2), (1, [.cycling], 1)])
func onlyTheCoachsExportHoldsOthers(id: Int, areas: [Athlete.Area], results: Int) async throws {
  let test = try TestService()
  try await test.store.write { records in
    try records.fillGym()
    var athlete = try records.athlete(id: id)
    athlete.chosenAreas = areas
    try records.save(athlete)
  }
  let path = test.folder.path + "/own.zip"
  let held = try await ActivityArchive.write(athleteId: id, from: test.store, to: path)
  #expect(held.boxers == 0 && held.drillResults == results)
}

/// As it is written. It must read for ever.
private let boxerManifest = """
  {"format":1,"is_of_other_athlete":true,"activities":[],"athlete":{"name":"Ana","units":"metric",
  "values":[],"boxer":{"group":"Juniors"},"drill_results":[{"origin":"real","start":1704110400,
  "name":"Chase","plan":{"kind":"chase","count":2},"drill_key":"k","seed":7,"planned_steps":2,
  "steps":[[0,2,0,312],[0,1,1]],"false_starts":1,"is_complete":true,
  "heart_rates":[{"round":0,"bpm":150}]}]}}
  """

@Test(
  arguments: [
    ("Chase", "Chase", nil), ("[0,2,0,312]", "[0,2,0]", "a step"),
    ("[0,1,1]", "[0,16,1]", "a step"),
    ("[0,1,1]", "[0,1,9]", "a step"), (",312]", ",-1]", "a step"), ("[0,1,1]", "[]", "a step"),
    ("1704110400", "9000000000000000000", "a start"), (":150", ":1e99", "a heart rate"),
    (#""false_starts":1"#, #""false_starts":-1"#, "a count"), ("real", "dream", "an origin"),
  ] as [(String, String, String?)])
func aBoxersManifestIsTakenWholeOrNamedAsDamaged(old: String, new: String, words: String?)
  async throws
{
  let test = try TestService()
  let bytes = Array(boxerManifest.replacing(old, with: new).utf8)
  let report = try await test.importing(test.folder.write(bytes, to: "watthouse_boxer_2.json"))
  let boxers = try await test.store.read { try $0.boxers() }
  if let words {
    #expect(boxers.isEmpty && report.problems.joined().contains(words), "\(report.problems)")
    return
  }
  let results = try await test.store.read { try $0.drillResults(of: 2, origin: .real) }
  #expect(boxers.map(\.group) == ["Juniors"] && results.map(\.score.medianMs) == [312])
}
