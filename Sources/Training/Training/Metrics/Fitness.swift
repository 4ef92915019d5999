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
