import FitnessUnits

extension Ride {
  package var status: RideStatus {
    let measured = sources.measurements
    return RideStatus(
      state: state, power: measured.watts.map(Power.init),
      smoothedPower: smoothedWatts(measured).map(Power.init),
      cadence: measured.rpm.map(Cadence.init), heartRate: measured.bpm.map(HeartRate.init),
      speed: state == .riding ? motion.speed : nil,
      cue: cue.flatMap { totals.seconds < $0.until ? $0.text : nil }, discipline: discipline,
      grade: road?.grade, ftp: setup.ftp, target: targetStatus(measured), control: controlStatus,
      workout: progress.map(workoutStatus), rampTest: rampTestStatus,
      sources: DevicesByMeasure { sources.source(of: $0)?.id }, options: options,
      course: course?.status, erg: ergStatus(measured), kilocalories: kilocalories,
      isPowerEstimated: measured.isPowerEstimated,
      mass: setup.mass, direct: sources.directValues, totals: totals,
      byHeartRate: heartRateStatus(measured))
  }

  private var kilocalories: Double? {
    if keepsErgRecord { return totals.seconds > 0 ? erg.kilocalories : nil }
    if discipline.energySource == .heartRate { return totals.heartRate?.kilocalories }
    return totals.kilojoules.map { $0 / 4.184 / 0.24 }
  }

  func smoothedWatts(_ measured: Measurements) -> Double? {
    guard state == .riding, let watts = measured.watts else { return measured.watts }
    // A new reading counts at once, as it will at the next step.
    let recent = recentWatts.last == watts ? recentWatts : recentWatts.suffix(11) + [watts]
    return recent.reduce(0, +) / Double(recent.count)
  }

  /// The two figures of ``status`` that a screen is sent as soon as they change.
  package var livePower: (watts: Double, smoothedWatts: Double)? {
    let measured = sources.measurements
    guard let watts = measured.watts, let smoothed = smoothedWatts(measured) else { return nil }
    return (watts, smoothed)
  }

  private func workoutStatus(_ progress: WorkoutProgress) -> RideStatus.WorkoutPlace {
    let (mark, step) = (progress.mark, progress.step)
    func brief(_ step: Workout.Step?) -> RidePlan.Step? {
      guard var step else { return nil }
      step.cues = []
      return RidePlan.Step(step, in: setup, intensity: intensity, seconds: step.seconds)
    }
    return RideStatus.WorkoutPlace(
      name: setup.workout?.name ?? "", revision: planRevision,
      remainingSeconds: progress.remainingSeconds, stepIndex: mark.index,
      stepCount: progress.entries.count, stepElapsedSeconds: step == nil ? nil : mark.seconds,
      stepRemainingSeconds: step?.seconds.map { $0 - mark.seconds },
      stepRemainingMetres: step?.metres.map { $0 - mark.metres }, isResting: progress.isResting,
      canUndoSkip: canUndoSkip, step: brief(step), next: brief(progress.next))
  }

  private func targetStatus(_ measured: Measurements) -> RideStatus.Target? {
    typealias Verdict = RideStatus.Verdict
    let place = progress?.place(after: 0)
    let target = settings.mode == .heartRate ? nil : place?.step.target
    let band = target.map { $0.start > 0 && $0.unit != .twoKOffset ? $0.margin / $0.start : 0 } ?? 0
    let (watts, cadence) = (targetWatts(after: 0), place?.step.cadence)
    var bpm = target.flatMap { setup.beatsPerMinute(of: $0, at: place?.share ?? 0) }
    if case .heartRate(let held) = demand(after: 0) { bpm = held }
    let bpmBand =
      target.flatMap { setup.heartRateBand(of: $0, at: place?.share ?? 0) }
      ?? bpm.map { RideSetup.heartRateBand(around: $0) }
    guard watts != nil || bpm != nil || cadence != nil else { return nil }

    var pace: Double?
    if discipline.leadingFigure == .pace, let watts {
      pace = discipline.steadySpeed(at: Power(watts: watts)).paceSeconds
    }
    var effort: Verdict?
    if let bpmBand {
      let half = (bpmBand.upperBound - bpmBand.lowerBound) / 2
      effort = Verdict(measured.bpm?.rounded(), goal: bpmBand.lowerBound + half, margin: half)
    } else if let pace, target?.unit.isPace == true {
      // A smaller pace is the greater effort.
      let least = 2 * 500 / (discipline.paceMetres ?? 500)
      let actual = motion.speed?.paceSeconds
      effort = Verdict(actual.map { -$0 }, goal: -pace, margin: max(least, band * pace))
    } else if let watts {
      let margin = max(8, max(0.05, band) * watts)
      effort = Verdict(smoothedWatts(measured), goal: watts, margin: margin)
    }
    let rate = cadence.flatMap { range -> Verdict? in
      let half = (range.upperBound - range.lowerBound) / 2
      let margin = max(discipline.rate.margin, half)
      return Verdict(measured.rpm, goal: range.lowerBound + half, margin: margin)
    }
    return RideStatus.Target(
      watts: watts, bpm: bpm, bpmBand: bpmBand, paceSeconds: pace, cadenceRange: cadence,
      effort: effort,
      cadence: rate)
  }

  private var controlStatus: RideStatus.Control {
    let trainer = sources.trainer
    let can = trainer?.capabilities ?? TrainerCapabilities()
    let acting: RideStatus.Acting =
      switch demand(after: 0) {
      case _ where trainer == nil: .guided
      case .power: .erg
      case .heartRate: .heartRate
      case .resistance: .resistance
      case .grade: .slope
      }
    let hasBrake = can.takesResistance || can.takesGrade
    let modes = ControlMode.allCases.filter { hasBrake || $0 == .erg || $0 == .heartRate }
    let steersLevels = (acting == .erg || acting == .heartRate) && !can.takesPower
    return RideStatus.Control(
      trainer: trainer?.id, acting: acting, modes: trainer == nil ? [] : modes,
      isOutside: outsideInForce != nil, isReleased: state == .riding && control.isHoldingBack,
      steersLevels: steersLevels, isSteeringStopped: steersLevels && control.levels.isStopped,
      meterRatio: control.isMatching ? control.match.memory.ratio : nil,
      lagSeconds: control.lag.seconds, dials: settings)
  }

  private var rampTestStatus: RideStatus.RampTest? {
    let result = rampTest.result
    guard result.isOver || progress?.step?.role == .rampTest else { return nil }
    return RideStatus.RampTest(
      isFinished: result.isOver || state == .ended, bestMinuteWatts: result.bestMinuteWatts,
      ftp: result.ftp)
  }
}
