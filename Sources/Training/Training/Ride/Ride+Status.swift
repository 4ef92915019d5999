import WatthouseBasics

extension Ride {
  /// All that a screen shows. `elapsed_s` leaves out pauses, so it counts the samples.
  package var status: JSON {
    let measured = sources.measurements
    let isRowing = sport == .rowing
    let speed = (state == .riding ? motion.speed : nil)?.metresPerSecond
    let live: JSON = [
      "state": state.rawValue, "sport": sport.rawValue, "elapsed_s": totals.seconds,
      "power_w": measured.watts?.rounded(), "power_3s_w": smoothedWatts(measured)?.rounded(),
      "power_estimated": measured.isPowerEstimated ? true : nil,
      isRowing ? "stroke_rate_spm" : "cadence_rpm": measured.rpm?.rounded(),
      "heart_rate_bpm": measured.bpm?.rounded(), "pedal_balance_percent": measured.balancePercent,
      "speed_mps": speed?.rounded(places: 2),
      "pace_s_per_500m": isRowing ? Self.pace(at: speed) : nil,
      "grade_percent": road?.grade.percent.rounded(places: 1),
    ]
    let kilojoules = totals.watts.value.map { _ in totals.watts.sum / 1000 }
    let sums: JSON = [
      "distance_m": totals.metres?.rounded(places: 1), "work_kj": kilojoules?.rounded(places: 1),
      "energy_kcal": kilojoules.map { ($0 / 4.184 / 0.24).rounded() },
      "average_power_w": totals.watts.value?.rounded(),
      "average_heart_rate_bpm": totals.bpm.value?.rounded(),
      "lap": totals.lap, "lap_elapsed_s": totals.lapSeconds,
      "lap_average_power_w": totals.lapWatts.value?.rounded(), "ftp_w": setup.ftp.watts,
    ]
    let parts: JSON = [
      "target": targetStatus(measured), "control": controlStatus,
      "workout": progress.map(workoutStatus), "ramp_test": rampTestStatus,
      "cue": cue.flatMap { totals.seconds < $0.until ? $0.text : nil },
      "sources": JSON(Measure.allCases.map { ($0.rawValue, sources.source(of: $0)?.id) }),
      "options": options.json, "course": course?.status,
    ]
    return .object(live.members + sums.members + parts.members)
  }

  /// The workout as it has been ridden and is now planned, as a workout's summary. Each step has a
  /// `duration_s`, actual or expected, so that the steps line up with the samples.
  package var plan: JSON? {
    guard let progress, let workout = setup.workout else { return nil }
    let steps = progress.entries.map { entry -> JSON in
      var step = entry.step
      if let length = step.seconds, entry.seconds < length, let target = step.target {
        step.target?.end = target.value(at: entry.seconds / length)
      }
      return status(of: step, intensity: 1).merging(["duration_s": entry.seconds.rounded(places: 3)]
      )
    }
    let seconds = progress.entries.reduce(0) { $0 + $1.seconds }
    return [
      "kind": "workout", "name": workout.name, "revision": planRevision,
      "duration_s": seconds.rounded(places: 3), "steps": steps,
    ]
  }

  private static func pace(at metresPerSecond: Double?) -> Double? {
    metresPerSecond.flatMap { $0 > 0.5 ? (500 / $0).rounded(places: 1) : nil }
  }

  func smoothedWatts(_ measured: Measurements) -> Double? {
    guard state == .riding, measured.watts != nil, !recentWatts.isEmpty else {
      return measured.watts
    }
    return recentWatts.reduce(0, +) / Double(recentWatts.count)
  }

  /// A step's summary, with its power in watts for this athlete.
  private func status(of step: Workout.Step, intensity: Double) -> JSON {
    func watts(at share: Double) -> Double? {
      step.target?.power(at: share, ftp: setup.ftp).map { ($0.watts * intensity).rounded() }
    }
    return step.json.merging(["start_w": watts(at: 0), "end_w": watts(at: 1)])
  }

  private func workoutStatus(_ progress: WorkoutProgress) -> JSON {
    let (mark, step) = (progress.mark, progress.step)
    func brief(_ step: Workout.Step?) -> JSON? {
      guard var step else { return nil }
      step.cues = []
      return status(of: step, intensity: intensity)
    }
    return [
      "name": setup.workout?.name, "revision": planRevision, "finished": step == nil,
      "remaining_s": progress.remainingSeconds.rounded(places: 2),
      "step_index": mark.index, "step_count": progress.entries.count,
      "step_elapsed_s": step == nil ? nil : mark.seconds.rounded(places: 2),
      "step_remaining_s": step?.seconds.map { ($0 - mark.seconds).rounded(places: 2) },
      "step_remaining_m": step?.metres.map { ($0 - mark.metres).rounded(.up) },
      "resting": progress.isResting, "step": brief(step), "next": brief(progress.next),
    ]
  }

