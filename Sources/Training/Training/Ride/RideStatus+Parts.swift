import FitnessUnits
import WatthouseBasics

extension RideStatus {
  package enum Verdict: String, JSONChoice {
    case below, on, above

    init?(_ value: Double?, goal: Double, margin: Double) {
      guard let value else { return nil }
      self = value < goal - margin ? .below : value > goal + margin ? .above : .on
    }
  }

  /// What to hold, and how the athlete compares.
  package struct Target: JSONObject {
    package let watts: Double?
    package let bpm: Double?
    package let bpmBand: ClosedRange<Double>?
    package let paceSeconds: Double?
    package let cadenceRange: ClosedRange<Double>?
    package let effort: Verdict?
    package let cadence: Verdict?

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("power_w", "With the intensity applied") { $0.watts?.rounded() }
      fields.add("heart_rate_bpm", "In a heart rate step or hold") { $0.bpm?.rounded() }
      fields.add("heart_rate_low_bpm", "The least that is on target", \.bpmBand?.lowerBound)
      fields.add("heart_rate_high_bpm", "The greatest", \.bpmBand?.upperBound)
      fields.add("pace_s_per_500m", "The power as a pace, where the pace leads", \.paceSeconds)
      fields.add("cadence_low_rpm", "The least cadence or rate") { $0.cadenceRange?.lowerBound }
      fields.add("cadence_high_rpm", "The greatest") { $0.cadenceRange?.upperBound }
      fields.add("effort", "The heart rate, pace or power against its target", \.effort)
      fields.add("cadence", "The cadence or stroke rate against its target", \.cadence)
    }
  }

  /// What sets the load at this moment.
  package enum Acting: String, JSONChoice {
    case erg, resistance, slope
    case heartRate = "heart_rate"
    /// The athlete, as no machine takes targets.
    case guided
  }

  package struct Control: JSONObject {
    package let trainer: String?
    package let acting: Acting
    package let modes: [ControlMode]
    package let isOutside: Bool
    package let isReleased: Bool
    package let steersLevels: Bool
    package let isSteeringStopped: Bool
    package let meterRatio: Double?
    package let lagSeconds: Double
    package let dials: RideSettings

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("trainer", "The device that gets the targets", \.trainer)
      fields.add("mode", "What the rider chose", \.dials.mode)
      fields.add("acting", "What sets the load now", \.acting)
      fields.add("modes", "Those that the trainer allows", \.modes)
      fields.add("outside", "Whether another app sets the load", \.isOutside)
      fields.add("released", "Whether the load has let go of a rider in trouble", \.isReleased)
      fields.add("steers_levels", "Whether the power is held by changing levels", \.steersLevels)
      fields.add("steering_stopped", "Present while the power does not answer the brake") {
        $0.isSteeringStopped ? true : nil
      }
      fields.add("meter_ratio", "The meter's watts for each of the trainer's, in power match") {
        $0.meterRatio?.rounded(places: 3)
      }
      fields.add("lag_s", "How early targets are sent") { $0.lagSeconds.rounded(places: 1) }
      fields.add("intensity_percent", "Scales the workout's power", \.dials.intensityPercent)
      fields.add("power_w", "The ERG target outside a workout", \.dials.watts)
      fields.add("resistance_percent", "The fixed brake", \.dials.resistancePercent)
      fields.add("grade_percent", "The slope where there is no road", \.dials.gradePercent)
      fields.add("gear", "The virtual gear, from 1 to 24", \.dials.gear)
      fields.add("heart_rate_bpm", "The goal of heart rate hold", \.dials.bpm)
      fields.add("ceiling_w", "The most that heart rate hold may ask for", \.dials.ceilingWatts)
    }
  }

  package struct WorkoutPlace: JSONObject {
    package let name: String
    package let revision: Int
    package let remainingSeconds: Double
    package let stepIndex: Int
    package let stepCount: Int
    package let stepElapsedSeconds: Double?
    package let stepRemainingSeconds: Double?
    package let stepRemainingMetres: Double?
    package let isResting: Bool
    package let canUndoSkip: Bool
    package let step: RidePlan.Step?
    package let next: RidePlan.Step?

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "The workout's", \.name)
      fields.add("revision", "That of the plan", \.revision)
      fields.add("finished", "Whether the last step is over") { $0.step == nil }
      fields.add("remaining_s", "Expected, to its end") { $0.remainingSeconds.rounded(places: 2) }
      fields.add("step_index", "In the plan, from 0", \.stepIndex)
      fields.add("step_count", "With those that were repeated", \.stepCount)
      fields.add("step_elapsed_s", "In the step") { $0.stepElapsedSeconds?.rounded(places: 2) }
      fields.add("step_remaining_s", "If the clock ends the step") {
        $0.stepRemainingSeconds?.rounded(places: 2)
      }
      fields.add("step_remaining_m", "If a distance ends it") {
        $0.stepRemainingMetres?.rounded(.up)
      }
      fields.add("resting", "Whether the step is a rest", \.isResting)
      fields.add("can_undo_skip", "Whether `undo_skip` would go back a step", \.canUndoSkip)
      fields.add("step", "The present step, with the intensity applied", \.step)
      fields.add("next", "The one after it", \.next)
    }
  }

  package struct RampTest: JSONObject {
    package let isFinished: Bool
    package let bestMinuteWatts: Double?
    package let ftp: Power?

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("finished", "Whether the test is over", \.isFinished)
      fields.add("best_minute_w", "The best mean power of 60 s") { $0.bestMinuteWatts?.rounded() }
      fields.add("ftp_w", "75% of that") { $0.ftp?.watts }
    }
  }
}

/// A device's id for each measure that has one.
package struct DevicesByMeasure: JSONObject {
  private let ids: [String?]

  init(_ id: (Measure) -> String?) { ids = Measure.allCases.map(id) }

  package subscript(measure: Measure) -> String? {
    Measure.allCases.firstIndex(of: measure).flatMap { ids[$0] }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    for measure in Measure.allCases {
      fields.add(measure.rawValue, "A device's id") { $0[measure] }
    }
  }
}
