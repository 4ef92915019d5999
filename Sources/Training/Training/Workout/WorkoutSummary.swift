import WatthouseBasics

extension Workout: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", always: "workout")
    fields.add("name", "What it is called", \.name)
    fields.add("notes", "What its author says") { $0.notes.isEmpty ? nil : $0.notes }
    fields.add("sport", "Like `cycling` or `rowing`", \.sport.rawValue)
    fields.add("duration_s", "The length of the timed steps") { $0.seconds.rounded(places: 3) }
    fields.add("average_target_fraction", "Of FTP, by time, over the steps with such a target") {
      $0.averageTargetFraction?.rounded(places: 4)
    }
    fields.add("steps", "With repeats expanded", \.steps)
  }
}

extension Workout.Step: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("duration_s", "Its length, if the clock ends it") { $0.seconds?.rounded(places: 3) }
    fields.add("distance_m", "Its length, if a distance ends it", \.metres)
    fields.add("energy_kcal", "Its length, if the energy spent ends it", \.kilocalories)
    fields.includeIfPresent(\.target)
    fields.add("cadence_low_rpm", "The least cadence or stroke rate") { $0.cadence?.lowerBound }
    fields.add("cadence_high_rpm", "The greatest") { $0.cadence?.upperBound }
    fields.add("grade_percent", "The slope to ride") { $0.grade?.percent }
    fields.add("role", "What the step is for, like `rest`") { $0.role?.rawValue }
    fields.add("cues", "Messages to show", \.cues)
  }
}

extension Workout.Cue: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("offset_s", "From the start of the step") { $0.offsetSeconds.rounded(places: 3) }
    fields.add("text", "The message", \.text)
  }
}

extension Workout.Target: JSONObject {
  private static let units:
    [(unit: Unit, start: String, end: String, margin: String, text: String)] =
      [
        (Unit.ftp, "fraction", "as a share of FTP"), (.watts, "w", "in watts"),
        (.beatsPerMinute, "bpm", "as a heart rate"),
        (.maximumHeartRate, "max_heart_rate_fraction", "as a share of maximum heart rate"),
        (
          .thresholdHeartRate, "threshold_heart_rate_fraction", "as a share of threshold heart rate"
        ),
        (.pace, "pace_s_per_500m", "as a pace"),
        (.bikeErgPace, "pace_s_per_1000m", "as a BikeErg's pace"),
        (.twoKOffset, "two_k_offset_s", "in seconds over the athlete's 2k pace"),
      ].map { ($0, "start_" + $1, "end_" + $1, "margin_" + $1, $2) }

  /// Only the keys of the target's own unit are written.
  package static func list(_ fields: inout JSONFields<Self>) {
    for (unit, start, end, margin, text) in units {
      fields.add(start, "The target at the step's start, \(text)") {
        $0.unit == unit ? $0.start.rounded(places: 4) : nil
      }
      fields.add(end, "The target at its end, \(text)") {
        $0.unit == unit ? $0.end.rounded(places: 4) : nil
      }
      fields.add(margin, "Half the width of the target's band, \(text)") {
        $0.unit == unit && $0.margin > 0 ? $0.margin.rounded(places: 4) : nil
      }
    }
  }
}
