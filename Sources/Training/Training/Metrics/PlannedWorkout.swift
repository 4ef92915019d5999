/// What a workout asked of a ride, kept with the ride since the workout may change or go.
package struct PlannedWorkout: Hashable, Codable, Sendable {
  /// Rides of the same name are rides of the same workout.
  package var name: String
  /// Known if the clock ends every step.
  package var seconds: Int?
  /// These two are known if every step has a power target as well.
  package var load: Double?
  package var workKilojoules: Double?
  package var test: FTPTest.Kind?
  /// For a round timer, the round of each lap, or 0 for a lap that is none.
  package var lapRounds: [Int]?

  package init(name: String) { self.name = name }

  package init(_ workout: Workout, ftp: Power) {
    name = workout.name
    test = Self.test(in: workout)
    // Nobody rides a ramp test to its end.
    guard test != .ramp, workout.steps.allSatisfy({ $0.seconds != nil }) else { return }
    seconds = Int(saturating: workout.seconds)
    var (watts, clock) = ([Double](), 0.0)
    for step in workout.steps {
      guard let length = step.seconds, let first = step.target?.power(at: 0, ftp: ftp)?.watts,
        let last = step.target?.power(at: 1, ftp: ftp)?.watts
      else { return }
      while Double(watts.count) < clock + length {
        watts.append(first + (last - first) * (Double(watts.count) - clock) / length)
      }
      clock += length
    }
    let power = Series(values: watts)
    workKilojoules = power.sum / 1000
    load = TrainingLoad(weightedWatts: power.weightedMean, seconds: watts.count, ftp: ftp)?.load
  }

  /// Files have no agreed mark for a twenty-minute test, so its name and its free step tell.
  package static func test(in workout: Workout) -> FTPTest.Kind? {
    if workout.steps.contains(where: { $0.role == .rampTest }) { return .ramp }
    let words = workout.name.lowercased().split { !$0.isLetter }
    let isTest = words.contains { $0 == "test" || $0 == "ftp" }
    let hasEffort = workout.steps.contains { $0.seconds == 1200 && $0.target == nil }
    return isTest && hasEffort ? .twentyMinutes : nil
  }
}
