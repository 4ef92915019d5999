extension Ride {
  mutating func perform(_ command: RideCommand) {
    guard !refusesForMonitor(command) else { return }
    let stepBefore = progress?.mark.index
    switch command {
    case .pause:
      // A resumed ride has begun, though it waits for the pedals.
      if state != .waiting || totals.seconds > 0 { state = .paused }
    case .resume:
      if isProgramming { state = .autoPaused } else if state != .riding { go() }
    case .suspend:
      closeSecond()
      if state == .riding { state = .autoPaused }
    case .stop:
      return end()
    case .skip:
      skip()
    case .undoSkip:
      undoSkip()
    case .endTest:
      skip(endsTest: true)
    case .extend(let seconds):
      progress?.extend(by: seconds.within(1...3600) ?? 60)
    case .repeat:
      progress?.repeatInterval()
    case .lap:
      totals.isLapDue = true
    case .mode(let mode):
      changeMode(to: mode)
    case .set(let dial, let value):
      turn(dial) { _ in value }
    case .change(let dial, let change):
      turn(dial) { $0 + change }
    case .option(let option, let isOn):
      options[option] = isOn
      if option == .autoPause, !isOn, state == .autoPaused, !isProgramming { go() }
    case .source(let measure, let device):
      options.sources[measure.rawValue] = device
      sources.chosen = options.sources
    case .steer(let choice):
      course?.steer(choice)
    case .outside(let target):
      outside = target
    case .programMonitor:
      programMonitor()
    case .monitorAnswered(let problem):
      monitorAnswered(problem: problem)
    }
    if progress?.mark.index != stepBefore, command != .programMonitor, isInStep || isProgramming {
      programMonitor()
    }
    isOver ? end() : steerTrainer(seconds: 0)
  }

  private mutating func turn(_ dial: RideCommand.Dial, to newValue: (Double) -> Double) {
    let path: WritableKeyPath<Ride, Double> =
      switch dial {
      case .intensity: \.settings.intensityPercent
      case .power: \.settings.watts
      case .resistance: \.settings.resistancePercent
      case .grade: \.settings.gradePercent
      case .gear: \.settings.gear
      case .ceiling: \.settings.ceilingWatts
      case .heartRate: \.settings.bpm
      case .gradeScale: \.options.gradeScalePercent
      }
    let value = newValue(self[keyPath: path])
    guard value.isFinite else { return }
    dialsSetSinceModeChange.insert(dial)
    if dial == .resistance { brakeSearch = nil }
    self[keyPath: path] = value.rounded(places: dial == .grade ? 1 : 0).clamped(to: dial.range)
  }
}
