extension Ride {
  var intensity: Double { settings.intensityPercent / 100 }

  /// The other app's target, unless a workout has control.
  var outsideInForce: TrainerTarget? { progress?.step == nil ? outside : nil }

  /// The power that the athlete is to give in some seconds, whoever sets the load.
  func targetWatts(after lead: Double) -> Double? {
    if settings.mode != .heartRate, let (step, share) = progress?.place(after: lead),
      let power = step.target?.power(at: share, ftp: setup.ftp)
    {
      return power.watts * intensity
    }
    return switch demand(after: lead) {
    case .power(let watts): watts
    case .heartRate: control.hold?.watts
    case .resistance, .grade: nil
    }
  }

  /// What the load should be in some seconds.
  func demand(after lead: Double) -> TrainerControl.Demand {
    switch outsideInForce {
    case .power(let power): return .power(watts: power.watts.within(0...4000) ?? 0)
    case .resistance(let fraction): return .resistance(fraction: fraction.isFinite ? fraction : 0)
    case .grade(let grade): return .grade(Grade(percent: grade.percent.within(-40...40) ?? 0))
    case nil: break
    }
    let place = progress?.place(after: lead)
    switch settings.mode {
    case .resistance: return .resistance(fraction: settings.resistancePercent / 100)
    case .heartRate: return .heartRate(bpm: settings.bpm)
    case .slope: break
    case .erg:
      guard let (step, share) = place else { return .power(watts: settings.watts) }
      guard let target = step.target else { break }
      if let power = target.power(at: share, ftp: setup.ftp) {
        return .power(watts: power.watts * intensity)
      }
      if let bpm = setup.beatsPerMinute(of: target, at: share) { return .heartRate(bpm: bpm) }
    }
    if let road {
      return .grade(Grade(percent: road.trainerGrade.percent * options.gradeScalePercent / 100))
    }
    return .grade(Grade(percent: (place?.step.grade?.percent ?? 0) + settings.gradePercent))
  }

  /// Works out the trainer's target, and asks for it to be sent if it has changed.
  ///
  /// - Parameter seconds: The time since the last step, or 0 after an event.
  mutating func steerTrainer(seconds: Double) {
    guard let trainer = sources.trainer else { return }
    var target: TrainerTarget?
    if state == .riding {
      searchForBrake(on: trainer.capabilities, seconds: seconds)
      let demand = demand(after: control.lag.seconds)
      let situation = TrainerControl.Situation(
        capabilities: trainer.capabilities, measured: sources.measurements, settings: settings,
        options: options, lowestWantedRpm: progress?.step?.cadence?.lowerBound,
        canStall: discipline.canStall, seconds: seconds)
      target = control.target(for: demand, in: situation)
    }
    if let sent, sent.device == trainer.id {
      guard sent.target != target else { return }
      // Some trainers fail under frequent writes, so a drifting target goes once a second.
      if seconds > 0, now - sent.at < 1000, Self.isDrift(from: sent.target, to: target) { return }
    } else if let sent {
      effects.append(.target(nil, device: sent.device))
    }
    sent = (target, trainer.id, now)
    effects.append(.target(target, device: trainer.id))
  }

  private static func isDrift(from old: TrainerTarget?, to new: TrainerTarget?) -> Bool {
    switch (old, new) {
    case (.power(let old), .power(let new)): abs(new.watts - old.watts) < 10
    case (.grade(let old), .grade(let new)): abs(new.percent - old.percent) < 1
    case (.resistance(let old), .resistance(let new)): abs(new - old) < 0.03
    default: false
    }
  }
}
