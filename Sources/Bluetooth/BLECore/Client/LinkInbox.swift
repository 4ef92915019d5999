import WatthouseBasics

/// Hands a link's packets to its subscribers, and counts them, so that no transport has to.
public final class LinkInbox: Sendable {
  private struct Subscriber {
    let characteristics: [BluetoothUUID]
    let continuation: AsyncStream<Packet>.Continuation
  }

  private struct State {
    var subscribers: [Int: Subscriber] = [:]
    var nextKey = 0
    var isClosed = false
    var packetCount = 0
    /// The latest unsubscription. A new subscription waits for it, or it could be undone by it.
    var stopping: Task<Void, Never>?
  }

  private let state = Locked(State())
  private let closing = Broadcaster<Never>(limit: 1)

  private let hang = Broadcaster<Never>(limit: 1)
  private let canHang: Bool

  /// An open inbox with no subscriber.
  public init() { canHang = true }

  /// A replayed link cannot hang: it answers nothing, and only its capture says when it closes.
  init(canHang: Bool) { self.canHang = canHang }

  /// How many packets have arrived.
  var packetCount: Int { state.withLock { $0.packetCount } }

  /// Says that the device has stopped answering. A kept connection then makes a new link.
  package func reportHang() { if canHang { hang.finish() } }

  /// Returns when a hang has been reported, or the task is cancelled.
  func hung() async { for await _ in hang.subscribe() {} }

  /// Whether the link has closed.
  public var isClosed: Bool { state.withLock { $0.isClosed } }

  /// Passes on a notification or an indication.
  public func deliver(_ packet: Packet) {
    let subscribers = state.withLock { state in
      state.packetCount &+= 1
      return state.subscribers
    }
    for subscriber in subscribers.values
    where subscriber.characteristics.contains(packet.characteristic) {
      subscriber.continuation.yield(packet)
    }
  }

  /// Says that the link has closed, from either end.
  public func close() {
    let subscribers = state.withLock { state in
      state.isClosed = true
      return state.subscribers
    }
    for subscriber in subscribers.values { subscriber.continuation.finish() }
    closing.finish()
  }

  func closed() async { for await _ in closing.subscribe() {} }

  func subscribe(to characteristics: [BluetoothUUID], on link: any Link) async throws
    -> AsyncStream<Packet>
  {
    let (stream, continuation) = AsyncStream<Packet>.makeStream(
      bufferingPolicy: .bufferingNewest(1024))
    let (key, stopping) = try state.withLock { state in
      guard !state.isClosed else { throw BluetoothError.disconnected }
      state.nextKey += 1
      state.subscribers[state.nextKey] = Subscriber(
        characteristics: characteristics, continuation: continuation)
      return (state.nextKey, state.stopping)
    }
    continuation.onTermination = { _ in self.unsubscribe(key, from: link) }
    await stopping?.value
    for characteristic in characteristics { try await link.setNotifying(true, for: characteristic) }
    return stream
  }

  private func unsubscribe(_ key: Int, from link: any Link) {
    state.withLock { state in
      guard let gone = state.subscribers.removeValue(forKey: key), !state.isClosed else { return }
      let earlier = state.stopping
      state.stopping = Task(executorPreference: VirtualClock.current) {
        await earlier?.value
        for characteristic in gone.characteristics where self.isUnwanted(characteristic) {
          try? await link.setNotifying(false, for: characteristic)
        }
      }
    }
  }

  private func isUnwanted(_ characteristic: BluetoothUUID) -> Bool {
    state.withLock { state in
      !state.isClosed
        && !state.subscribers.values.contains { $0.characteristics.contains(characteristic) }
    }
  }
}
