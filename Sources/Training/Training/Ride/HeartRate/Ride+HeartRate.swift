import FitnessUnits
import WatthouseBasics

extension Ride {
  /// After this long with no beat, the strap has been taken off.
  private static let strapSilenceSeconds = 300.0

  /// A session that uses no machine takes nothing but heart rates.
  mutating func addToStrapSession(_ id: String, kinds: Set<DeviceKind>) {
    guard kinds.contains(.heartRate), !kinds.contains(where: \.isMachine) else {
      ignoredDevices.insert(id)
      return sources.expire(at: now, losing: id)
    }
    sources.describe(id, kinds: kinds, capabilities: TrainerCapabilities(), discipline: discipline)
  }

  mutating func becomeStrapSessionIfAlone() {
    guard let possible = setup.possibleStrap, sources.strapCountIfAlone == possible.deviceCount
    else { return }
    setup.use(possible.session)
    discipline = possible.session.discipline
    otherPlanChanges += 1
  }

  /// Whether the readings start the clock.
  var isAthleteActive: Bool {
    let measured = sources.measurements
    return setup.strap == nil ? measured.isMoving == true : measured.bpm != nil
  }

  /// Whether a strap session pauses of its own accord. A workout or a timer runs on with no strap.
  mutating func hasLostStrap(_ measured: Measurements) -> Bool {
    if measured.bpm != nil { hasMoved = true }
    silentSeconds = measured.bpm == nil && hasMoved ? silentSeconds + Self.stepSeconds : 0
    return options.autoPause && progress?.step == nil && silentSeconds >= Self.strapSilenceSeconds
  }

  mutating func countHeartRate(of sample: Sample) {
    guard discipline.energySource == .heartRate, let profile = setup.heartRateProfile,
      let bpm = sample.heartRateBpm
    else { return }
    var counted = totals.heartRate ?? HeartRateTotals()
    counted.add(bpm: bpm, of: profile, mass: setup.mass)
    totals.heartRate = counted
  }

  package var lapRounds: [Int]? { totals.lapRounds }

  mutating func noteRoundOfLap() {
    guard setup.strap?.rounds != nil, let progress, (lapRounds?.count ?? 0) <= totals.lap else {
      return
    }
    let round = HeartRateStatus.Round(progress)
    totals.lapRounds = (lapRounds ?? []) + [round.phase == .round ? round.number : 0]
  }

  /// Whether its clock has run with only a strap, and with nothing that names a sport.
  package var isOfNoSport: Bool {
    setup.strap == nil && !isSportKnown && discipline.leadingFigure == .heartRate && course == nil
      && totals.seconds > 0 && setup.workout?.isByHeartRate != false
  }

  func heartRateStatus(_ measured: Measurements) -> HeartRateStatus? {
    guard discipline.leadingFigure == .heartRate, let profile = setup.heartRateProfile else {
      return nil
    }
    return HeartRateStatus(
      profile: profile, bpm: measured.bpm?.rounded(), totals: totals.heartRate,
      session: setup.strap,
      round: setup.strap?.rounds == nil ? nil : progress.map(HeartRateStatus.Round.init))
  }
}

extension RideSetup {
  /// No load follows a strap session's targets, so limits that are estimated from the age will do.
  package mutating func use(_ session: StrapSession) {
    (strap, possibleStrap) = (session, nil)
    guard let model = heartRateProfile?.model else { return }
    thresholdHeartRate = HeartRate(beatsPerMinute: model.thresholdBpm)
    maximumHeartRate = HeartRate(beatsPerMinute: model.maximumBpm)
  }

  /// The heart rates that a step asks for, from its start to its end.
  func heartRateBand(of step: Workout.Step) -> ClosedRange<Double>? {
    guard let target = step.target, let first = heartRateBand(of: target, at: 0),
      let last = heartRateBand(of: target, at: 1)
    else { return nil }
    return min(first.lowerBound, last.lowerBound)...max(first.upperBound, last.upperBound)
  }

  /// The heart rates that a step asks for at some share of its length.
  func heartRateBand(of target: Workout.Target, at share: Double) -> ClosedRange<Double>? {
    guard let bpm = beatsPerMinute(of: target, at: share) else { return nil }
    let margin = target.start > 0 ? target.margin / target.start * bpm : 0
    return Self.heartRateBand(around: bpm, margin: margin)
  }

  /// In whole beats, as the screen shows them, and at least 3 either side.
  static func heartRateBand(around bpm: Double, margin: Double = 0) -> ClosedRange<Double> {
    (bpm - max(3, margin)).rounded()...(bpm + max(3, margin)).rounded()
  }
}
