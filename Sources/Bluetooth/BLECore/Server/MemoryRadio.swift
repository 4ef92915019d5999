import WatthouseBasics

/// An in-memory radio: what is served on it can be scanned for and connected to. Devices
/// can leave its range and come back.
public final class MemoryRadio: Central, Peripheral {
  private struct Device {
    let server: GATTServer
    let advertisement: Advertisement
    var isInRange = true
    var links: [MemoryLink] = []
  }

  private let prefix: String
  private let devices = Locked<[String: Device]>([:])
  private let arrivals = Broadcaster<Advertisement>(limit: 256)

  /// The ids of its devices begin with `scheme` and a colon.
  public init(scheme: String = "memory") { prefix = scheme + ":" }

  public func owns(_ device: String) -> Bool { device.lowercased().hasPrefix(prefix) }

  /// Puts a device on the air under an id, until it is removed. One that had the id loses its links.
  public func add(_ server: GATTServer, id: String, rssi: Int = -50) {
    add(
      server,
      as: Advertisement(id: id, name: server.name, services: Set(server.advertised), rssi: rssi))
  }

  package func add(_ server: GATTServer, as advertisement: Advertisement) {
    let id = advertisement.id
    let device = Device(server: server, advertisement: advertisement)
    for link in devices.withLock({ $0.updateValue(device, forKey: id) })?.links ?? [] {
      link.inbox.close()
    }
    arrivals.send(advertisement)
  }

  /// Takes a device off the air and closes its links.
  public func remove(_ id: String) async {
    for link in devices.withLock({ $0.removeValue(forKey: id) })?.links ?? [] {
      await link.disconnect()
    }
  }

  /// Moves a device out of range, which closes its links, or back into it.
  public func setInRange(_ isInRange: Bool, device id: String) async {
    let device = devices.withLock { devices in
      devices[id]?.isInRange = isInRange
      return devices[id]
    }
    guard let device else { return }
    if isInRange {
      arrivals.send(device.advertisement)
    } else {
      for link in device.links { await link.disconnect() }
    }
  }

  /// The open links to a device.
  public func links(to id: String) -> [MemoryLink] {
    (devices.withLock { $0[id]?.links } ?? []).filter { !$0.inbox.isClosed }
  }

  /// Whether anyone is scanning.
  public var isScanning: Bool { arrivals.hasSubscribers }

  /// Serves under the id that is the scheme, a colon and the server's name.
  public func serve(_ server: GATTServer, onAir: @escaping @Sendable () -> Void) async {
    add(server, id: prefix + server.name)
    onAir()
    await untilCancelled()
    await remove(prefix + server.name)
  }

  public func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) async {
    let later = arrivals.subscribe()
    let present = devices.withLock { $0.values.filter(\.isInRange).map(\.advertisement) }
    for device in present.sorted(by: { $0.id < $1.id }) where filter.matches(device) {
      found(device)
    }
    for await device in later where filter.matches(device) { found(device) }
  }

  public func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    await discovering()
    return try devices.withLock { devices in
      guard let found = devices[device.id], found.isInRange else {
        throw BluetoothError.connectionFailed(device: device.id, reason: "it is out of range")
      }
      let link = MemoryLink(to: found.server)
      devices[device.id]?.links = found.links.filter { !$0.inbox.isClosed } + [link]
      return link
    }
  }
}
