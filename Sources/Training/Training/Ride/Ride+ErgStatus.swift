import FitnessUnits

extension Ride {
  func ergStatus(_ measured: Measurements) -> ErgStatus? {
    guard let paceMetres = discipline.paceMetres else { return nil }
    let machine = sources.monitor?.readings ?? sources.source(of: .cadence)?.readings
    let monitor = machine?.monitor
    var status = ErgStatus()
    (status.monitor, status.monitorProblem) = (linkStatus, monitorProblem)
    status.isResting = isErgResting
    describeWork(in: &status, monitor: monitor, kilocalories: machine?.energyKilocalories)
    status.averagePace = discipline.pace(metres: status.metres, seconds: status.seconds)

    if state == .riding, let speed = motion.speed?.metresPerSecond {
      status.pace = discipline.pace(metres: speed, seconds: 1)
      status.metresPerSecond = status.pace == nil ? nil : speed
    }
    if let watts = targetWatts(after: 0), watts > 0, !status.isResting {
      let speed = discipline.steadySpeed(at: Power(watts: watts))
      status.targetPace = discipline.pace(metres: speed.metresPerSecond, seconds: 1)
      status.isTargetGuessed = progress?.step?.target?.unit == .twoKOffset
    }
    if let speed = status.metresPerSecond, let rate = measured.rpm, rate > 0 {
      status.metresPerStroke = monitor?.metresPerStroke ?? 60 * speed / rate
    }
    (status.strokeCount, status.dragFactor) = (machine?.strokeCount, machine?.dragFactor)
    status.forceNewtons = monitor?.forceNewtons ?? []
    status.splits = erg.log.splits.enumerated().suffix(8).map {
      ErgSplitReport($1, number: $0 + 1, on: discipline)
    }
    status.race = setup.race?.standing(
      seconds: status.seconds, metres: status.metres, interval: status.interval.map { $0 - 1 },
      paceMetres: paceMetres)
    return status
  }

  private var linkStatus: ErgStatus.Monitor {
    switch erg.link {
    case .none: sources.monitor == nil ? .none : .free
    case .programming: .programming
    case .inStep: .inStep
    case .apart: .apart
    }
  }

  /// In a rest, the time and the distance are those of the interval just done.
  private func describeWork(
    in status: inout ErgStatus, monitor: MonitorState?, kilocalories: Double?
  ) {
    let log = erg.log
    let done = log.pieceSplits.filter { !$0.isInterval }
    (status.seconds, status.metres) = (
      done.sum(\.seconds) + log.open.seconds, done.sum(\.metres) + log.open.metres
    )
    if status.isResting || status.seconds == 0, state != .waiting, let last = log.pieceSplits.last,
      status.isResting || monitor?.phase.isOver == true
    {
      (status.seconds, status.metres) = (last.seconds, last.metres)
    }
    if let progress, let step = progress.step {
      status.goal = status.isResting ? nil : ErgLength(step)
      status.kilocalories = progress.mark.kilocalories
      if status.isResting {
        status.restSecondsLeft = step.seconds.map { $0 - progress.mark.seconds }
      }
      let works = progress.entries.map { !$0.step.isErgRest }
      if works.count(where: { $0 }) > 1 {
        status.interval = max(1, works[...progress.mark.index].count { $0 })
        status.intervalCount = works.count { $0 }
      }
    } else if hasMonitorSplits, let monitor {
      (status.goal, status.kilocalories) = (status.isResting ? nil : monitor.length, kilocalories)
      if status.isResting { status.restSecondsLeft = monitor.restSecondsLeft }
      if monitor.hasIntervals { status.interval = erg.tracker.interval + 1 }
    } else {
      status.kilocalories = erg.kilocalories
    }
    if status.isResting { status.kilocalories = log.pieceSplits.last?.kilocalories }
  }
}
