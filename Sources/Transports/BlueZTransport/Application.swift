import BLECore
import WatthouseBasics
import WatthouseDBus

/// A server while it is registered with BlueZ: answers BlueZ's calls and passes on notifications.
@BusActor
final class Application {
  private let server: GATTServer
  private let session: AdapterSession
  private let objects: ApplicationObjects
  private let requests = SerialQueue()
  /// The paths of the characteristics that have a subscriber.
  private var notifying: Set<String> = []
  /// The devices that have read or written. BlueZ does not name those that only subscribe.
  private var clients: Set<String> = []
  /// The value that each client is reading, by the two paths, so that a long one is never torn.
  private var reads: [String: [String: [UInt8]]] = [:]
  private var writesUnderWay = 0
  /// A control point's answer must follow the response to its write, so it waits here.
  private var waiting: [Packet] = []

  init(_ server: GATTServer, on session: AdapterSession) {
    self.server = server
    self.session = session
    objects = ApplicationObjects(server)
  }

  /// Serves until the session fails or the task is cancelled, and throws either way.
  func run(onAir: () -> Void) async throws {
    if let problem = session.advertisingProblem { throw problem }
    session.bus.onCall = { try await self.answer($0) }
    session.onChange = { if $0.endsLink { self.forget($0.path) } }
    let packets = server.notifications()
    let forwarding = Task {
      for await packet in packets {
        waiting.append(packet)
        flush()
      }
    }
    defer { forwarding.cancel() }
    do {
      try await register(BlueZ.gattManager, "RegisterApplication", ApplicationObjects.root)
      try await register(
        BlueZ.advertisingManager, "RegisterAdvertisement", ApplicationObjects.advertisement)
      // The kernel resumes an advertisement when the power returns, even one that was withdrawn
      // meanwhile. So the services stay registered, or a quick client would find none.
      session.outlastsPower = true
      onAir()
      try await session.wait()
    } catch {
      await withdraw()
      throw error
    }
  }

  private func register(_ manager: String, _ method: String, _ path: String) async throws {
    do {
      try await session.call(session.path, manager, method, .path(path), .properties([:]))
    } catch BluetoothError.failed(let reason) {
      throw BluetoothError.unavailable(
        "\(session.name) cannot advertise (\(reason)): stop other programs that advertise, or use another adapter"
      )
    }
  }

  /// Takes the server off the air, and lets its clients go rather than leave them a dead link.
  private func withdraw() async {
    let advertisement = [DBusValue.path(ApplicationObjects.advertisement)]
    await session.bus.cleanUp(
      BlueZ.name,
      DBusMessage(session.path, BlueZ.advertisingManager, "UnregisterAdvertisement", advertisement))
    for client in clients {
      await session.bus.cleanUp(BlueZ.name, DBusMessage(client, BlueZ.device, "Disconnect"))
      await forget(client)?.value
    }
  }

  @discardableResult
  private func forget(_ client: String) -> Task<Void, Never>? {
    guard clients.remove(client) != nil else { return nil }
    reads[client] = nil
    return Task { [server] in
      _ = try? await requests.run { await server.clientDisconnected(client) }
    }
  }

  private func answer(_ call: DBusMessage) async throws -> [DBusValue] {
    do {
      switch (call.member, objects.characteristics[call.path]) {
      case ("GetManagedObjects", _): return [objects.managed(under: call.path)]
      case ("GetAll", _): return [objects.properties(at: call.path)]
      case ("ReadValue", let uuid?): return [.bytes(try await read(uuid, call))]
      case ("WriteValue", let uuid?): try await write(uuid, call)
      case ("StartNotify", _?): notifying.insert(call.path)
      case ("StopNotify", _?): notifying.remove(call.path)
      case ("Confirm", _), ("Release", _): break
      default: throw DBusError.standard("UnknownMethod", "\(call.member) is not served")
      }
      return []
    } catch let refusal as ATTError {
      throw DBusError(refusal)
    }
  }

  private func read(_ uuid: BluetoothUUID, _ call: DBusMessage) async throws -> [UInt8] {
    let (client, offset) = request(call[0])
    if offset == 0 || reads[client]?[call.path] == nil {
      let value = try await requests.run { [server] in try await server.read(uuid) }
      reads[client, default: [:]][call.path] = value
    }
    let value = reads[client]?[call.path] ?? []
    guard (0...value.count).contains(offset) else { throw ATTError.invalidOffset }
    return Array(value[offset...])
  }

  /// BlueZ joins the parts of a long write, so a whole value never has an offset.
  private func write(_ uuid: BluetoothUUID, _ call: DBusMessage) async throws {
    let (client, offset) = request(call[1])
    guard offset == 0 else { throw ATTError.invalidOffset }
    let bytes = call[0]?.data ?? []
    writesUnderWay += 1
    defer {
      Task {
        writesUnderWay -= 1
        flush()
      }
    }
    try await requests.run { [server] in try await server.write(bytes, to: uuid, from: client) }
  }

  private func request(_ options: DBusValue?) -> (client: String, offset: Int) {
    let options = options?.dictionary ?? [:]
    let client = options["device"]?.text
    if let client { clients.insert(client) }
    return (client ?? "", options["offset"]?.integer ?? 0)
  }

  private func flush() {
    guard writesUnderWay == 0 || waiting.count > 1024 else { return }
    for packet in exchange(&waiting, with: []) {
      let change: [DBusValue] = [
        .string(BlueZ.characteristic), .properties(["Value": .bytes(packet.bytes)]), .strings([]),
      ]
      for path in notifying where objects.characteristics[path] == packet.characteristic {
        try? session.bus.emit(
          DBusMessage(path, StandardInterface.properties, "PropertiesChanged", change))
      }
    }
  }
}
