extension Ride {
  /// Changes the mode, starting from the present effort. A dial that was set for the new mode
  /// beforehand keeps its value.
  mutating func changeMode(to mode: ControlMode) {
    let (before, measured) = (demand(after: 0), sources.measurements)
    let preset = dialsSetSinceModeChange
    guard mode != settings.mode || outside != nil else { return }
    (settings.mode, outside, brakeSearch, dialsSetSinceModeChange) = (mode, nil, nil, [])
    guard state == .riding, let can = sources.trainer?.capabilities else { return }
    let watts = smoothedWatts(measured).flatMap { $0 >= 20 ? $0 : nil }
    var brake: Double?
    if case .resistance(let fraction) = sent?.target { brake = fraction }

    switch demand(after: 0) {
    case .power:
      if let watts, progress?.step == nil, !preset.contains(.power) {
        settings.watts = ((watts / 5).rounded() * 5).clamped(to: RideCommand.Dial.power.range)
      }
      if let watts, let wanted = targetWatts(after: 0) {
        control.takeOver(from: watts, brake: brake, towards: wanted, on: can)
      }
    case .heartRate:
      if let watts { control.holdHeartRate(from: watts, brake: brake, on: can) }
    case .resistance:
      guard !preset.contains(.resistance) else { return }
      if let brake {
        settings.resistancePercent = (100 * brake).rounded()
      } else if let watts {
        brakeSearch = BrakeSearch(watts: watts, rpm: measured.rpm)
      }
    case .grade:
      if case .grade = before { return }
      guard preset.isDisjoint(with: [.grade, .gear]),
        let goal = control.grade(taking: watts, brake: brake, speed: measured.flywheel, on: can)
      else { return }
      matchSlope(to: goal, speed: measured.flywheel)
    }
  }

  /// A road's slope is given, so there the gear changes. Elsewhere the slope does.
  private mutating func matchSlope(to goal: Grade, speed: Speed?) {
    let dial: WritableKeyPath<RideSettings, Double> = road == nil ? \.gradePercent : \.gear
    let values =
      road == nil
      ? stride(from: -5.0, through: 12, by: 0.5)
      : stride(from: VirtualGears.range.lowerBound, through: VirtualGears.range.upperBound, by: 1)
    var best = (value: settings[keyPath: dial], error: Double.infinity)
    for value in values {
      settings[keyPath: dial] = value
      guard case .grade(let grade) = demand(after: 0) else { continue }
      let geared = control.gears.grade(for: grade, gear: settings.gear, at: speed)
      let error = abs(geared.percent - goal.percent)
      if error < best.error { best = (value, error) }
    }
    settings[keyPath: dial] = best.value
  }

  /// Moves the resistance dial while the search for the rider's effort lasts.
  mutating func searchForBrake(on can: TrainerCapabilities, seconds: Double) {
    guard var search = brakeSearch, outsideInForce == nil else { return }
    let measured = sources.measurements
    settings.resistancePercent = search.percent(
      measured: control.isSteady(measured) ? measured : nil, levels: can.resistanceLevels,
      seconds: seconds)
    brakeSearch = search.isOver ? nil : search
  }
}
