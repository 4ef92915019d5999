import FitnessUnits
import WatthouseBasics

/// An erg's live figures, of the piece or the interval in hand. Paces are in the machine's terms.
package struct ErgStatus: Sendable {
  package enum Monitor: String, JSONChoice {
    /// The machine has no Concept2 monitor, or it has not been heard.
    case none
    /// It runs a workout of its own.
    case free
    case programming
    case inStep = "in_step"
    /// It does not have the ride's workout, which goes by the ride's own clock.
    case apart
  }

  package var monitor = Monitor.none
  package var monitorProblem: String?
  package var isResting = false
  package var restSecondsLeft: Double?
  package var seconds = 0.0
  package var metres = 0.0
  package var kilocalories: Double?
  package var goal: ErgLength?
  package var interval: Int?
  package var intervalCount: Int?
  package var pace: Double?
  package var targetPace: Double?
  package var isTargetGuessed = false
  package var averagePace: Double?
  package var metresPerSecond: Double?
  package var metresPerStroke: Double?
  package var strokeCount: Int?
  package var dragFactor: Int?
  package var forceNewtons: [Double] = []
  package var splits: [ErgSplitReport] = []
  package var race: ErgRace.Standing?

  package var remaining: ErgLength? {
    switch isResting ? nil : goal {
    case .seconds(let goal): .seconds(max(0, goal - seconds).rounded(places: 1))
    case .metres(let goal): .metres(max(0, goal - metres).rounded(.up))
    case .kilocalories(let goal): .kilocalories(max(0, goal - (kilocalories ?? 0)).rounded(.up))
    case nil: nil
    }
  }

  /// What is done, and the remainder at the present pace, as a monitor works it out.
  package var projectedSeconds: Double? {
    guard let goal = goal?.metres, let metresPerSecond, !isResting else { return nil }
    return seconds + max(0, goal - metres) / metresPerSecond
  }

  package var projectedMetres: Double? {
    guard let goal = goal?.seconds, let metresPerSecond, !isResting else { return nil }
    return metres + max(0, goal - seconds) * metresPerSecond
  }
}

extension ErgStatus: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("monitor", "Whether a Concept2 monitor has the ride's workout", \.monitor)
    fields.add("monitor_problem", "Why it is `apart`", \.monitorProblem)
    fields.add("resting", "Whether this is a rest", \.isResting)
    fields.add("rest_remaining_s", "In it") { $0.restSecondsLeft?.rounded(places: 1) }
    fields.add("time_s", "Of the piece or interval") { $0.seconds.rounded(places: 1) }
    fields.add("distance_m", "Of the piece or interval") { $0.metres.rounded(.down) }
    fields.add("energy_kcal", "Of the piece or interval") { $0.kilocalories?.rounded(.down) }
    fields.add("goal", "Its length", \.goal)
    fields.add("remaining", "What is left of that", \.remaining)
    fields.add("interval", "From 1", \.interval)
    fields.add("interval_count", "In the workout", \.intervalCount)
    fields.add("pace_s", "Now") { $0.pace?.rounded(places: 1) }
    fields.add("target_pace_s", "To hold") { $0.targetPace?.rounded(places: 1) }
    fields.add("is_target_guessed", "Present if it is from a 2k pace that no result backs") {
      $0.isTargetGuessed ? true : nil
    }
    fields.add("average_pace_s", "Of the piece or interval") { $0.averagePace?.rounded(places: 1) }
    fields.add("projected_s", "The finish of a distance") {
      $0.projectedSeconds?.rounded(places: 1)
    }
    fields.add("projected_m", "The finish of a time") { $0.projectedMetres?.rounded() }
    fields.add("metres_per_stroke", "Of the last stroke") { $0.metresPerStroke?.rounded(places: 1) }
    fields.add("stroke_count", "As the machine counts them", \.strokeCount)
    fields.add("drag_factor", "A Concept2 flywheel's", \.dragFactor)
    fields.add("force_curve_n", "The force through the last drive") {
      $0.forceNewtons.isEmpty ? nil : $0.forceNewtons
    }
    fields.add("splits", "The last eight. In a rest, the last is the interval just done", \.splits)
    fields.add("race", "The boat that is being raced", \.race)
  }
}
