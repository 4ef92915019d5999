import FitnessUnits
import WatthouseBasics

/// Whether a Concept2 monitor has the ride's workout. While it does, it moves the steps on.
enum MonitorLink: Hashable, Codable, Sendable {
  case none
  case programming(firstStep: Int)
  /// `hasBegun` is set by the first stroke.
  case inStep(firstStep: Int, hasBegun: Bool)
  case apart(reason: String)
}

extension Ride {
  /// The monitor's word on the last split is waited for this long.
  private static let lastSplitMilliseconds = 2000

  var isProgramming: Bool { if case .programming = erg.link { true } else { false } }
  var isInStep: Bool { if case .inStep = erg.link { true } else { false } }
  package var monitorProblem: String? {
    if case .apart(let reason) = erg.link { reason } else { nil }
  }

  /// Whether the monitor's clock runs though the athlete is still.
  var isMonitorTiming: Bool {
    guard keepsErgRecord, let monitor = sources.monitor?.readings.monitor else { return false }
    return monitor.phase == .resting || (monitor.phase == .working && monitor.length != nil)
  }

  /// Programs a monitor that has connected before any work was done.
  mutating func offerWorkout(to id: String) {
    guard keepsErgRecord, uses(device: id) else { return }
    programmable = id
    if isProgramming || (erg.link == .none && totals.metres == nil) { programMonitor() }
  }

  /// Asks for the workout from the start of the present step, and stops the clock until that is done.
  mutating func programMonitor() {
    guard let programmable, progress?.step != nil else { return }
    changeWorkout { progress in
      while progress.step?.isErgRest == true, progress.next != nil { progress.skip() }
      return []
    }
    guard let progress else { return }
    do {
      let plan = try MonitorPlan(
        progress.entries.map(\.step), from: progress.mark.index, ftp: setup.ftp)
      changeLink(to: .programming(firstStep: progress.mark.index))
      monitorPlan = plan
      effects.append(.program(plan, device: programmable))
      closeSecond()
      if state == .riding { state = .autoPaused }
    } catch {
      changeLink(to: .apart(reason: error.description))
    }
  }

  mutating func monitorAnswered(problem: String?) {
    guard isProgramming else { return }
    if let problem { return changeLink(to: .apart(reason: problem)) }
    isMonitorAnswered = true
    if let monitor = sources.monitor?.readings.monitor { joinOnceShown(by: monitor) }
  }

  /// The answer can overtake the monitor's packets, which then still tell of its earlier workout.
  mutating func joinOnceShown(by monitor: MonitorState) {
    guard isMonitorAnswered, case .programming(let first) = erg.link,
      monitor.length == monitorPlan?.intervals.first?.length, !monitor.phase.isOver,
      monitor.seconds < 5, monitor.earlierMetres == 0
    else { return }
    erg.link = .inStep(firstStep: first, hasBegun: false)
    progress?.restartStep()
  }

  /// Takes a command that would put the ride out of step with the monitor, and tells whether it did.
  mutating func refusesForMonitor(_ command: RideCommand) -> Bool {
    switch command {
    case .extend, .repeat:
      guard isInStep || isProgramming else { return false }
      show(["The monitor runs this workout, so it cannot be made longer."])
      return true
    case .resume where isProgramming && state != .paused:
      changeLink(to: .apart(reason: "the clock was started before the monitor was set up"))
      return false
    default: return false
    }
  }

  mutating func follow(_ monitor: MonitorState) {
    guard case .inStep(let first, let hasBegun) = erg.link, progress?.step != nil else { return }
    if monitorPlan == nil, let steps = progress?.entries.map(\.step) {
      monitorPlan = try? MonitorPlan(steps, from: first, ftp: setup.ftp)
    }
    if monitor.phase == .finished {
      monitorFinishedAt = monitorFinishedAt ?? now
      return
    }
    if monitor.phase == .waiting, !hasBegun { return }
    guard monitor.phase == .working || monitor.phase == .resting,
      let interval = monitorPlan?.intervals.dropFirst(erg.tracker.interval).first,
      monitor.length == interval.length || monitor.phase == .resting
        || (monitor.hasIntervals && (monitor.seconds < 3 || packetsSinceDropOut < 12))
    else {
      show(["The workout was ended on the monitor, and goes on here."])
      return changeLink(to: .apart(reason: "the workout was ended on the monitor"))
    }
    // At a change of interval, and after a drop-out, its packets can disagree for a moment.
    guard monitor.length == interval.length || monitor.phase == .resting else { return }
    erg.link = .inStep(firstStep: first, hasBegun: true)
    let kilocalories = sources.monitor?.readings.energyKilocalories ?? 0
    changeWorkout {
      guard monitor.phase == .resting else {
        return $0.follow(
          step: interval.step, seconds: monitor.seconds, metres: monitor.metres,
          kilocalories: kilocalories)
      }
      guard interval.restSeconds > 0 else { return [] }
      // The time left comes in the packet after the one that begins the rest.
      let isNew = $0.mark.index == interval.step
      let seconds = isNew ? 0 : max(0, interval.restSeconds - monitor.restSecondsLeft)
      return $0.follow(step: interval.step + 1, seconds: seconds, metres: 0, kilocalories: 0)
    }
  }

  /// Ends the workout once the monitor has, and has stated its last split.
  mutating func finishWithMonitor() {
    guard let monitorFinishedAt,
      !erg.tracker.awaitsSplit || now - monitorFinishedAt >= Self.lastSplitMilliseconds
    else { return }
    changeWorkout { $0.follow(step: $0.entries.count, seconds: 0, metres: 0, kilocalories: 0) }
  }

  private mutating func changeLink(to link: MonitorLink) {
    if isProgramming, let programmable { effects.append(.program(nil, device: programmable)) }
    erg.log.close(isInterval: hasIntervals)
    erg.log.beginPiece()
    (erg.link, monitorPlan, monitorFinishedAt, isMonitorAnswered) = (link, nil, nil, false)
  }
}
