import BLECore
import FitnessDevices
import FitnessSimulator
import Training
import WatthouseBasics
import WatthouseStore

/// One running ride. It feeds the ``Ride`` value with readings, commands and time, and carries out
/// its effects. All that the value takes in goes into the capture too, with the same time.
package actor RideSession {
  /// What a session needs from the program around it.
  struct Surroundings: Sendable {
    let store: Store
    let clock: any Timeline
    /// The Unix time, which can jump.
    let wallClock: @Sendable () -> Double
    let events: (any EventPublisher)?
    /// The simulated rider on the ride's devices, if they are demo ones.
    var demoRider: SimulatedRider?
    /// Called when the clock starts, with the athlete.
    var onStart: @Sendable (Int) async -> Void = { _ in }
  }

  package nonisolated let id: String
  package nonisolated let athleteId: Int
  let surroundings: Surroundings
  let isScripted: Bool
  private let startsPaused: Bool
  private let warning: String?
  var ride: Ride
  var recorder: RideRecorder
  var capture: RideCapture
  var feeds: [String: Feed] = [:]
  var programming: Task<Void, Never>?
  /// Set once it is to be left for later and, in a replay, between two processes' parts.
  private var isInterrupted = false
  private var isOver = false
  private let origin: Duration
  private var latest = Duration.zero
  private var startedAt: Duration?
  private var timer: (due: Duration, task: Task<Void, Never>)?
  private var publishedPlan = 0
  private var publishedAt = Duration.zero
  private var publishedPower: (watts: Double, at: Duration)?
  private let ending = Broadcaster<Never>(limit: 1)

  init(_ start: RideStart, in surroundings: Surroundings) {
    id = start.id
    athleteId = start.header.athleteId
    self.surroundings = surroundings
    isScripted = start.isScripted
    startsPaused = start.isPaused
    warning = start.warning
    origin = surroundings.clock.now
    ride = Ride(
      start.saved.setup, course: start.course, resuming: start.resumed?.checkpoint,
      expecting: start.discipline)
    recorder = RideRecorder(start, store: surroundings.store)
    capture = RideCapture(start, in: CaptureFolder(dataFolder: surroundings.store.path))
  }

  /// Rides with these devices until the ride ends, and saves it. If the task is cancelled first, the
  /// ride is left so that it can be resumed.
  func run(with assignments: AsyncStream<[AssignedDevice]>) async -> RideResult {
    handle(.tick, at: now())
    if startsPaused { perform(.pause) }
    try? await race { [ending] in
      for await _ in ending.subscribe() {}
    } against: {
      for await assigned in assignments { await self.follow(assigned) }
      await untilCancelled()
    }
    isOver = true
    if ride.state != .ended { capture.note(.interrupted, at: latest) }
    timer?.task.cancel()
    programming?.cancel()
    surroundings.demoRider?.follow(nil)
    for feed in feeds.values { await feed.close() }

    let (recorder, capture, hasEnded) = (recorder, capture, ride.state == .ended)
    let outcome = await surroundings.clock.withTimePaused {
      await capture.close(keeping: recorder.journal != nil)
      return await (hasEnded ? recorder.journal?.finish() : recorder.journal?.suspend()) ?? .empty
    }
    return RideResult(
      id: id, activity: recorder.header.activity(samples: recorder.samples), outcome: outcome,
      journal: recorder.journal, status: ride.status, header: recorder.header, course: ride.course)
  }

  package func perform(_ command: RideCommand) {
    let time = now()
    handle(.command(command), at: time) { $0.note(.command(command), at: time) }
    if command == .pause { for feed in feeds.values { feed.lighten() } }
    publishStatus()
  }

  /// Whether its clock has run in this process.
  var hasRidden: Bool { recorder.ridingUntil != nil }

  /// Stops taking events, so that the pedals cannot start a ride that is being set aside.
  func interruptUnlessRidden() -> Bool {
    if !hasRidden, ride.state != .ended { isInterrupted = true }
    return isInterrupted
  }

  /// Takes a note of the capture that is being replayed.
  func replay(_ note: RideNote) async {
    switch note {
    case .setup: break
    case .command(let command): perform(command)
    case .settings(let settings, let device): await change(settings, of: device)
    case .interrupted: isInterrupted = true
    case .resumed(let checkpoint, let limit):
      var setup = ride.setup
      setup.limitSeconds = limit
      ride = Ride(setup, course: ride.course, resuming: checkpoint)
      isInterrupted = false
      handle(.tick, at: now())
    }
  }

  /// The capture has run out.
  func endReplay() {
    isInterrupted = false
    perform(.stop)
  }

  /// The session's time: whole milliseconds, as a capture keeps them, and never less than before.
  func now() -> Duration {
    let elapsed = (surroundings.clock.now - origin).inSeconds
    latest = max(latest, .milliseconds(Int(saturating: elapsed * 1000)))
    return latest
  }

  /// `record` writes the event into the capture, after anything that came before it.
  func handle(_ event: RideEvent, at time: Duration, record: (inout RideCapture) -> Void = { _ in })
  {
    guard !isOver, !isInterrupted, ride.state != .ended else { return }
    let state = ride.state
    var samples: [Sample] = []
    for effect in ride.handle(event, at: time) {
      switch effect {
      case .target(let target, let device): feeds[device]?.set(target)
      case .program(let plan, let device): program(plan, into: device)
      case .started:
        startedAt = time
        surroundings.clock.spawn { await self.surroundings.onStart(self.athleteId) }
      case .sample(let sample): samples.append(sample)
      case .cue(let text): surroundings.events?.publish(.cue, RideCueEvent(id: id, text: text))
      case .slept(let since): capture.note(.command(.suspend), at: since)
      case .ended: ending.finish()
      }
    }
    record(&capture)
    // The capture must last as long as the ride, though no packet came in its last moment.
    if ride.state == .ended, event != .command(.stop) { capture.note(.command(.stop), at: time) }
    surroundings.demoRider?.follow(ride.instruction)
    recorder.follow(ride, at: time)
    if !samples.isEmpty { save(samples, at: time) }
    if ride.planRevision != publishedPlan {
      publishedPlan = ride.planRevision
      surroundings.events?.publish(.plan, RidePlanEvent(id: id, plan: ride.plan))
    }
    if ride.state != state || event == .tick || time - publishedAt > .milliseconds(500) {
      publishStatus()
    } else if case .readings = event {
      publishPower(at: time)
    }
    setTimer()
  }

  private func save(_ new: [Sample], at time: Duration) {
    // A replay of a resumed ride can come to a second that the crash had lost.
    let last = recorder.samples.last?.second ?? -1
    let new = new.filter { $0.second > last }
    // Simulated time runs apart from the wall clock, so only its first date means anything.
    if let startedAt, recorder.journal == nil || recorder.header.origin == .real {
      recorder.date(start: surroundings.wallClock() - (time - startedAt).inSeconds)
    }
    recorder.saved.aliases = capture.aliases
    let first = recorder.samples.count
    recorder.append(new, of: ride)
    capture.flush()
    for (offset, sample) in new.enumerated() {
      surroundings.events?.publish(
        .sample, RideSampleEvent(id: id, index: first + offset, sample: sample))
    }
  }

  private func setTimer() {
    guard let due = ride.nextTick, timer.map({ due < $0.due }) ?? true else { return }
    timer?.task.cancel()
    let task = surroundings.clock.spawn { [clock = surroundings.clock, origin] in
      guard (try? await clock.sleep(until: origin + due)) != nil else { return }
      await self.tick(due)
    }
    timer = (due, task)
  }

  private func tick(_ due: Duration) {
    if timer?.due == due { timer = nil }
    latest = max(latest, due)
    handle(.tick, at: now())
  }

  func publishStatus() {
    publishedAt = latest
    // The end is told once the ride is in the history.
    if ride.state != .ended { surroundings.events?.publish(.ride, live) }
  }

  /// The figure that a rider steers by does not wait for the next quarter second.
  private func publishPower(at time: Duration) {
    guard let (watts, smoothed) = ride.livePower else {
      publishedPower = nil
      return
    }
    if let last = publishedPower, last.watts == watts || time - last.at < .milliseconds(50) {
      return
    }
    publishedPower = (watts, time)
    surroundings.events?.publish(
      .power, RidePowerEvent(id: id, watts: watts, smoothedWatts: smoothed))
  }

  package var live: LiveRide {
    var live = LiveRide(id: id, athleteId: athleteId, status: ride.status)
    live.devices = feeds.sorted { $0.key < $1.key }.map { RideDevice(id: $0, status: $1.status) }
    live.warning = recorder.warning ?? warning
    return live
  }

  package var entry: RideEntry {
    RideEntry(
      id: id, athleteId: athleteId, name: recorder.header.name, state: ride.state,
      seconds: recorder.samples.count)
  }

  package var whole: WholeRide {
    WholeRide(
      live: live, header: recorder.header, course: recorder.saved.course, plan: ride.plan,
      samples: recorder.samples)
  }
}
