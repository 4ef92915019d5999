import RideStore

/// What a workout comes to for one athlete.
struct WorkoutFigures {
  /// The effort that the load assumes for a step with no power target.
  private static let freeFraction = 0.6

  let workout: Workout
  let ftp: Power

  init(_ workout: Workout, for athlete: Athlete) {
    self.workout = workout
    ftp = athlete.ftp(for: workout.sport) ?? Athlete.assumedFTP
  }

  var json: JSON {
    var watts: [Double] = []
    var clock = 0.0
    var profile: [JSON] = []
    for step in workout.steps {
      let seconds = step.expectedSeconds(ftp: ftp, sport: workout.sport)
      let (start, end) = (fraction(of: step, at: 0), fraction(of: step, at: 1))
      profile.append(["duration_s": seconds, "start_fraction": start, "end_fraction": end])
      let (first, last) = (start ?? Self.freeFraction, end ?? Self.freeFraction)
      while Double(watts.count) < min(clock + seconds, Workout.maximumSeconds) {
        watts.append(ftp.watts * (first + (last - first) * (Double(watts.count) - clock) / seconds))
      }
      clock += seconds
    }
    // Nobody rides a ramp test to its end.
    let isTest = workout.steps.contains { $0.role == .rampTest }
    let weighted = isTest ? nil : Series(values: watts).weightedMean
    let load = TrainingLoad(weightedWatts: weighted, seconds: watts.count, ftp: ftp)
    return [
      "name": workout.name, "notes": workout.notes.isEmpty ? nil : workout.notes,
      "sport": workout.sport.rawValue, "duration_s": workout.seconds.rounded(places: 3),
      "expected_duration_s": clock.rounded(), "ramp_test": isTest, "ftp_w": ftp.watts,
      "intensity": load?.intensity.rounded(places: 2), "load": load?.load.rounded(),
      "profile": profile,
    ]
  }

  private func fraction(of step: Workout.Step, at share: Double) -> Double? {
    step.target?.power(at: share, ftp: ftp).map { ($0.watts / ftp.watts).rounded(places: 3) }
  }
}
