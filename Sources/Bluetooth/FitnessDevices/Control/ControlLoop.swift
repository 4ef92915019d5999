import BLECore
import FitnessProfiles
import FitnessUnits
import WatthouseBasics

/// What the program wants of a trainer.
struct ControlDemand {
  var target: TrainerTarget?
  /// Whether a target has been set. Until then, the trainer's load is left as it is.
  var hasLoaded = false
  var settings: DeviceSettings

  /// Only a slope that was asked for has wind, and not the level road that stands for a light load.
  var headwind: Speed { if case .grade = target { settings.headwind } else { .still } }
}

/// Where control stands.
struct ControlReport: Equatable {
  var abilities = Abilities()
  var isUnderControl = false
  var problem: String?

  static let uncontrollable = Self(
    problem: "this machine takes no targets: set its resistance by hand")
}

/// Why a calibration did not run to its end.
enum CalibrationObstacle: Error, CustomStringConvertible {
  case underLoad, interrupted

  var description: String {
    switch self {
    case .underLoad: "the trainer would not take its load off first: switch it off and on"
    case .interrupted: "the calibration was interrupted: start it again"
    }
  }
}

/// Keeps one link's trainer at the newest target, with one request under way at a time.
actor ControlLoop {
  private enum Step: Equatable {
    case open
    case takeControl
    case send(TrainerTarget, headwind: Speed)
    case lighten(TrainerTarget)
  }

  private var controller: any Controller
  private let controllerType: any Controller.Type
  private let clock: any Timeline
  private let demand: Locked<ControlDemand>
  private let held: Locked<HeldLoad>
  private let onChange: @Sendable (ControlReport) async -> Void
  private let wakes = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
  private let rests = Broadcaster<Void>(limit: 1)
  private let hurries = Broadcaster<Void>(limit: 1)
  private let interruptions = Broadcaster<Void>(limit: 1)

  private var abilities: Abilities?
  /// The settings with which control was last asked for, whether or not it was given.
  private var askedWith: DeviceSettings?
  private var hasControl = false
  private var sent: Step?
  /// The light loads that have failed since one was last accepted, or since all had failed.
  private var failedLights: [TrainerTarget] = []
  private var failedSteps = 0
  private var skipsPause = false
  private var problem: String?
  private var isWorking = false
  private var isReserved = false

  init(
    _ controller: any Controller, demand: ControlDemand, held: Locked<HeldLoad>,
    onChange: @escaping @Sendable (ControlReport) async -> Void
  ) {
    self.controller = controller
    controllerType = type(of: controller)
    clock = controller.channel.clock
    self.demand = Locked(demand)
    self.held = held
    self.onChange = onChange
  }

  nonisolated func want(_ newest: ControlDemand) {
    demand.withLock { $0 = newest }
    wakes.continuation.yield()
    if newest.target == nil { hurries.send(()) }
  }

  /// Abandons the calibration that is running, if one is.
  nonisolated func interruptCalibration() { interruptions.send(()) }

  nonisolated func notice(in packet: Packet) -> ControlNotice? { controllerType.notice(in: packet) }

  /// Makes a first attempt to learn what the device offers.
  func open() async { _ = await attempt(.open) }

  /// Works until it is cancelled. After a failure it tries again, at first soon.
  func run() async {
    wakes.continuation.yield()
    for await _ in wakes.stream {
      var failures = 0
      while !Task.isCancelled, !isReserved, let step = nextStep {
        if await attempt(step) {
          if case .send = step { failures = 0 }
        } else if !hasOtherLightLoad(after: step) {
          await pause(for: .milliseconds(250 << min(failures, 3)))
          failures += 1
        }
      }
    }
    rests.finish()
  }

  func take(_ notice: ControlNotice) async {
    switch notice {
    case .controlLost:
      hasControl = false
      problem = "the trainer has withdrawn control: close other apps and head units that use it"
    case .targetForgotten: sent = nil
    case .has(let capabilities): abilities?.capabilities = capabilities
    case .lacks(let capability): abilities?.capabilities[keyPath: capability] = false
    }
    wakes.continuation.yield()
    await report()
  }

  /// Returns when the newest target has been sent. Unless a light load is owed, it also returns when
  /// an attempt that began after this call has failed, which does not wait for the usual pause.
  func settled() async {
    let before = failedSteps + (isWorking ? 1 : 0)
    skipsPause = isWorking
    hurries.send(())
    await wait {
      let isIdle = !$0.isWorking && !$0.isReserved && $0.nextStep == nil
      return isIdle || $0.failedSteps > before && !$0.owesLight
    }
  }

  /// Takes the load off, calibrates, and restores the target.
  func calibrate(_ calibration: Calibration, progress: @escaping Controller.Progress) async throws
    -> CalibrationStep
  {
    let interruption = interruptions.subscribe()
    return try await exclusively { _ in
      try await race {
        let controller = try await self.unloadedController()
        return try await controller.calibrate(calibration, progress: progress)
      } against: {
        for await _ in interruption { throw CalibrationObstacle.interrupted }
        throw CancellationError()
      }
    }
  }

  /// Runs a procedure with no target in between, and restores the target afterwards.
  func exclusively<Outcome: Sendable>(_ work: @Sendable (any Controller) async throws -> Outcome)
    async throws -> Outcome
  {
    guard !isReserved else { throw DeviceError.busy }
    isReserved = true
    defer {
      (isReserved, askedWith) = (false, nil)
      wakes.continuation.yield()
      rests.send(())
    }
    await wait { !$0.isWorking }
    try Task.checkCancellation()
    return try await work(controller)
  }

  private func unloadedController() async throws -> any Controller {
    var mayBeHeavy: Bool { held.withLock { $0.mayBeHeavy } }
    for load in lightLoads where mayBeHeavy && !Task.isCancelled {
      if !hasControl { _ = await attempt(.takeControl) }
      _ = await attempt(.lighten(load))
    }
    guard !mayBeHeavy else { throw CalibrationObstacle.underLoad }
    return controller
  }

  private var lightLoads: [TrainerTarget] {
    TrainerTarget.lightLoads.filter { abilities?.capabilities.takes($0) == true }
  }

  private var owesLight: Bool {
    let target = demand.withLock { $0.target }
    return held.withLock { $0.owesLight(wanting: target) }
  }

  /// Whether a failure leaves a light load to try, which must not wait.
  private func hasOtherLightLoad(after failed: Step) -> Bool {
    switch failed {
    case .lighten: !failedLights.isEmpty
    case .send: demand.withLock { $0.target == nil }
    case .open, .takeControl: false
    }
  }

  /// Control is asked for once on each link, as some machines send nothing before that. After that it
  /// is asked for again only while there is a target, or a load to take off.
  private var nextStep: Step? {
    guard let capabilities = abilities?.capabilities else { return .open }
    let demand = demand.withLock { $0 }
    let owesLight = held.withLock { $0.owesLight(wanting: demand.target) }
    let isWanted = (demand.target != nil || owesLight) && capabilities.isControllable
    if askedWith != demand.settings.forHandshake || !hasControl && isWanted { return .takeControl }
    guard hasControl, let first = lightLoads.first else { return nil }
    if let target = demand.target?.bounded, !owesLight {
      let step = Step.send(target, headwind: demand.headwind)
      return step == sent ? nil : step
    }
    if !owesLight {
      if case .lighten = sent { return nil }
      if !demand.hasLoaded { return nil }
    }
    return .lighten(lightLoads.first { !failedLights.contains($0) } ?? first)
  }

  /// Returns whether the step succeeded.
  private func attempt(_ step: Step) async -> Bool {
    isWorking = true
    var working = controller
    var failure: (any Error)?
    do { try await perform(step, with: &working) } catch { failure = error }
    controller = working
    isWorking = false

    if let failure {
      sent = nil
      failedSteps += 1
      if case DeviceError.refused(_, .controlNotPermitted) = failure { hasControl = false }
      note(failure, of: step)
      problem = "\(failure)"
    }
    if !Task.isCancelled { await report() }
    rests.send(())
    return failure == nil
  }

  private func note(_ failure: any Error, of step: Step) {
    switch step {
    case .open: break
    case .takeControl:
      hasControl = false
      held.withLock { $0.failed() }
    case .send(let target, _):
      var isRefusal = false
      if case DeviceError.refused = failure { isRefusal = true }
      if case BluetoothError.refused = failure { isRefusal = true }
      held.withLock { held in
        held.failed()
        if !isRefusal, !target.isLight { held.suspectLoad() }
      }
    case .lighten(let load):
      failedLights.append(load)
      if lightLoads.allSatisfy(failedLights.contains) { failedLights = [] }
    }
  }

  private func perform(_ step: Step, with controller: inout any Controller) async throws {
    var settings = demand.withLock { $0.settings }
    switch step {
    case .open:
      abilities = try await controller.open()
    case .takeControl:
      // Two programs that both want a trainer must not flood it.
      if askedWith != nil, !hasControl { try await clock.sleep(for: .milliseconds(250)) }
      askedWith = settings.forHandshake
      try await controller.takeControl(settings)
      // A loss that was reported meanwhile may be the last holder's. If not, a target will show it.
      (hasControl, sent) = (true, nil)
      held.withLock { $0.gotControl() }
      // The problem stands until a target gets through, if there is one.
      if nextStep == nil { problem = nil }
    case .send(let target, let headwind):
      // Before the wait, so that a notice that comes meanwhile can undo it.
      sent = step
      settings.headwind = headwind
      guard abilities?.capabilities.takes(target) == true else {
        problem = DeviceError.unsupported(target.name).description
        return
      }
      try await controller.send(target, settings)
      held.withLock { $0.took(target) }
      if hasControl { problem = nil }
    case .lighten(let load):
      sent = step
      settings.headwind = .still
      try await controller.send(load, settings)
      failedLights = []
      held.withLock { $0.tookLight() }
      if hasControl, nextStep == nil { problem = nil }
    }
  }

  private func pause(for length: Duration) async {
    guard !skipsPause else {
      skipsPause = false
      return
    }
    let hurry = hurries.subscribe()
    try? await clock.withTimeout(length) { for await _ in hurry { return } }
  }

  private func report() async {
    var report = ControlReport(abilities: abilities ?? Abilities(), problem: problem)
    if abilities?.capabilities.isControllable == false {
      report.problem = ControlReport.uncontrollable.problem
    }
    report.isUnderControl = hasControl && report.problem == nil
    await onChange(report)
  }

  private func wait(until isDone: (isolated ControlLoop) -> Bool) async {
    let changes = rests.subscribe()
    if isDone(self) { return }
    for await _ in changes where isDone(self) { return }
  }
}
