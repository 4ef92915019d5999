import WatthouseBasics

/// A service that this program offers: an actor whose ``Served`` properties are its characteristics.
public protocol GATTService: Actor {
  /// The service's name on the wire.
  static var uuid: BluetoothUUID { get }
  /// The characteristics. Two with one UUID are one characteristic with the access of both.
  var attributes: [any Attribute] { get }
  /// Called when a client's link closes. The default does nothing.
  func clientDisconnected() async
}

extension GATTService {
  /// Does nothing.
  public func clientDisconnected() async {}

  fileprivate func attach(to outbox: Broadcaster<Packet>) -> GATTServer.Service {
    var characteristics: [BluetoothUUID: Access] = [:]
    for attribute in attributes {
      let uuid = attribute.uuid
      characteristics[uuid, default: []].formUnion(attribute.access)
      attribute.observe { [weak outbox] in outbox?.send(Packet(uuid, bytes: $0)) }
    }
    return GATTServer.Service(uuid: Self.uuid, characteristics: characteristics)
  }

  fileprivate func read(_ uuid: BluetoothUUID) throws(ATTError) -> [UInt8] {
    guard let attribute = attributes.first(where: { $0.uuid == uuid && $0.access.contains(.read) })
    else { throw .readNotPermitted }
    return attribute.bytes
  }

  fileprivate func write(_ bytes: [UInt8], to uuid: BluetoothUUID) throws(ATTError) {
    guard let attribute = attributes.first(where: { $0.uuid == uuid && $0.access.isWritable })
    else { throw .writeNotPermitted }
    guard bytes.count <= 512 else { throw .invalidLength }
    try attribute.write(bytes)
  }
}

/// A device that this program plays: a name and some services. A ``Peripheral`` puts it on the air.
public struct GATTServer: Sendable {
  /// A service's layout.
  public struct Service: Hashable, Sendable {
    /// The service's name.
    public let uuid: BluetoothUUID
    /// Its characteristics.
    public let characteristics: [BluetoothUUID: Access]
  }

  /// The name to advertise.
  public let name: String
  /// The services to advertise.
  public let advertised: [BluetoothUUID]
  /// The layout of each service.
  public let services: [Service]
  private let actors: [any GATTService]
  private let outbox = Broadcaster<Packet>(limit: 1024)

  /// Joins services into a device, which advertises all of them unless `advertising` lists others.
  public init(name: String, services: [any GATTService], advertising: [BluetoothUUID]? = nil) async
  {
    var layouts: [Service] = []
    for service in services { layouts.append(await service.attach(to: outbox)) }
    self.name = name
    self.services = layouts
    actors = services
    advertised = advertising ?? layouts.map(\.uuid)
  }

  /// The layout as a client's discovery finds it.
  public var attributes: AttributeTable {
    AttributeTable(
      services: Set(services.map(\.uuid)),
      characteristics: Dictionary(
        services.flatMap { $0.characteristics.map { ($0.key, $0.value) } }
      ) {
        $0.union($1)
      })
  }

  /// Answers a client's read.
  public func read(_ characteristic: BluetoothUUID) async throws(ATTError) -> [UInt8] {
    try await owner(of: characteristic).read(characteristic)
  }

  /// Takes a client's write. The transport first joins the parts of a long one.
  public func write(_ bytes: [UInt8], to characteristic: BluetoothUUID) async throws(ATTError) {
    try await owner(of: characteristic).write(bytes, to: characteristic)
  }

  /// Every value that is assigned from now on, for the transport to send to those who subscribed.
  public func notifications() -> AsyncStream<Packet> { outbox.subscribe() }

  /// Tells the services that a client's link has closed.
  public func clientDisconnected() async {
    for service in actors { await service.clientDisconnected() }
  }

  private func owner(of characteristic: BluetoothUUID) throws(ATTError) -> any GATTService {
    guard let index = services.firstIndex(where: { $0.characteristics[characteristic] != nil })
    else { throw .requestNotSupported }
    return actors[index]
  }
}

extension GATTServer {
  /// Whose write or departure a service is handling, if the transport tells its clients apart.
  @TaskLocal package static var client: String?

  package func write(_ bytes: [UInt8], to characteristic: BluetoothUUID, from client: String)
    async throws
  {
    try await Self.$client.withValue(client) { try await write(bytes, to: characteristic) }
  }

  package func clientDisconnected(_ client: String) async {
    await Self.$client.withValue(client) { await clientDisconnected() }
  }
}

/// One way to offer services to other devices.
public protocol Peripheral: Sendable {
  /// Advertises the server and answers its clients until the task is cancelled, and then returns.
  /// `onAir` is called once it can be found. Throws if the radio cannot do this.
  func serve(_ server: GATTServer, onAir: @escaping @Sendable () -> Void) async throws
}

extension Peripheral {
  /// Advertises these services under a name and answers clients, until the task is cancelled.
  public func serve(_ services: any GATTService..., as name: String) async throws {
    try await serve(await GATTServer(name: name, services: services)) {}
  }
}
