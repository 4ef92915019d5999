import WatthouseBasics
import WatthouseReflex
import WatthouseReflexService
import WatthouseStore
import WatthouseSystemCalls

struct DrillDraft: JSONObject, Decodable {
  let name: String?
  let steps: [Drill.Step]?
  let plan: DrillPlan?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "Up to 100 characters", \.name)
    fields.add("steps", "The 1 to 250 steps of a sequence", \.steps)
    fields.add("plan", "A drill of any kind, in place of `steps`", \.plan)
  }

  func checked() throws -> (name: String, plan: DrillPlan) {
    guard plan != nil || steps != nil else {
      throw Refusal.invalid("\"steps\" is missing: give it, or a \"plan\"")
    }
    return try Refusal.blamingInput {
      try (
        name?.trimmed(as: "the name", limit: 100) ?? "Drill",
        plan ?? DrillPlan(Drill(steps: steps ?? []))
      )
    }
  }
}

struct DrillSessionRequest: JSONObject, Decodable {
  let name: String?
  let steps: [Drill.Step]?
  let plan: DrillPlan?
  let athleteIds: [Int]?
  let device: String?
  let group: String?
  let changeoverS: Int?
  let startsNow: Bool?

  var draft: DrillDraft { DrillDraft(name: name, steps: steps, plan: plan) }

  func setup() throws -> ClassSetup {
    let (name, plan) = try draft.checked()
    return ClassSetup(
      name: name, plan: plan, device: try device?.trimmed(as: "the device", limit: 200),
      group: try group?.trimmed(as: "the group's name", limit: 100), changeoverS: changeoverS)
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.draft)
    fields.add(
      "athlete_ids", "The queue, of up to \(DrillSession.mostAthletes). Absent: the one athlete",
      \.athleteIds)
    fields.add(
      "device",
      "`gpio`, `screen`, `demo:reflex`, `nearest`, an address or the start of a name. Absent: the "
        + "wired board, or else the nearest", \.device)
    fields.add("group", "The group to remember these choices for", \.group)
    fields.include { Changeover(changeoverS: $0.changeoverS) }
    fields.add("starts_now", "Whether the first turn starts at once. Absent: it does", \.startsNow)
  }
}

struct Changeover: JSONObject, Decodable {
  let changeoverS: Int?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add(
      "changeover_s", "From one turn to the next, 1 to 300. Absent: each waits for the coach",
      \.changeoverS)
  }
}

struct LateAthlete: JSONObject, Decodable {
  let athleteId: Int

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athlete_id", "The athlete", \.athleteId)
  }
}

struct ScreenPunch: JSONObject, Decodable {
  let flash: Int?
  let target: UInt8
  let reactionMs: UInt16?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("flash", "From the `reflex_light` event. Absent while the board is dark", \.flash)
    fields.add("target", "The target that was touched") { Int($0.target) }
    fields.add("reaction_ms", "From showing that light to the touch") {
      $0.reactionMs.map(Int.init)
    }
  }
}
