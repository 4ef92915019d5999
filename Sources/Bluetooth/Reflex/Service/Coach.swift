import BLECore
import WatthouseBasics

/// The coach's end of the reflex service: runs one drill on a device, through any drop-outs.
package actor Coach {
  package enum Event: Equatable, Sendable {
    case connection(ConnectionStatus)
    /// The device can play the drill, which starts after ``Coach/leadIn``.
    case getReady
    /// The plan is the one that was asked for, fitted to the board.
    case started(DrillPlan)
    /// Each comes once, and in order.
    case report(DrillReport)
  }

  package static let leadIn = Duration.seconds(3)
  /// For finding the device, and again for connecting to it.
  private static let searchTime = Duration.seconds(30)
  /// How long after the drill's end a device that is out of range is waited for.
  private static let reconnectTimeout = Duration.seconds(120)

  private let plan: DrillPlan
  private let seed: UInt32
  private let clock: any Timeline
  private let onEvent: @Sendable (Event) async -> Void
  private let outcome = AsyncStream<CoachError?>.makeStream(bufferingPolicy: .bufferingOldest(1))
  /// It is `nil` before the start.
  private var drill: RemoteDrill?
  private var received: [Int: DrillReport] = [:]
  private var reported = 0
  private var steps = 0
  private var isComplete = false
  /// The number after the last of the reports that were asked for again.
  private var batchEnd: Int?
  /// When the drill started or a report was last passed on.
  private var progressAt = Duration.zero
  private var deadline: Duration
  private var problem: String?

  /// Finds the device, by its service and by the start of its name or its id if one is given, and
  /// returns after the last report. Cancelling the task stops the drill on the device.
  package static func run(
    _ plan: DrillPlan, seed: UInt32, on device: String?, radio: Radio,
    onEvent: @escaping @Sendable (Event) async -> Void
  ) async throws {
    let filter = ScanFilter(device: device, services: [.reflexService])
    let found: Advertisement
    do { found = try await radio.find(filter, timeout: searchTime) } catch BluetoothError.notFound {
      throw CoachError.notFound(device)
    }
    let coach = Coach(plan, seed: seed, clock: radio.clock, onEvent: onEvent)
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
    _ plan: DrillPlan, seed: UInt32, clock: any Timeline,
    onEvent: @escaping @Sendable (Event) async -> Void
  ) {
    self.plan = plan
    self.seed = seed
    self.clock = clock
    self.onEvent = onEvent
    deadline = clock.now + Self.searchTime + Self.leadIn
  }

  @Sendable private func end() async throws {
    for await failure in outcome.stream {
      if let failure { throw failure }
      return
    }
    throw CancellationError()
  }

  @Sendable private func giveUp() async throws {
    while clock.now < deadline { try await clock.sleep(until: deadline) }
    throw drill == nil ? CoachError.unreachable(problem) : .lost(afterSteps: steps)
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
    if drill == nil { try await link.write(.stop, to: .reflexSequence) }
    let packets = try await link.packets(of: [RemoteDrill.reportSource(on: link)])
    if drill == nil { try await start(on: link) } else { try await askAgain(on: link) }
    try await race {
      for await packet in packets { try await self.take(packet, on: link) }
    } against: {
      try await self.askForOverdueReports(on: link)
    }
  }

  /// If the link drops in here, nobody knows whether the drill began, so the next link starts it afresh.
  private func start(on link: any Link) async throws {
    let prepared = try await RemoteDrill(preparing: plan, seed: seed, on: link)
    await onEvent(.getReady)
    try await clock.sleep(for: Self.leadIn)
    try await prepared.start(on: link)
    (drill, progressAt) = (prepared, clock.now)
    deadline = max(deadline, clock.now + prepared.played.longestDuration + Self.reconnectTimeout)
    await onEvent(.started(prepared.plan))
  }

  private func take(_ packet: Packet, on link: any Link) async throws {
    for (number, report) in drill?.reports(in: packet) ?? [] where number >= reported {
      received[number] = report
    }
    while !isComplete, let next = received.removeValue(forKey: reported) {
      reported += 1
      if case .step = next { steps += 1 }
      (progressAt, isComplete) = (clock.now, next == .end)
      await onEvent(.report(next))
    }
    if isComplete {
      outcome.continuation.yield(nil)
    } else if let batchEnd, reported >= batchEnd {
      try await askAgain(on: link)
    }
  }

  private func askAgain(on link: any Link) async throws {
    guard RemoteDrill.playsPlans(link) else {
      return try await link.write(.resend, to: .reflexSequence)
    }
    batchEnd = reported + ReportPacket.batch
    try await link.write(UInt16(clamping: reported), to: .reflexRepeat)
  }

  /// A notification can go missing on a link that stays up, and a device can restart.
  private func askForOverdueReports(on link: any Link) async throws {
    while !isComplete, let drill {
      let before = reported
      let wait = drill.played.longestSilence(afterSteps: steps) + .seconds(2)
      try await clock.sleep(until: progressAt + wait)
      guard reported == before else { continue }
      try await askAgain(on: link)
      try await clock.sleep(for: .seconds(10))
      if reported == before { throw CoachError.abandoned(afterSteps: steps) }
    }
    await untilCancelled()
  }
}