  /// What to hold, and whether the athlete is below, on or above it.
  private func targetStatus(_ measured: Measurements) -> JSON? {
    func verdict(_ value: Double?, _ goal: Double, margin: Double) -> String? {
      value.map { $0 < goal - margin ? "below" : $0 > goal + margin ? "above" : "on" }
    }
    let place = progress?.place(after: 0)
    let target = settings.mode == .heartRate ? nil : place?.step.target
    let band = target.map { $0.start > 0 ? $0.margin / $0.start : 0 } ?? 0
    let watts = targetWatts(after: 0)
    var bpm = target.flatMap { setup.beatsPerMinute(of: $0, at: place?.share ?? 0) }
    if case .heartRate(let held) = demand(after: 0) { bpm = held }

    var pace: Double?
    if sport == .rowing, let watts {
      pace = Self.pace(at: Ergometer.speed(at: Power(watts: watts)).metresPerSecond)
    }
    var effort: String?
    if let bpm {
      effort = verdict(measured.bpm, bpm, margin: max(3, band * bpm))
    } else if let pace, target?.unit == .pace {
      let actual = Self.pace(at: motion.speed?.metresPerSecond)
      // A smaller pace is the greater effort.
      effort = verdict(actual.map { -$0 }, -pace, margin: max(2, band * pace))
    } else if let watts {
      effort = verdict(smoothedWatts(measured), watts, margin: max(8, max(0.05, band) * watts))
    }
    let cadence = place?.step.cadence
    let rhythm = cadence.flatMap { range -> String? in
      let half = (range.upperBound - range.lowerBound) / 2
      let least: Double = sport == .rowing ? 1 : 4
      return verdict(measured.rpm, range.lowerBound + half, margin: max(least, half))
    }
    let json: JSON = [
      "power_w": watts?.rounded(), "heart_rate_bpm": bpm?.rounded(), "pace_s_per_500m": pace,
      "cadence_low_rpm": cadence?.lowerBound, "cadence_high_rpm": cadence?.upperBound,
      "effort": effort, "cadence": rhythm,
    ]
    return json.members.isEmpty ? nil : json
  }

  private var controlStatus: JSON {
    let trainer = sources.trainer
    let can = trainer?.capabilities ?? TrainerCapabilities()
    let acting: ControlMode =
      switch demand(after: 0) {
      case .power: .erg
      case .heartRate: .heartRate
      case .resistance: .resistance
      case .grade: .slope
      }
    let hasBrake = can.takesResistance || can.takesGrade
    let modes = ControlMode.allCases.filter { hasBrake || $0 == .erg || $0 == .heartRate }
    let holdsPower = acting == .erg || acting == .heartRate
    let steersLevels = holdsPower && trainer != nil && !can.takesPower
    let how: JSON = [
      "trainer": trainer?.id, "mode": settings.mode.rawValue,
      "acting": trainer == nil ? "guided" : acting.rawValue,
      "modes": trainer == nil ? [] : modes.map(\.rawValue), "outside": outsideInForce != nil,
      "released": state == .riding && control.isHoldingBack,
      "steers_levels": steersLevels,
      "steering_stopped": steersLevels && control.levels.isStopped ? true : nil,
      "meter_ratio": control.isMatching ? control.match.memory.ratio.rounded(places: 3) : nil,
      "lag_s": control.lag.seconds.rounded(places: 1),
    ]
    let dials: JSON = [
      "intensity_percent": settings.intensityPercent, "power_w": settings.watts,
      "resistance_percent": settings.resistancePercent, "grade_percent": settings.gradePercent,
      "gear": settings.gear, "heart_rate_bpm": settings.bpm, "ceiling_w": settings.ceilingWatts,
    ]
    return .object(how.members + dials.members)
  }

  private var rampTestStatus: JSON? {
    let result = rampTest.result
    guard result.isOver || progress?.step?.role == .rampTest else { return nil }
    return [
      "finished": result.isOver || state == .ended,
      "best_minute_w": result.bestMinuteWatts?.rounded(), "ftp_w": result.ftp?.watts,
    ]
  }
}
