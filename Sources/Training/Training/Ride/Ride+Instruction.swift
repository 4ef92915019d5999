import FitnessUnits

extension Ride {
  /// What the athlete is asked to do that no trainer does for them.
  package var instruction: Instruction? {
    if isProgramming || setup.strap?.isMorningReading == true { return .stop }
    guard state != .ended, state != .paused else { return nil }
    let place = progress?.place(after: 0)
    if setup.strap?.rounds != nil {
      return Instruction(watts: place?.step.role == .rest ? 60 : 240)
    }
    guard sources.trainer == nil else {
      return place?.step.target == nil
        ? road?.suggestedPower.map { Instruction(watts: $0.watts) } : nil
    }
    // With the clock stopped a rest would never end, so the athlete starts it again.
    if state == .riding, place?.step.target == nil, isErgResting { return .stop }
    let watts = targetWatts(after: 0).flatMap { place?.step.target == nil ? nil : $0 }
    var instruction = Instruction(watts: watts ?? road?.suggestedPower?.watts)
    if instruction.watts == 0, state != .riding { return nil }
    guard let (step, share) = place else { return instruction }
    instruction.beatsPerMinute = step.target.flatMap { setup.beatsPerMinute(of: $0, at: share) }
    let rate = step.cadence.map { ($0.lowerBound + $0.upperBound) / 2 }
    if discipline.rate.isStrokes {
      instruction.strokesPerMinute = rate
    } else {
      instruction.rpm = rate
    }
    return instruction
  }
}
