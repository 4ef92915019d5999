import WatthouseBasics
import WatthouseMaths

/// What the load of the past weeks has left behind.
package struct Fitness: Hashable, Sendable {
  /// The daily load, averaged with a time constant of 42 days.
  package private(set) var fitness = 0.0
  /// The same over 7 days.
  package private(set) var fatigue = 0.0
  package var form: Double { fitness - fatigue }

  package init() {}

  /// Takes one calendar day's total load, which is 0 on a rest day.
  package mutating func add(dayWithLoad load: Double) {
    fitness += (load - fitness) * (1 - Maths.exponential(-1.0 / 42))
    fatigue += (load - fatigue) * (1 - Maths.exponential(-1.0 / 7))
  }
}

/// A range of form, and what it means for training.
package struct FormBand: Hashable, JSONObject {
  /// Lowest first. The edges are a convention among coaches.
  package static let all = [
    FormBand(name: "Overreaching", top: -30, advice: "You are very tired: take an easy day."),
    FormBand(name: "Building", top: -10, advice: "You are tired enough to be building fitness."),
    FormBand(name: "Steady", top: 5, advice: "Work and rest are in balance."),
    FormBand(name: "Fresh", top: 25, advice: "You are fresh, and ready for a hard day."),
    FormBand(name: "Losing fitness", top: nil, advice: "You are so rested that fitness is fading."),
  ]

  package let name: String
  package let top: Double?
  package let advice: String

  package static func of(form: Double) -> FormBand {
    all.first { form <= $0.top ?? .infinity } ?? all[all.count - 1]
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "What it is called", \.name)
    fields.add("up_to", "Its highest form. The last band has none", \.top)
  }
}
