import BLECore
import WatthouseBasics

/// The coach's end of the reflex service: runs one drill on a device, through any drop-outs.
package actor Coach {
  package enum Event: Equatable, Sendable {
    case connection(ConnectionStatus)
    /// The device has taken the targets, and the first lights after ``Coach/leadIn``.
    case getReady
    case started
    /// Each step comes once, and in order.
    case response(StepResponse)
  }

  package static let leadIn = Duration.seconds(3)
  /// For finding the device, and again for connecting to it.
  private static let searchTime = Duration.seconds(30)
  /// How long after the drill's end a device that is out of range is waited for.
  private static let reconnectTimeout = Duration.seconds(120)

  private let drill: Drill
  private let clock: any Timeline
  private let onEvent: @Sendable (Event) async -> Void
  private let outcome = AsyncStream<CoachError?>.makeStream(bufferingPolicy: .bufferingOldest(1))
  private var received: [Int: StepResponse] = [:]
  private var reported = 0
  /// When the drill started or a step was last reported. It is `nil` before the start.
  private var progressAt: Duration?
  private var deadline: Duration
  private var problem: String?

  /// Finds the device, by its service and by the start of its name or its id if one is given, and
  /// returns after the last response. Cancelling the task stops the drill on the device.
  package static func run(
    _ drill: Drill, on device: String?, radio: Radio,
    onEvent: @escaping @Sendable (Event) async -> Void
  ) async throws {
    let filter = ScanFilter(device: device, services: [.reflexService])
    let found: Advertisement
    do { found = try await radio.find(filter, timeout: searchTime) } catch BluetoothError.notFound {
      throw CoachError.notFound(device)
    }
    let coach = Coach(drill, clock: radio.clock, onEvent: onEvent)
    try await race {
      await radio.keepConnected(to: ScanFilter(device: found.id)) {
        await coach.note($0)
      } session: {
        try await coach.use($0)
      }
      throw CancellationError()
    } against: {
      try await race(coach.end, against: coach.giveUp)
    }
  }

  private init(
    _ drill: Drill, clock: any Timeline, onEvent: @escaping @Sendable (Event) async -> Void
  ) {
    self.drill = drill
    self.clock = clock
    self.onEvent = onEvent
    deadline = clock.now + Self.searchTime + Self.leadIn
  }

  private var isComplete: Bool { reported == drill.steps.count }

  @Sendable private func end() async throws {
    for await failure in outcome.stream {
      if let failure { throw failure }
      return
    }
    throw CancellationError()
  }

  @Sendable private func giveUp() async throws {
    while clock.now < deadline { try await clock.sleep(until: deadline) }
    throw progressAt == nil ? CoachError.unreachable(problem) : .lost(afterSteps: reported)
  }

  private func note(_ status: ConnectionStatus) async {
    problem = status.problem ?? problem
    await onEvent(.connection(status))
  }

  private func use(_ link: any Link) async throws {
    var failure: (any Error)?
    do { try await follow(link) } catch { failure = error }
    if Task.isCancelled, !isComplete {
      await clock.spawn { try? await link.write(.stop, to: .reflexSequence) }.value
    }
    switch failure {
    case let error as CoachError: outcome.continuation.yield(error)
    case BluetoothError.missing?: outcome.continuation.yield(.notATrainer)
    case let error?: throw error
    case nil: break
    }
  }

  private func follow(_ link: any Link) async throws {
    // A drill that someone left running would answer in this one's place.
    if progressAt == nil { try await link.write(.stop, to: .reflexSequence) }
    let responses = try await link.notifications(of: .reflexResponse)
    if progressAt == nil {
      try await start(on: link)
    } else {
      try await link.write(.resend, to: .reflexSequence)
    }
    try await race {
      for await response in responses { await self.take(response) }
    } against: {
      try await self.askForOverdueSteps(on: link)
    }
  }

  /// If the link drops in here, nobody knows whether the drill began, so the next link starts it afresh.
  private func start(on link: any Link) async throws {
    do {
      try await link.write(.targets(drill.steps.map { UInt8($0.target) }), to: .reflexSequence)
      await onEvent(.getReady)
      try await clock.sleep(for: Self.leadIn)
      try await link.write(drill.steps.map { UInt16($0.intervalMs) }, to: .reflexTiming)
    } catch BluetoothError.refused {
      throw CoachError.refused(targetsNeeded: drill.targetsNeeded)
    }
    progressAt = clock.now
    deadline = max(deadline, clock.now + drill.duration + Self.reconnectTimeout)
    await onEvent(.started)
  }

  private func take(_ response: StepResponse) async {
    guard drill.steps.dropFirst(response.step).first?.target == response.target else { return }
    received[response.step] = response
    while let next = received[reported] {
      reported += 1
      progressAt = clock.now
      await onEvent(.response(next))
    }
    if isComplete { outcome.continuation.yield(nil) }
  }

  /// A notification can go missing on a link that stays up, and a device can restart.
  private func askForOverdueSteps(on link: any Link) async throws {
    while !isComplete {
      let before = reported
      // The next response is due within the rest of the last step and the whole of its own.
      let wait = drill.steps[max(0, before - 1)...before].reduce(.seconds(2)) { $0 + $1.interval }
      try await clock.sleep(until: (progressAt ?? clock.now) + wait)
      guard reported == before else { continue }
      try await link.write(.resend, to: .reflexSequence)
      try await clock.sleep(for: .seconds(10))
      if reported == before { throw CoachError.abandoned(afterSteps: reported) }
    }
    await untilCancelled()
  }
}
