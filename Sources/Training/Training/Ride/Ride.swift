import WatthouseBasics

/// A ride as a value: events go in with their time, and effects come out.
///
/// It moves in fixed steps from the first pedal stroke, and catches up on them before it takes an
/// event. So its samples depend on the readings and commands, and not on when the ticks came.
package struct Ride: Sendable {
  package typealias State = RideState

  static let stepMilliseconds = 250
  static let stepSeconds = 0.25
  /// A running ride that hears nothing for this long, not even a tick, was asleep.
  private static let sleepMilliseconds = 15_000

  package internal(set) var setup: RideSetup
  package internal(set) var state = State.waiting
  package internal(set) var course: (any Course)?
  package internal(set) var discipline = Discipline.roadBike
  /// Whether a device has told the sport. Until then, ``sport`` is only the default.
  package internal(set) var isSportKnown = false
  /// The sport, once the clock has run with a machine. No other machine changes it.
  package internal(set) var lockedSport: Sport?

  var options: RideOptions
  var settings: RideSettings
  var totals: RideTotals
  var progress: WorkoutProgress?
  var control: TrainerControl
  var rampTest: RampTest
  var motion: Motion
  var sources = Sources()
  var outside: TrainerTarget?
  /// The machines of another sport.
  var ignoredDevices: Set<String> = []
  /// Counts what the workout's own edits do not: a change of sport, or of its FTP.
  var otherPlanChanges = 0
  var skippedPlaces: [SkippedPlace] = []
  var erg: ErgState
  /// The device that takes workouts, what it was given, and when it reached the end of that.
  var programmable: String?
  var monitorPlan: MonitorPlan?
  var monitorFinishedAt: Int?
  var isMonitorAnswered = false
  var monitorId: String?
  var packetsSinceDropOut = 0
  var brakeSearch: BrakeSearch?
  var dialsSetSinceModeChange: Set<RideCommand.Dial> = []

  // Times are whole milliseconds on the owner's clock.
  var now = 0
  /// When a sample's `second` was 0.
  var origin: Int?
  var nextStep = 0
  var nextSecond: Int
  var open: OpenSecond?
  var beats: [UInt16] = []
  var stillSeconds = 0.0
  var silentSeconds = 0.0
  var hasMoved = false
  /// The last 3 s of power, a value for each step.
  var recentWatts: [Double] = []
  /// The power of the last 30 samples that had any.
  var lastHalfMinute: [Double] = []
  var cue: (text: String, until: Int)?
  var sent: (target: TrainerTarget?, device: String, at: Int)?
  var effects: [RideEffect] = []
  let lastSecond: Int?
  private var isFirstEvent = true

  /// - Parameter expected: What it shows until a device tells the way of training.
  package init(
    _ setup: RideSetup, course: (any Course)? = nil, resuming checkpoint: RideCheckpoint? = nil,
    expecting expected: Discipline? = nil
  ) {
    var setup = setup
    setup.ftp.watts = setup.ftp.watts.within(1...5000) ?? 200
    discipline = setup.strap?.discipline ?? expected ?? .roadBike
    if let sport = checkpoint?.sport {
      if discipline.sport != sport { discipline = Discipline(sport: sport) }
      (isSportKnown, lockedSport) = (true, sport)
      setup.takeLimits(of: sport)
    }
    if course != nil || setup.followsMonitor == nil { discipline = discipline.onRoad }
    setup.mass.kilograms = setup.mass.kilograms.within(1...1000) ?? 75
    let saved = checkpoint ?? RideCheckpoint(settings: RideSettings(setup), options: setup.options)
    let physics = RoadPhysics(rider: setup.mass)
    self.setup = setup
    self.course = course
    options = saved.options
    settings = saved.settings
    totals = saved.totals
    nextSecond = saved.nextSecond.clamped(to: 0...1 << 40)
    lastSecond = setup.limitSeconds.map { saved.totals.seconds + $0.clamped(to: 0...1 << 40) }
    erg = saved.erg ?? ErgState()
    progress = setup.workout.map { [discipline] in
      WorkoutProgress($0, ftp: setup.ftp, on: discipline, from: saved.workout)
    }
    control = TrainerControl(
      ftp: setup.ftp, physics: physics, match: saved.match, lagSeconds: saved.lagSeconds)
    rampTest = RampTest(saved.rampTest)
    motion = Motion(physics: physics)
    sources.chosen = options.sources
  }

  /// Whether any of the recorded power came from a trainer's speed curve.
  package var isPowerEstimated: Bool { totals.isPowerEstimated }
  /// What a ramp test has found so far.
  package var estimatedFTP: Power? { rampTest.result.ftp }
  /// It changes when ``plan`` does.
  package var planRevision: Int { progress.map { $0.mark.edits.count + otherPlanChanges } ?? 0 }

  /// When it wants a tick, unless another event comes first.
  package var nextTick: Duration? {
    guard state != .ended else { return nil }
    return (isClockRunning ? nextStep : sources.nextExpiry).map { .milliseconds($0) }
  }

  package var checkpoint: RideCheckpoint {
    RideCheckpoint(
      nextSecond: nextSecond, courseProgress: course?.progress, totals: totals, settings: settings,
      options: options, workout: progress?.mark ?? WorkoutProgress.Mark(),
      match: control.match.memory, lagSeconds: control.lag.seconds, rampTest: rampTest.result,
      sport: lockedSport, erg: keepsErgRecord ? erg : nil)
  }

  /// A second that has begun is finished, so that every sample is a whole one.
  var isClockRunning: Bool { state == .riding || open != nil }

  /// Takes an event. Times count to the millisecond, and one that lies in the past counts as now.
  package mutating func handle(_ event: RideEvent, at time: Duration) -> [RideEffect] {
    guard state != .ended else { return [] }
    catchUp(to: Int(saturating: time.inSeconds * 1000).clamped(to: 0...1 << 52))
    if state != .ended { apply(event) }
    defer { effects = [] }
    return effects
  }

  private mutating func catchUp(to time: Int) {
    // A resumed ride's seconds have been counting since its first start.
    if isFirstEvent, nextSecond > 0 { origin = time - 1000 * nextSecond }
    // A crash can come between a ride's last sample and its saving.
    if isFirstEvent, totals.seconds > 0, isOver { end() }
    isFirstEvent = false
    if isClockRunning, time - now > Self.sleepMilliseconds {
      effects.append(.slept(since: .milliseconds(now)))
      perform(.suspend)
    }
    while isClockRunning, nextStep <= time {
      now = nextStep
      nextStep += Self.stepMilliseconds
      sources.expire(at: now)
      step()
    }
    now = max(now, time)
    sources.expire(at: now)
  }

  private mutating func apply(_ event: RideEvent) {
    switch event {
    case .tick: break
    case .device(let id, let kinds, let capabilities, let name, let takesWorkouts):
      guard setup.strap == nil else { return addToStrapSession(id, kinds: kinds) }
      add(device: id, kinds: kinds, capabilities: capabilities, name: name)
      becomeStrapSessionIfAlone()
      if takesWorkouts { offerWorkout(to: id) }
      if sent?.device == id { sent = nil }
      steerTrainer(seconds: 0)
    case .deviceLost(let id):
      sources.expire(at: now, losing: id)
    case .readings(let readings, let id):
      guard !ignoredDevices.contains(id) else { return }
      let afterDropOut = !sources.isHeard(id)
      sources.take(completed(readings, from: id), from: id, at: now)
      if let monitor = readings.monitor { joinOnceShown(by: monitor) }
      if state == .waiting || state == .autoPaused, !isProgramming,
        isAthleteActive
      {
        go()
      }
      takeErg(readings, from: id, afterDropOut: afterDropOut)
      if state == .riding, !readings.rrIntervals.isEmpty, sources.source(of: .heartRate)?.id == id {
        let new = readings.rrIntervals.prefix(max(0, 64 - beats.count))
        beats += new.map { UInt16(saturating: $0.inSeconds * 1000) }
      }
    case .command(let command):
      perform(command)
    }
  }

  /// Starts the clock, or starts it again.
  mutating func go() {
    if !hasMonitorSplits { erg.log.noteStoppedClock() }
    if state == .waiting {
      effects.append(.started)
      if setup.workout?.needsTwoKPace == true {
        show(["The paces are a guess until you have done \(discipline.twoK.name)."])
      }
      // The steps are counted from this moment.
      origin = now - 1000 * max(nextSecond, (now - (origin ?? now)) / 1000)
    }
    if let origin, open == nil {
      let second = max(nextSecond, (now - origin + 999) / 1000)
      nextStep = origin + 1000 * second + Self.stepMilliseconds
    }
    control.release.easeIn(overSeconds: totals.seconds == 0 ? 2 : 4)
    (state, stillSeconds, silentSeconds) = (.riding, 0, 0)
    steerTrainer(seconds: 0)
  }

  mutating func end() {
    // However short a ride is, it has a sample.
    if state != .waiting, totals.seconds == 0, open == nil {
      var only = OpenSecond(second: nextSecond, lap: 0)
      only.add(
        sources.measurements, direct: sources.directValues, targetWatts: targetWatts(after: 0))
      open = only
    }
    closeSecond()
    state = .ended
    steerTrainer(seconds: 0)
    effects.append(.ended)
  }

  mutating func show(_ texts: [String]) {
    guard !texts.isEmpty else { return }
    let text = texts.joined(separator: "\n")
    cue = (text, totals.seconds + 10)
    effects.append(.cue(text))
  }
}
