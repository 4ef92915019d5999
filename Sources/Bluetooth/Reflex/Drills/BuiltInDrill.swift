/// A drill that every gym has.
package struct BuiltInDrill: Sendable {
  package let key: String
  package let name: String
  package let about: String
  package let plan: DrillPlan

  /// Results are compared only while a plan stays the same, so a released one never changes.
  package static let all: [BuiltInDrill] = [
    drill(
      "standard", "Standard test", "The same test every time, for measuring progress.", .random,
      [.count: 24, .minWaitMs: 800, .maxWaitMs: 2200, .windowMs: 1500]),
    drill(
      "warm-up", "Warm-up", "A few easy lights, with time to find each.", .random,
      [.count: 12, .minWaitMs: 600, .maxWaitMs: 1400, .windowMs: 2500]),
    drill(
      "patience", "Patience", "Long waits that invite a false start.", .random,
      [.count: 10, .minWaitMs: 1500, .maxWaitMs: 7000, .windowMs: 1000]),
    drill("chase", "Chase", "Each hit lights the next target.", .chase),
    drill("sprint", "30-second sprint", "As many hits as there is time for.", .sprint),
    drill(
      "short-rounds", "Three short rounds", "Shows who fades, in under two minutes.", .rounds,
      [.roundS: 30, .restS: 10]),
    drill(
      "bout", "Amateur bout", "Three full rounds, with a minute's rest.", .rounds,
      [.roundS: 180, .restS: 60]),
    drill(
      "one-two", "One-twos", "Two punches, the second lit as the first lands.", .combinations,
      combinations: [[0, 1], [1, 0], [0, 3], [2, 1]]),
    drill(
      "combinations", "Long combinations", "Runs of three and four punches.", .combinations,
      [.count: 10],
      combinations: [[0, 1, 2], [0, 1, 0], [1, 2, 1], [0, 3, 2, 1], [2, 3, 0, 1]]),
    drill("hold", "Hit or hold", "Hit one light. Hold back when two come on.", .hold),
    drill("faster", "Faster and faster", "Each hit speeds it up. Three faults end it.", .faster),
  ]

  private static func drill(
    _ key: String, _ name: String, _ about: String, _ kind: DrillPlan.Kind,
    _ settings: [DrillPlan.Setting: Int] = [:], combinations: [[Int]] = []
  ) -> BuiltInDrill {
    do {
      let plan = try DrillPlan(kind, settings, combinations: combinations)
      return BuiltInDrill(key: key, name: name, about: about, plan: plan)
    } catch {
      preconditionFailure("The built-in drill \(key) is not valid: \(error)")
    }
  }
}
