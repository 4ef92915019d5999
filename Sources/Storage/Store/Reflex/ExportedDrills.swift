import WatthouseBasics
import WatthouseReflex
import WatthouseSQLite

/// A drill's result as an export holds it. Exports are kept for years, so its keys never change.
package struct ExportedDrillResult: Codable, Sendable {
  private struct HeartRate: Codable, Sendable {
    let round: Int
    let bpm: Double
  }

  /// What tells one of an athlete's results from another.
  fileprivate struct Identity: Hashable {
    let origin: String
    let start: Int
    let name: String
    let seed: Int?
  }

  private let origin: String
  /// Unix time.
  private let start: Int
  private let name: String
  private let plan: DrillPlan?
  private let drillKey: String?
  private let seed: Int?
  private let plannedSteps: Int?
  /// Each has its round, its target, its outcome's code and, if it was punched, its milliseconds.
  private let steps: [[Int]]
  private let falseStarts: Int
  private let isComplete: Bool
  private let heartRates: [HeartRate]

  fileprivate var identity: Identity {
    Identity(origin: origin, start: start, name: name, seed: seed)
  }

  fileprivate init(_ result: DrillResult) {
    (origin, start, name) = (result.origin.rawValue, result.startedAt, result.name)
    (plan, drillKey, seed) = (result.plan, result.storedKey, result.seed)
    plannedSteps = result.plannedSteps
    steps = result.responses.map { step -> [Int] in
      let numbers: [Int?] = [step.round, step.target, Int(step.outcome.rawValue), step.reactionMs]
      return numbers.compactMap { $0 }
    }
    (falseStarts, isComplete) = (result.falseStarts, result.isComplete)
    heartRates = result.heartRatesBpm.sorted { $0.key < $1.key }
      .map { HeartRate(round: $0.key, bpm: $0.value) }
  }

  fileprivate func result(of athleteId: Int) throws(StoreError) -> DrillResult {
    func damage(_ part: String) -> StoreError {
      .invalid("a result of the drill \"\(name.prefix(40))\" has \(part) that no board gives")
    }
    guard let origin = DrillResult.Origin(rawValue: origin) else { throw damage("an origin") }
    guard (0...Int(UInt32.max)).contains(start) else { throw damage("a start") }
    guard name.unicodeScalars.count <= 100, (drillKey?.count ?? 0) <= 100 else {
      throw damage("a name")
    }
    guard (1...DrillPlan.mostSteps).contains(steps.count),
      (0...DrillPlan.mostSteps).contains(plannedSteps ?? 0),
      (0...Int(UInt16.max)).contains(falseStarts)
    else { throw damage("a count") }
    var result = DrillResult(athleteId: athleteId, origin: origin, name: name)
    (result.startedAt, result.plan, result.storedKey) = (start, plan, drillKey)
    (result.seed, result.plannedSteps) = (seed, plannedSteps)
    (result.falseStarts, result.isComplete) = (falseStarts, isComplete)
    for (number, step) in steps.enumerated() {
      guard let response = Self.response(step, number: number) else { throw damage("a step") }
      result.responses.append(response)
    }
    for rate in heartRates {
      guard Self.rounds.contains(rate.round), (0...300).contains(rate.bpm) else {
        throw damage("a heart rate")
      }
      result.heartRatesBpm[rate.round] = rate.bpm
    }
    return result
  }

  private static let rounds = 0...Int(UInt8.max)

  private static func response(_ step: [Int], number: Int) -> StepResponse? {
    guard step.count >= 3, rounds.contains(step[0]), Drill.targetNumbers.contains(step[1]),
      let outcome = UInt8(exactly: step[2]).flatMap(Outcome.init(rawValue:)),
      step.count == (outcome == .miss || outcome == .held ? 3 : 4)
    else { return nil }
    let reaction = step.dropFirst(3).first
    guard (0...Drill.intervalsMs.upperBound).contains(reaction ?? 0) else { return nil }
    return StepResponse(
      step: number, target: step[1], outcome: outcome, reactionMs: reaction, round: step[0])
  }
}

/// A drill of the library as an export holds it.
package struct ExportedDrill: Codable, Hashable, Sendable {
  fileprivate let name: String
  fileprivate let plan: DrillPlan
}

extension Database {
  /// A simulated boxer's are left out.
  package func exportedDrillResults(of athleteId: Int) throws -> [ExportedDrillResult] {
    try drillResults(of: athleteId, origin: nil).filter { $0.origin != .demo }
      .map { ExportedDrillResult($0) }
  }

  /// Adds those that the athlete lacks, and returns how many that was. It puts nobody on the list
  /// of boxers.
  package func add(_ results: [ExportedDrillResult], athleteId: Int) throws -> Int {
    let known = Set(try exportedDrillResults(of: athleteId).map(\.identity))
    let new = results.filter { !known.contains($0.identity) }
    guard !new.isEmpty else { return 0 }
    let wasListed = try boxer(athleteId: athleteId) != nil
    for result in new { try save(result.result(of: athleteId)) }
    if !wasListed { try removeBoxer(athleteId: athleteId) }
    return new.count
  }

  package func exportedDrills() throws -> [ExportedDrill] {
    try drills().map { ExportedDrill(name: $0.name, plan: $0.plan) }
  }

  /// Adds those that the library lacks, and returns how many that was.
  package func add(_ drills: [ExportedDrill]) throws -> Int {
    let known = Set(try exportedDrills())
    let new = drills.filter { !known.contains($0) }
    for drill in new {
      let name = try drill.name.trimmed(as: "a drill's name", limit: 100) ?? "Drill"
      _ = try save(drill.plan, named: name, id: nil)
    }
    return new.count
  }
}
