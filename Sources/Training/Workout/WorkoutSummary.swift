import JSON

extension Workout {
  /// What `inspect` prints.
  package var summary: JSON {
    [
      "kind": "workout", "name": name, "notes": notes.isEmpty ? nil : notes,
      "sport": sport.rawValue, "duration_s": seconds.rounded(places: 3),
      "average_target_fraction": averageTargetFraction?.rounded(places: 4),
      "steps": steps.map(\.summary),
    ]
  }
}

extension Workout.Step {
  package var summary: JSON {
    let cues = cues.map { cue -> JSON in
      ["offset_s": cue.offsetSeconds.rounded(places: 3), "text": cue.text]
    }
    let length: JSON = ["duration_s": seconds?.rounded(places: 3), "distance_m": metres]
    let rest: JSON = [
      "cadence_low_rpm": cadence?.lowerBound, "cadence_high_rpm": cadence?.upperBound,
      "grade_percent": grade?.percent, "role": role?.rawValue, "cues": cues,
    ]
    return .object(length.members + (target?.summary.members ?? []) + rest.members)
  }
}

extension Workout.Target {
  fileprivate var summary: JSON {
    let suffix =
      switch unit {
      case .ftp: "fraction"
      case .watts: "w"
      case .beatsPerMinute: "bpm"
      case .maximumHeartRate: "max_heart_rate_fraction"
      case .thresholdHeartRate: "threshold_heart_rate_fraction"
      case .pace: "pace_s_per_500m"
      }
    return [
      "start_" + suffix: start.rounded(places: 4), "end_" + suffix: end.rounded(places: 4),
      "margin_" + suffix: margin > 0 ? margin.rounded(places: 4) : nil,
    ]
  }
}
