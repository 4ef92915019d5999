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

  package internal(set) var id = 0
  let athleteId: Int
  package let origin: Origin
  package var startedAt = 0
  package let name: String
  package let plannedSteps: Int
  package var responses: [StepResponse] = []

  package init(athleteId: Int, origin: Origin, name: String, plannedSteps: Int) {
    self.athleteId = athleteId
    self.origin = origin
    self.name = name
    self.plannedSteps = plannedSteps
  }
}

/// A drill in the library.
package struct SavedDrill: JSONObject {
  let id: Int
  let name: String
  let steps: [Drill.Step]

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "Its id", \.id)
    fields.add("name", "What it is called", \.name)
    fields.add("steps", "In order", \.steps)
  }
}
