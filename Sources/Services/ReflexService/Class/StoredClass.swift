import BLECore
import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// What a coach chooses for a class, apart from who is in it. Each group's latest is remembered.
package struct ClassSetup: JSONObject, Codable, Equatable {
  let name: String
  let plan: DrillPlan
  var device: String?
  /// `nil` for everyone, or for some boxers of several groups.
  let group: String?
  var changeoverS: Int?

  package init(name: String, plan: DrillPlan, device: String?, group: String?, changeoverS: Int?) {
    self.name = name
    self.plan = plan
    self.device = device
    self.group = group
    self.changeoverS = changeoverS
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "The drill's name", \.name)
    fields.add("plan", "The drill's rules", \.plan)
    fields.add("device", "The trainer that was asked for") { $0.device ?? "" }
    fields.add("group", "The group's name", \.group)
    fields.add(
      "changeover_s", "The time from one turn to the next. Absent: each waits for the coach",
      \.changeoverS)
  }
}

/// What is kept of a class, so that it outlives the service. Its steps are in the turns' results.
struct StoredClass: Codable, Equatable, Sendable {
  struct Turn: Codable, Equatable, Sendable {
    let athleteId: Int
    let resultId: Int?
    let isSkipped: Bool
  }

  private static let key = "reflex_class"

  let setup: ClassSetup
  let startedAt: Int
  private let screenTargets: Int
  private let current: Int
  private var turns: [Turn]

  init(_ state: DrillSessionState) {
    (setup, startedAt) = (state.setup, state.startedAt)
    (screenTargets, current) = (state.screenTargets, state.current)
    turns = state.turns.map {
      Turn(athleteId: $0.athlete.id, resultId: $0.result?.id, isSkipped: $0.isSkipped)
    }
  }

  /// The class that is open.
  init?(in records: Records) throws {
    guard let stored: StoredClass = try records.setting(Self.key) else { return nil }
    self = stored
  }

  static func latest(ofGroup group: String?, in records: Records) throws -> StoredClass? {
    try records.setting(key(ofGroup: group))
  }

  static func save(_ stored: StoredClass?, in records: Records) throws {
    guard var stored else { return try records.removeSetting(key) }
    try records.setSetting(key, to: stored)
    stored.turns = []
    try records.setSetting(key(ofGroup: stored.setup.group), to: stored)
  }

  /// It waits for the coach, and lacks any athlete who has been deleted.
  func state(in records: Records, clock: any Timeline) throws -> DrillSessionState? {
    let athletes = try records.athletes()
    let kept = try turns.compactMap { stored -> DrillSessionState.Turn? in
      guard let athlete = athletes.first(where: { $0.id == stored.athleteId }) else { return nil }
      var turn = DrillSessionState.Turn(athlete: athlete, isSkipped: stored.isSkipped)
      turn.result = try stored.resultId.flatMap { try records.drillResult(id: $0) }
      if let result = turn.result, result.isComplete {
        turn.standing = try PersonalStanding(of: result, in: records)
      }
      return turn
    }
    guard !kept.isEmpty else { return nil }
    return DrillSessionState(
      setup: setup, startedAt: startedAt, screenTargets: screenTargets, turns: kept, clock: clock,
      current: min(current, kept.count - 1))
  }

  private static func key(ofGroup group: String?) -> String {
    "\(key):\(group?.lowercased() ?? "")"
  }
}
