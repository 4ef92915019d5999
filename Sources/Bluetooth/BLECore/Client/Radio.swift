import WatthouseBasics

/// Finds devices and connects to them, over one or more transports.
public final class Radio: Sendable {
  private struct State {
    var isReleased = false
    var links: [any Link] = []
  }

  /// The time that all waits go by.
  public let clock: any Timeline
  let centrals: [any Central]
  private let use = Locked(State())
  private let releases = Broadcaster<Bool>(limit: 8)

  /// A radio with one transport.
  public convenience init(_ central: any Central, clock: any Timeline = .system) {
    self.init([central], clock: clock)
  }

  /// A radio that reaches the devices of all these transports.
  public init(_ centrals: [any Central], clock: any Timeline = .system) {
    self.centrals = centrals
    self.clock = clock
  }

  /// Connects once. ``keepConnected(to:onChange:session:)`` also comes back after a drop-out.
  ///
  /// The time-out includes discovery, which takes some devices over half a minute.
  public func connect(
    to device: Advertisement, timeout: Duration = .seconds(60),
    discovering: @escaping @Sendable () async -> Void = {}
  ) async throws -> any Link {
    let index = centrals.firstIndex { $0.owns(device.id) } ?? device.centralIndex
    guard centrals.indices.contains(index) else { throw BluetoothError.notFound(device.id) }
    let released = BluetoothError.unavailable("the radio is released: call reclaim() first")
    guard !use.withLock({ $0.isReleased }) else { throw released }
    let opened = Locked<(any Link)?>(nil)
    do {
      let link = try await clock.withTimeout(timeout, for: "link to \(device.name ?? device.id)") {
        let link = try await self.centrals[index].connect(to: device, discovering: discovering)
        opened.withLock { $0 = link }
        return link
      }
      try use.withLock { state in
        guard !state.isReleased else { throw released }
        state.links = state.links.filter { !$0.inbox.isClosed } + [link]
      }
      return link
    } catch {
      // The link can come up in the same moment as the time-out or the cancellation.
      await opened.withLock { $0 }?.disconnect()
      throw error
    }
  }

  /// Closes every link and stops every scan, as an app should when it goes to the background.
  /// What was wanted stays wanted, and comes back with ``reclaim()``.
  public func release() async {
    let links = use.withLock { state in
      defer { state = State(isReleased: true) }
      return state.links
    }
    releases.send(true)
    for link in links { await link.disconnect() }
  }

  /// Undoes ``release()``: scans go on, and kept connections are made again.
  public func reclaim() {
    use.withLock { $0.isReleased = false }
    releases.send(false)
  }

  /// Waits until the radio is not released, and runs the work until it is. Returns `nil` if a
  /// release cut the work short.
  func unlessReleased<Value: Sendable>(_ work: @escaping @Sendable () async throws -> Value)
    async throws -> Value?
  {
    await wait(untilReleased: false)
    try Task.checkCancellation()
    return try await race {
      try await work()
    } against: {
      await self.wait(untilReleased: true)
      try Task.checkCancellation()
      return nil
    }
  }

  private func wait(untilReleased goal: Bool) async {
    let changes = releases.subscribe()
    if use.withLock({ $0.isReleased }) == goal { return }
    for await isReleased in changes where isReleased == goal { return }
  }
}
