import WatthouseBasics

/// Where a kept connection stands.
public enum ConnectionState: String, Hashable, Sendable {
  /// The device is not wanted, or the radio is released.
  case idle
  /// Looking for a device that has not been connected yet.
  case scanning
  /// The device was heard, and a link is being made.
  case connecting
  /// The link is up, and the device's characteristics are being listed.
  case discovering
  /// The link can be used.
  case ready
  /// The link has dropped, and the device is being looked for again.
  case lost
}

/// A kept connection's state, with what is known of the device.
public struct ConnectionStatus: Hashable, Sendable {
  /// Where the connection stands.
  public var state: ConnectionState = .idle
  /// The device, once it has been heard.
  public var device: Advertisement?
  /// What is in the way, with its cure.
  public var problem: String?

  /// An idle connection.
  public init() {}
}

extension Radio {
  /// Keeps a device connected until the task is cancelled, and then closes the link.
  ///
  /// `session` runs on each new link: it subscribes, and reads for as long as it likes. It is
  /// cancelled when the link drops. If it throws, the link is closed and made again. Once a device
  /// has been connected, only that one is looked for, so a neighbour's never takes its place. One
  /// that changes its address, as a phone does, is known by its name and its services.
  ///
  /// A link that stays open but has stopped answering is closed and made again.
  public func keepConnected(
    to filter: ScanFilter,
    onChange: @escaping @Sendable (ConnectionStatus) async -> Void = { _ in },
    session: @escaping @Sendable (any Link) async throws -> Void
  ) async {
    await Connection(radio: self, filter: filter, onChange: onChange, session: session).run()
  }
}

/// The state machine that serves every kind of device on every transport.
private actor Connection {
  private let radio: Radio
  private var filter: ScanFilter
  private let onChange: @Sendable (ConnectionStatus) async -> Void
  private let session: @Sendable (any Link) async throws -> Void
  private var status = ConnectionStatus()
  private let wantedServices: Set<BluetoothUUID>
  private var wasConnected = false
  /// Attempts since the last link that lasted. Each doubles the wait, up to two seconds.
  private var failures = 0

  init(
    radio: Radio, filter: ScanFilter,
    onChange: @escaping @Sendable (ConnectionStatus) async -> Void,
    session: @escaping @Sendable (any Link) async throws -> Void
  ) {
    self.radio = radio
    self.filter = filter
    wantedServices = filter.services
    self.onChange = onChange
    self.session = session
  }

  private var searching: ConnectionState { wasConnected ? .lost : .scanning }

  func run() async {
    while !Task.isCancelled {
      do {
        let wasReleased = try await radio.unlessReleased { try await self.attempt() } == nil
        await enter(wasReleased || Task.isCancelled ? .idle : searching, problem: nil)
      } catch {
        if Task.isCancelled { break }
        await enter(searching, problem: "\(error)")
      }
      try? await radio.clock.sleep(for: .milliseconds(125 << min(failures, 4)))
      failures += 1
    }
    await enter(.idle, problem: nil)
  }

  private func attempt() async throws {
    await enter(searching, problem: status.problem)
    let device = try await search()
    status.device = device
    await enter(.connecting, problem: status.problem)
    let link = WatchedLink(
      try await radio.connect(to: device) { await self.enter(.discovering, problem: nil) },
      clock: radio.clock)
    wasConnected = true
    filter = ScanFilter(device: device.id)
    if device.hasPrivateAddress {
      let services =
        wantedServices.isEmpty ? device.services : wantedServices.intersection(device.services)
      filter.follow(name: device.name, services: services)
    }
    await enter(.ready, problem: nil)

    let began = radio.clock.now
    var failure: (any Error)?
    do {
      try await race { [session] in
        try await session(link)
        await link.closed()
      } against: {
        try await link.watch()
      }
    } catch {
      if !link.inbox.isClosed { failure = error }
    }
    await radio.clock.spawn { await link.disconnect() }.value
    if radio.clock.now - began > .seconds(5) { failures = 0 }
    if let failure { throw failure }
  }

  private func search() async throws -> Advertisement {
    let (heard, continuation) = AsyncStream<Advertisement>.makeStream(
      bufferingPolicy: .bufferingOldest(1))
    let first: Advertisement? = try await race { [filter] in
      try await self.radio.listen(filter) { problem in
        await self.enter(self.searching, problem: problem)
      } found: {
        continuation.yield($0)
      }
      return nil
    } against: {
      await heard.first { _ in true }
    }
    guard let first else { throw CancellationError() }
    return try await radio.strongest(filter, startingWith: first)
  }

  private func enter(_ state: ConnectionState, problem: String?) async {
    guard (state, problem) != (status.state, status.problem) else { return }
    (status.state, status.problem) = (state, problem)
    await onChange(status)
  }
}
