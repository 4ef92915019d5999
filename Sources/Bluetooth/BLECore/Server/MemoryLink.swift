import WatthouseBasics

/// A link to a server in the same process. Values cross it as bytes, as they would a radio.
public final class MemoryLink: Link {
  public let attributes: AttributeTable
  public let inbox = LinkInbox()
  private let server: GATTServer
  private let subscribed = Locked<Set<BluetoothUUID>>([])
  private let isHung = Locked(false)
  private let forwarding: Task<Void, Never>
  private var client: String { ObjectIdentifier(self).debugDescription }

  /// Connects to a single service.
  public convenience init(to service: any GATTService) async {
    self.init(to: await GATTServer(name: "", services: [service]))
  }

  /// Connects to a whole device.
  public init(to server: GATTServer) {
    self.server = server
    attributes = server.attributes
    let packets = server.notifications()
    forwarding = Task(executorPreference: VirtualClock.current) { [inbox, subscribed] in
      for await packet in packets where subscribed.withLock({ $0.contains(packet.characteristic) })
      {
        inbox.deliver(packet)
      }
    }
  }

  deinit { forwarding.cancel() }

  /// Whether the client has turned this characteristic's notifications on.
  public func isNotifying(_ characteristic: BluetoothUUID) -> Bool {
    subscribed.withLock { $0.contains(characteristic) }
  }

  public func read(bytesOf characteristic: BluetoothUUID) async throws -> [UInt8] {
    try await require(characteristic)
    do { return try await server.read(characteristic) } catch {
      throw BluetoothError.refused(error)
    }
  }

  public func write(bytes: [UInt8], to characteristic: BluetoothUUID) async throws {
    try await require(characteristic)
    do {
      try await server.write(bytes, to: characteristic, from: client)
    } catch let refusal as ATTError {
      throw BluetoothError.refused(refusal)
    }
  }

  public func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) async throws {
    try await require(characteristic)
    guard attributes.characteristics[characteristic]?.isSubscribable == true else {
      throw BluetoothError.refused(.requestNotSupported)
    }
    subscribed.withLock {
      if isOn { $0.insert(characteristic) } else { $0.remove(characteristic) }
    }
  }

  public func disconnect() async {
    guard !inbox.isClosed else { return }
    inbox.close()
    forwarding.cancel()
    subscribed.withLock { $0 = [] }
    await server.clientDisconnected(client)
  }

  /// From now on the link sends and answers nothing, though it stays open.
  package func hang() {
    isHung.withLock { $0 = true }
    forwarding.cancel()
  }

  private func require(_ characteristic: BluetoothUUID) async throws(BluetoothError) {
    if isHung.withLock({ $0 }) {
      await closed()
      throw .disconnected
    }
    guard !inbox.isClosed else { throw .disconnected }
    guard attributes.contains(characteristic) else { throw .missing(characteristic) }
  }
}
