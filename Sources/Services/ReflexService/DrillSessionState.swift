import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// How a drill session stands.
package struct DrillSessionState: JSONObject {
  enum Phase: String, JSONChoice {
    case connecting
    case getReady = "get_ready"
    case running
    /// The trainer runs on, out of range.
    case reconnecting
    /// No turn is under way.
    case resting
  }

  struct Turn: JSONObject {
    let athlete: Athlete
    var responses: [StepResponse] = []
    var problem: String?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("athlete_id", "The athlete", \.athlete.id)
      fields.add("name", "Their name", \.athlete.name)
      fields.add("problem", "Why the turn failed", \.problem)
      fields.add("score", "So far") { $0.responses.isEmpty ? nil : DrillScore($0.responses) }
    }
  }

  let name: String
  let drill: Drill
  let device: String
  let runner: DrillRunner
  var turns: [Turn]
  var current = 0
  var phase = Phase.resting

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "The drill's name", \.name)
    fields.add("steps", "The drill", \.drill.steps)
    fields.add("device", "The trainer that was asked for", \.device)
    fields.add("phase", "What is going on", \.phase)
    fields.add("turn", "The present or latest turn, from 0", \.current)
    fields.add("turns", "One for each athlete", \.turns)
    fields.add("responses", "That turn's, so far") { $0.turns[$0.current].responses }
  }
}

/// A drill session, or an empty object where there is none.
package struct DrillSessionView: JSONObject {
  let state: DrillSessionState?

  package static func list(_ fields: inout JSONFields<Self>) { fields.includeIfPresent(\.state) }
}

/// What the on-screen board shows. It is empty while the board is dark.
package struct ScreenLight: JSONObject {
  let flash: Int?
  let target: Int?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("flash", "The light's number, which a punch must name", \.flash)
    fields.add("target", "The target that is lit", \.target)
  }
}

extension EventKind<DrillSessionView> {
  package static var drillSession: Self { Self("reflex", "The drill session has changed") }
}

extension EventKind<ScreenLight> {
  package static var screenLight: Self { Self("reflex_light", "The on-screen board has changed") }
}
