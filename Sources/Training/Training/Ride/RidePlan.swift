import FitnessUnits
import WatthouseBasics

/// The workout as it has been ridden and is now planned, so that its steps line up with the samples.
package struct RidePlan: JSONObject {
  /// A step, with its power in watts for this athlete.
  package struct Step: JSONObject {
    package struct Figures: JSONObject {
      package let startWatts: Double?
      package let endWatts: Double?
      package let seconds: Double?
      let bpmBand: ClosedRange<Double>?

      package static func list(_ fields: inout JSONFields<Self>) {
        fields.add("start_w", "The power at the step's start") { $0.startWatts?.rounded() }
        fields.add("end_w", "The power at its end") { $0.endWatts?.rounded() }
        fields.add("low_bpm", "The least heart rate that it asks for", \.bpmBand?.lowerBound)
        fields.add("high_bpm", "The greatest", \.bpmBand?.upperBound)
        fields.add("duration_s", "Its length. In a plan every step has one, ridden or expected") {
          $0.seconds?.rounded(places: 3)
        }
      }
    }

    package let step: Workout.Step
    package let figures: Figures

    init(_ step: Workout.Step, in setup: RideSetup, intensity: Double = 1, seconds: Double?) {
      func watts(at share: Double) -> Double? {
        step.target?.power(at: share, ftp: setup.ftp).map { $0.watts * intensity }
      }
      self.step = step
      figures = Figures(
        startWatts: watts(at: 0), endWatts: watts(at: 1), seconds: seconds,
        bpmBand: setup.heartRateBand(of: step))
    }

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.include(\.step)
      fields.include(\.figures)
      fields.add("full_duration_s", "Its set length, where a skip has made `duration_s` another") {
        $0.step.seconds == $0.figures.seconds ? nil : $0.step.seconds?.rounded(places: 3)
      }
    }
  }

  package let name: String
  package let revision: Int
  package let steps: [Step]

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", always: "workout")
    fields.add("name", "The workout's", \.name)
    fields.add("revision", "It rises when the plan changes", \.revision)
    fields.add("duration_s", "Of all its steps") { plan -> Double in
      plan.steps.reduce(0.0) { $0 + ($1.figures.seconds ?? 0) }.rounded(places: 3)
    }
    fields.add("steps", "With repeats, skips and extensions", \.steps)
  }
}

extension Ride {
  /// `nil` for a free ride.
  package var plan: RidePlan? {
    guard let progress, let workout = setup.workout else { return nil }
    let steps = progress.entries.map { entry in
      var step = entry.step
      // A ramp that was cut short ends where it had got to.
      if let length = step.seconds, entry.seconds < length, let target = step.target {
        step.target?.end = target.value(at: entry.seconds / length)
      }
      return RidePlan.Step(step, in: setup, seconds: entry.seconds + entry.secondsAway)
    }
    return RidePlan(name: workout.name, revision: planRevision, steps: steps)
  }
}

/// What a ride screen draws of a sample.
package struct SampleTrace: JSONObject {
  package let sample: Sample

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("t_s", "From the start, with pauses", \.sample.second)
    fields.add("lap", "From 0", \.sample.lap)
    for channel in [SampleChannel.power, .target, .cadence, .heartRate] {
      fields.add(channel.key, channel.summary) { $0.sample[channel]?.rounded() }
    }
  }
}

extension Sample {
  package var trace: SampleTrace { SampleTrace(sample: self) }
}
