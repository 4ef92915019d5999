import WatthouseBasics

/// A link whose transport has a harmless request of its own, which shows that the far end answers.
package protocol PingableLink: Link {
  func ping() async throws
}

/// A link that notices when it is still open but has stopped answering.
///
/// Silence alone proves nothing, since a sensor at rest may send nothing. So a silent device is asked
/// a question, and given up only if it does not answer that.
final class WatchedLink: Link {
  private enum Request { case read, write, subscription }

  private struct State {
    var answerCount = 0
    var unanswered = UnansweredRequests<Request>()
    /// The first characteristic that was read, and so one that is safe to read again.
    var readable: BluetoothUUID?
  }

  private static let silenceLimit = Duration.seconds(3)
  private static let answerLimit = Duration.seconds(6)

  private let link: any Link
  private let clock: any Timeline
  private let state = Locked(State())

  init(_ link: any Link, clock: any Timeline) {
    self.link = link
    self.clock = clock
  }

  var attributes: AttributeTable { link.attributes }
  var inbox: LinkInbox { link.inbox }

  func read(bytesOf characteristic: BluetoothUUID) async throws -> [UInt8] {
    let bytes = try await counting(.read) { try await link.read(bytesOf: characteristic) }
    state.withLock { $0.readable = $0.readable ?? characteristic }
    return bytes
  }

  func write(bytes: [UInt8], to characteristic: BluetoothUUID) async throws {
    try await counting(.write) { try await link.write(bytes: bytes, to: characteristic) }
  }

  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) async throws {
    try await counting(.subscription) { try await link.setNotifying(isOn, for: characteristic) }
  }

  func disconnect() async { await link.disconnect() }

  /// Returns when the link closes, and throws when it has stopped answering.
  func watch() async throws {
    try await withThrowingTaskGroup(of: Void.self) { group in
      group.addTask { await self.closed() }
      group.addTask { try await self.pingWhileSilent() }
      group.addTask {
        await self.inbox.hung()
        try Task.checkCancellation()
        throw BluetoothError.timedOut("answer from the device")
      }
      defer { group.cancelAll() }
      try await group.next()
    }
  }

  private var signsOfLife: Int { inbox.packetCount &+ state.withLock { $0.answerCount } }

  private func pingWhileSilent() async throws {
    while true {
      let before = signsOfLife
      try await clock.sleep(for: Self.silenceLimit)
      guard signsOfLife == before else { continue }
      do {
        try await clock.withTimeout(Self.answerLimit) { try await self.ping() }
      } catch BluetoothError.timedOut {
        if signsOfLife == before { inbox.reportHang() }
      } catch {
        // A refusal is an answer too.
      }
    }
  }

  private func ping() async throws {
    if let link = link as? any PingableLink {
      try await link.ping()
    } else if let characteristic = state.withLock({ $0.readable }) {
      _ = try await link.read(bytesOf: characteristic)
    }
  }

  private func counting<Value>(_ request: Request, _ work: () async throws -> Value) async throws
    -> Value
  {
    do {
      let value = try await work()
      state.withLock { state in
        state.answerCount &+= 1
        state.unanswered.answered(request)
      }
      return value
    } catch BluetoothError.timedOut(let what) {
      if state.withLock({ $0.unanswered.missed(request) }) { inbox.reportHang() }
      throw BluetoothError.timedOut(what)
    }
  }
}
