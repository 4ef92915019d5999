import WatthouseBasics

extension Drill.Step: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("target", "The target to light, from 0", \.target)
    fields.add("interval_ms", "The step's length", \.intervalMs)
  }
}

extension StepResponse: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("step", "Its number, from 0", \.step)
    fields.add("target", "The target that was lit", \.target)
    fields.add("outcome", "What the boxer did", \.outcome)
    fields.add("reaction_ms", "From the light to the punch", \.reactionMs)
  }
}

extension Outcome: JSONValue {
  package var json: JSON { .string(name) }
  package static var schema: JSONSchema { .choice(allCases.map(\.name)) }
}

extension DrillScore: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("steps", "How many were answered or missed", \.steps)
    fields.add("hits", "How many were hits", \.hits)
    fields.add("median_ms", "The median time of the hits", \.medianMs)
    fields.add("best_ms", "The fastest hit", \.bestMs)
    fields.add("spread_ms", "How much the hits' times vary", \.spreadMs)
    fields.add("accuracy_percent", "The share of hits") { $0.accuracyPercent?.rounded(places: 1) }
  }
}
