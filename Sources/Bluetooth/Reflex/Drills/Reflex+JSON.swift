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
    fields.add("round", "Its round, from 0", \.round)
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
    fields.add("false_starts", "Punches while the board was dark", \.falseStarts)
    fields.add("faults", "Steps that went wrong, and false starts", \.faults)
    fields.add("accuracy_percent", "Hits and holds, over steps and false starts") {
      $0.accuracyPercent?.rounded(places: 1)
    }
    fields.add("adjusted_ms", "The median divided by the accuracy") { $0.adjustedMs?.rounded() }
  }
}

extension DrillPlan.Kind: JSONChoice {}

extension DrillPlan: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", "Each has only some of the settings, which all have defaults", \.kind)
    fields.add("steps", "Of a sequence") { $0.sequence?.steps }
    fields.add("targets", "Those to draw from. Absent: all") {
      $0.targets.isEmpty ? nil : $0.targets
    }
    fields.add("combinations", "The runs of targets to draw from") {
      $0.combinations.isEmpty ? nil : $0.combinations
    }
    for setting in Setting.allCases {
      let (key, range, summary) = setting.facts
      fields.add(key, "\(summary): \(range.lowerBound) to \(range.upperBound)") { $0[setting] }
    }
  }
}

extension DrillPlan: Codable {
  private enum Key: CodingKey { case kind, steps, targets, combinations }

  package func encode(to encoder: any Encoder) throws { try json.encode(to: encoder) }

  package init(from decoder: any Decoder) throws {
    let parts = try decoder.container(keyedBy: Key.self)
    let numbers = try decoder.container(keyedBy: Setting.self)
    let kind = try parts.decode(Kind.self, forKey: .kind)
    let steps = try parts.decodeIfPresent([Drill.Step].self, forKey: .steps) ?? []
    let targets = try parts.decodeIfPresent([Int].self, forKey: .targets) ?? []
    let combinations = try parts.decodeIfPresent([[Int]].self, forKey: .combinations) ?? []
    var settings: [Setting: Int] = [:]
    for key in Setting.allCases {
      settings[key] = try numbers.decodeIfPresent(Int.self, forKey: key)
    }
    self = try Refusal.blamingInput {
      try kind == .sequence
        ? DrillPlan(Drill(steps: steps))
        : DrillPlan(kind, settings, targets: targets, combinations: combinations)
    }
  }
}

extension BuiltInDrill: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("key", "What the command line calls it", \.key)
    fields.add("name", "What it is called", \.name)
    fields.add("about", "What it is for", \.about)
    fields.add("plan", "Its rules", \.plan)
  }
}
