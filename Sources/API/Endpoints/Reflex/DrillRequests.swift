import WatthouseBasics
import WatthouseReflex
import WatthouseReflexService
import WatthouseStore
import WatthouseSystemCalls

struct DrillDraft: JSONObject, Decodable {
  let name: String?
  let steps: [Drill.Step]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "Up to 100 characters", \.name)
    fields.add("steps", "1 to 250", \.steps)
  }

  func checked() throws -> (name: String, drill: Drill) {
    try Refusal.blamingInput {
      try (name?.trimmed(as: "the name", limit: 100) ?? "Drill", Drill(steps: steps))
    }
  }
}

struct DrillSessionRequest: JSONObject, Decodable {
  let name: String?
  let steps: [Drill.Step]
  let athleteIds: [Int]?
  let device: String?

  var draft: DrillDraft { DrillDraft(name: name, steps: steps) }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.draft)
    fields.add(
      "athlete_ids", "The queue, of up to \(ReflexService.mostAthletes). Absent: the one athlete",
      \.athleteIds)
    fields.add(
      "device",
      "`gpio`, `screen`, `demo:reflex`, `nearest`, an address or the start of a name. Absent: the "
        + "wired board, or else the nearest", \.device)
  }
}

struct ScreenPunch: JSONObject, Decodable {
  let flash: Int
  let target: UInt8
  let reactionMs: UInt16

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("flash", "From the `reflex_light` event that lit the target", \.flash)
    fields.add("target", "The target that was touched") { Int($0.target) }
    fields.add("reaction_ms", "From showing the light to the touch") { Int($0.reactionMs) }
  }
}
