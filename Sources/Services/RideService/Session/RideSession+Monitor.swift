import BLECore
import FitnessDevices
import Training
import WatthouseBasics

extension RideSession {
  /// An athlete who rows on starts Just Row again, and the monitor then drops the workout.
  private static let programmingAttempts = 3

  /// Puts the workout on the screen of the ride's PM5 again, and returns once it is there.
  package func programMonitor() async throws {
    guard feeds.values.contains(where: \.status.takesWorkouts), ride.status.erg != nil else {
      throw Refusal.conflict("there is no Concept2 monitor to program: connect one first")
    }
    guard ride.status.step != nil else {
      throw Refusal.conflict("there are no intervals to program: start a workout first")
    }
    perform(.programMonitor)
    await programming?.value
    if let problem = ride.monitorProblem { throw Refusal.conflict(problem) }
  }

  /// Carries out ``RideEffect/program(_:device:)``. In a replay, the capture has the answer.
  func program(_ plan: MonitorPlan?, into id: String) {
    let earlier = programming
    earlier?.cancel()
    guard let plan, !isScripted, let device = feeds[id]?.device else { return }
    let workout = PM5.Workout(plan, on: ride.discipline)
    programming = surroundings.clock.spawn {
      await earlier?.value
      var problem: String?
      for _ in 0..<Self.programmingAttempts where !Task.isCancelled {
        do {
          try await device.program(workout)
          problem = nil
          break
        } catch {
          problem = "\(error)"
        }
      }
      await self.finishProgramming(problem: problem)
    }
  }

  private func finishProgramming(problem: String?) {
    if !Task.isCancelled { perform(.monitorAnswered(problem: problem)) }
  }
}

extension PM5.Workout {
  init(_ plan: MonitorPlan, on discipline: Discipline) {
    if plan.intervals.count == 1 {
      let length = plan.intervals[0].length
      self = .single(PM5.Length(length), split: PM5.Length(length.split))
      return
    }
    self = .intervals(
      plan.intervals.map { planned in
        var interval = PM5.Interval(
          work: PM5.Length(planned.length), restSeconds: UInt16(saturating: planned.restSeconds))
        guard let power = planned.power else { return interval }
        if planned.isPaced {
          let speed = discipline.steadySpeed(at: power).metresPerSecond
          interval.targetPaceCentiseconds = UInt32(saturating: 50_000 / speed)
        } else {
          interval.targetWatts = UInt16(saturating: power.watts)
        }
        return interval
      })
  }
}

extension PM5.Length {
  fileprivate init(_ length: ErgLength) {
    self =
      switch length {
      case .seconds(let seconds): .time(seconds: UInt16(saturating: seconds))
      case .metres(let metres): .distance(metres: UInt32(saturating: metres))
      case .kilocalories(let amount): .energy(kilocalories: UInt16(saturating: amount))
      }
  }
}
