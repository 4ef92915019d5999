import BLECore
import WatthouseDBus

/// One link's life on the bus: connecting, requests, values and its end.
@BusActor
final class RemoteDevice {
  private let session: AdapterSession
  private let choice: AdapterSession.Choice
  private let path: String
  private let label: String
  private let inbox = LinkInbox()
  private var paths: [BluetoothUUID: String] = [:]
  /// The characteristics that are subscribed to, by path.
  private var subscriptions: [String: (uuid: BluetoothUUID, echoes: EchoFilter)] = [:]
  private var isDiscovering = false
  private var closing: Task<Void, Never>?

  /// Finds the device's object, with a scan if BlueZ has forgotten it.
  init(_ device: Advertisement, choice: AdapterSession.Choice) async throws {
    let session = try await AdapterSession(choice)
    do {
      if session.device(at: device.id) == nil {
        try await SystemClock().withTimeout(.seconds(20), for: "sign of \(device.id)") {
          @BusActor in
          try await session.discover { session.device(at: device.id) != nil }
        }
      }
      guard let path = session.device(at: device.id) else {
        throw BluetoothError.notFound(device.id)
      }
      self.path = path
    } catch {
      session.close()
      throw error
    }
    (self.session, self.choice) = (session, choice)
    label = device.name ?? device.id
    session.onChange = { self.notice($0) }
    session.onFailure = { self.end() }
  }

  func connect(discovering: @Sendable () async -> Void) async throws -> BlueZLink {
    do {
      try await session.watchValues(of: path)
      if !isLinked {
        // The reply is the proof of a link: a busy bluetoothd can fail to signal `Connected`.
        try await session.call(path, BlueZ.device, "Connect", timeout: .seconds(45))
      }
      isDiscovering = true
      await discovering()
      try await awaitServices(within: .seconds(60))
    } catch BluetoothError.disconnected {
      throw BluetoothError.connectionFailed(device: label, reason: "the link dropped at once")
    } catch BluetoothError.failed(let reason) {
      throw BluetoothError.connectionFailed(device: label, reason: reason)
    }
    isDiscovering = false
    return BlueZLink(attributes: readAttributes(), inbox: inbox, device: self)
  }

  /// Also ends an attempt that failed. BlueZ would pursue a `Connect` that is under way for 40 s.
  func disconnect() async { await close().value }

  /// Whether BlueZ has an LE link already, in which case `Connect` would try Bluetooth Classic.
  /// A Classic link shows in a finished discovery with no GATT services.
  private var isLinked: Bool {
    guard let device = session.objects[path]?[BlueZ.device], device.isSet("Connected") else {
      return false
    }
    return !device.isSet("ServicesResolved")
      || !session.children(of: path, with: BlueZ.service).isEmpty
  }

  func read(_ uuid: BluetoothUUID) async throws -> [UInt8] {
    let path = try path(of: uuid)
    var value: [UInt8]?
    subscriptions[path]?.echoes.beginRead()
    defer { deliver(subscriptions[path]?.echoes.endRead(value) ?? [], from: uuid) }
    value = try await session.call(path, BlueZ.characteristic, "ReadValue", .properties([:])).first?
      .data
    return value ?? []
  }

  func write(_ bytes: [UInt8], to uuid: BluetoothUUID, withResponse: Bool) async throws {
    let options = DBusValue.properties(["type": .string(withResponse ? "request" : "command")])
    try await session.call(
      path(of: uuid), BlueZ.characteristic, "WriteValue", .bytes(bytes), options)
  }

  func setNotifying(_ isOn: Bool, for uuid: BluetoothUUID) async throws {
    let path = try path(of: uuid)
    guard isOn != (subscriptions[path] != nil) else { return }
    subscriptions[path] = isOn ? (uuid, EchoFilter()) : nil
    do {
      try await session.call(path, BlueZ.characteristic, isOn ? "StartNotify" : "StopNotify")
    } catch {
      subscriptions[path] = nil
      throw error
    }
  }

  private func path(of uuid: BluetoothUUID) throws(BluetoothError) -> String {
    guard !inbox.isClosed else { throw .disconnected }
    guard let path = paths[uuid] else { throw .missing(uuid) }
    return path
  }

  private func awaitServices(within limit: Duration) async throws {
    try await SystemClock().withTimeout(limit, for: "list of services") {
      @BusActor [session, path] in
      try await session.wait {
        session.objects[path]?[BlueZ.device]?.isSet("ServicesResolved") == true
      }
      try await session.refresh()
      try await session.wait { !session.children(of: path, with: BlueZ.service).isEmpty }
    }
  }

  /// Of two characteristics with one UUID, the first counts.
  private func readAttributes() -> AttributeTable {
    let services = session.children(of: path, with: BlueZ.service).compactMap(\.properties.uuid)
    var table = AttributeTable(services: Set(services))
    for (path, properties) in session.children(of: path, with: BlueZ.characteristic) {
      guard let uuid = properties.uuid, paths[uuid] == nil else { continue }
      paths[uuid] = path
      table.characteristics[uuid] = Access(
        (properties["Flags"]?.texts ?? []).compactMap { BlueZ.flags[$0] })
    }
    return table
  }

  private func notice(_ change: AdapterSession.Change) {
    if change.path == path, change.endsLink {
      end()
    } else if change.path == path, paths.isEmpty, change.properties?.isSet("Connected") == true {
      isDiscovering = true
    } else if change.properties == nil, paths.values.contains(change.path) {
      // The device has changed its services. A new link will list them anew.
      close(forgetting: true)
    } else if let value = change.properties?["Value"]?.data,
      let uuid = subscriptions[change.path]?.uuid
    {
      deliver(
        subscriptions[change.path]?.echoes.receive(value, at: SystemClock().now) ?? [], from: uuid)
    }
  }

  private func deliver(_ values: [[UInt8]], from uuid: BluetoothUUID) {
    for value in values { inbox.deliver(Packet(uuid, bytes: value)) }
  }

  @discardableResult
  private func close(forgetting: Bool = false) -> Task<Void, Never> {
    inbox.close()
    let task =
      closing
      ?? Task {
        // A `Disconnect` in the midst of discovery can freeze BlueZ 5.66 for 30 s.
        if isDiscovering, (try? await awaitServices(within: .seconds(5))) != nil {
          isDiscovering = false
        }
        await session.bus.cleanUp(BlueZ.name, DBusMessage(path, BlueZ.device, "Disconnect"))
        end()
        if forgetting || isDiscovering { await forget() }
      }
    closing = task
    return task
  }

  /// After a link, BlueZ lists the services that it found in place of those that are advertised,
  /// even if it found only some. No scan for a service would see such a device again.
  /// Forgetting also erases BlueZ's cache, which makes the next discovery slow.
  private func forget() async {
    try? await AdapterSession.open(choice) { [path] session in
      guard let device = session.objects[path]?[BlueZ.device],
        !["Paired", "Trusted", "Connected"].contains(where: device.isSet)
      else { return }
      try await session.call(session.path, BlueZ.adapter, "RemoveDevice", .path(path))
    }
  }

  private func end() {
    inbox.close()
    session.close()
  }
}
