import WatthouseBasics

/// Something that happens to a ride.
package enum RideEvent: Hashable, Sendable {
  /// Time has passed.
  case tick
  /// A device is ready, or what it can do has changed.
  case device(
    String, kinds: Set<DeviceKind>, capabilities: TrainerCapabilities, name: String? = nil,
    takesWorkouts: Bool = false)
  /// Its values are unknown from now on. A lost trainer still gets targets, for its return.
  case deviceLost(String)
  /// All of a device's current values.
  case readings(Readings, from: String)
  case command(RideCommand)
}

/// What a ride asks its owner to do.
package enum RideEffect: Hashable, Sendable {
  /// `nil` is the light load.
  case target(TrainerTarget?, device: String)
  /// Put this on the monitor, and answer with ``RideCommand/monitorAnswered(problem:)``. `nil` gives up.
  case program(MonitorPlan?, device: String)
  /// The clock has started. On a new ride, this moment is second 0.
  case started
  case sample(Sample)
  case cue(String)
  /// No event came for a long time after this one, so the machine was asleep. For the same
  /// samples, a replay needs ``RideCommand/suspend`` at that time.
  case slept(since: Duration)
  case ended
}

/// What a ride needs, with its setup, to carry on after a crash.
package struct RideCheckpoint: Hashable, Codable, Sendable {
  /// The `second` of the next sample. Before resuming, raise it to the time since the ride's start.
  package var nextSecond = 0
  /// The course's ``Course/progress``.
  package internal(set) var courseProgress: CourseProgress?
  var totals = RideTotals()
  var settings: RideSettings
  var options: RideOptions
  var workout = WorkoutProgress.Mark()
  var match = PowerMatch.Memory()
  var lagSeconds = 1.0
  var rampTest = RampTest.Result()
  /// The sport that a machine has settled.
  var sport: Sport?
  var erg: ErgState?
}
