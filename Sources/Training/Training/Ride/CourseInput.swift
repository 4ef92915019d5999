import FitnessUnits

/// What a course is told of the rider before each move.
package struct CourseInput: Sendable {
  package let watts: Double?
  package let workout: WorkoutOutlook?

  package init(watts: Double?, workout: WorkoutOutlook? = nil) {
    self.watts = watts
    self.workout = workout
  }
}

/// What is still to come of a workout.
package struct WorkoutOutlook: Sendable {
  package struct Stretch: Sendable {
    package let seconds: Double
    /// The mean, before the intensity. It is 0 where the step sets no power.
    package let watts: Double

    package init(seconds: Double, watts: Double) {
      self.seconds = seconds
      self.watts = watts
    }
  }

  let progress: WorkoutProgress
  let ftp: Power
  package let intensity: Double

  /// The rest of the present step, and each later one.
  package var stretches: some Sequence<Stretch> {
    let mark = progress.mark
    return progress.entries.indices.dropFirst(mark.index).lazy.map { [progress, ftp] index in
      let entry = progress.entries[index]
      return Stretch(
        seconds: max(0.25, entry.seconds - (index == mark.index ? mark.seconds : 0)),
        watts: entry.step.target?.power(at: 0.5, ftp: ftp)?.watts ?? 0)
    }
  }
}

extension WorkoutOutlook {
  /// The whole of a workout.
  package init(_ workout: Workout, ftp: Power) {
    self.init(
      progress: WorkoutProgress(workout, ftp: ftp, on: .roadBike, from: .init()), ftp: ftp,
      intensity: 1)
  }
}
