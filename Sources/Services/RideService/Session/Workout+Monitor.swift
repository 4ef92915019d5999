import FitnessProfiles
import Training
import WatthouseStore

extension Workout {
  /// The workout as a PM5's intervals. A timed rest becomes the rest of the step before it.
  func forMonitor(ftp: Power) throws(StoreError) -> PM5.Workout {
    var intervals: [PM5.Interval] = []
    for (index, step) in steps.enumerated() {
      let power = step.target?.power(at: 0.5, ftp: ftp)
      // A monitor rests for under 10 minutes, and works for no less than 20 s.
      if let seconds = step.seconds, seconds <= Double(PM5.Workout.longestRestSeconds),
        intervals.last?.restSeconds == 0,
        step.role == .rest || power?.watts == 0 || seconds < 20
      {
        intervals[intervals.count - 1].restSeconds = UInt16(saturating: seconds)
        continue
      }
      let work: PM5.Length
      switch step.length {
      case .time(let seconds): work = .time(seconds: UInt16(saturating: seconds))
      case .distance(let metres): work = .distance(metres: UInt32(saturating: metres))
      case .open: throw .invalid("step \(index + 1) has no set length, which a monitor needs")
      }
      guard work.fitsMonitor else {
        throw .invalid("step \(index + 1) is under 20 s or 100 m, which a monitor does not take")
      }
      var interval = PM5.Interval(work: work)
      if let target = step.target, target.unit == .pace {
        interval.targetPaceCentiseconds = UInt32(saturating: target.value(at: 0.5) * 100)
      } else {
        interval.targetWatts = power.map { UInt16(saturating: $0.watts) }
      }
      intervals.append(interval)
    }
    guard intervals.count <= PM5.Workout.mostIntervals else {
      throw .invalid(
        "the workout has \(intervals.count) intervals, and a monitor holds \(PM5.Workout.mostIntervals)"
      )
    }
    return .intervals(intervals)
  }
}
