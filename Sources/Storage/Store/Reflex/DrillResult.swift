import WatthouseBasics
import WatthouseReflex
import WatthouseSQLite

/// One athlete's go at one drill.
package struct DrillResult: Sendable {
  /// The kind of board. Results of different kinds are never put together.
  package enum Origin: String, JSONChoice, SQLConvertible {
    case real
    /// The screen's own delay is in the times.
    case screen
    case demo
  }

  /// 0 until it is saved.
  package var id = 0
  package let athleteId: Int
  package let origin: Origin
  package let name: String
  package var startedAt = 0
  /// As the board played it. Results from the first release have none.
  package internal(set) var plan: DrillPlan?
  /// What the lights were drawn from, unless they were fixed.
  package internal(set) var seed: Int?
  /// `nil` where the boxer decides how many there are.
  package internal(set) var plannedSteps: Int?
  var storedKey: String?
  package var responses: [StepResponse] = []
  package var falseStarts = 0
  /// Whether it ran to its end with someone at the board. Only such results are compared.
  package var isComplete = false
  /// The mean of each round in which the boxer wore a strap.
  package var heartRatesBpm: [Int: Double] = [:]

  package init(athleteId: Int, origin: Origin, name: String) {
    self.athleteId = athleteId
    self.origin = origin
    self.name = name
  }

  package mutating func start(_ plan: DrillPlan, seed: UInt32, at unixTime: Int) {
    (self.plan, startedAt) = (plan, unixTime)
    self.seed = plan.isDrawn ? Int(seed) : nil
    plannedSteps = plan.sequence?.steps.count ?? (plan.kind == .combinations ? nil : plan[.count])
    storedKey = DrillKey.of(plan, named: name)
  }

  package var kind: DrillPlan.Kind { plan?.kind ?? .sequence }
  package var wasPunched: Bool { responses.contains { $0.reactionMs != nil } }
  package var score: DrillScore { DrillScore(responses, falseStarts: falseStarts) }

  /// It is the same for results of the same drill.
  package var drillKey: String {
    storedKey ?? DrillKey.ofSequence(named: name, targets: responses.map(\.target))
  }
}

/// A drill in the library.
package struct SavedDrill: JSONObject {
  let id: Int
  package let name: String
  package let plan: DrillPlan

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "Its id", \.id)
    fields.add("name", "What it is called", \.name)
    fields.add("steps", "In order. Only a sequence has any") { $0.plan.sequence?.steps ?? [] }
    fields.add("plan", "Its rules", \.plan)
  }
}
