import BLECore
import WatthouseBasics
import WatthouseSystemCalls

/// Reaches handlebar controllers that speak OpenBikeControl over TCP. Their ids are `obc:HOST:PORT`.
package struct OpenBikeControlCentral: Central {
  fileprivate static let service: BluetoothUUID = "d273f680-d548-419d-b9d1-fa0472345229"

  /// The address of the bus that Avahi is on, or `nil` for the system bus.
  private let bus: String?

  package init(bus: String? = nil) { self.bus = bus }

  package func owns(_ device: String) -> Bool { device.lowercased().hasPrefix("obc:") }

  package func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void)
    async throws
  {
    if let id = filter.device, owns(id) {
      _ = try Endpoint(id)
      found(Advertisement(id: id, services: [Self.service]))
      return await untilCancelled()
    }
    try await Avahi.open(bus: bus) { avahi in
      try await avahi.browse("_openbikecontrol._tcp") { answer in
        guard var device = Advertisement(resolved: answer, scheme: "obc") else { return }
        device.services = [Self.service]
        if filter.matches(device) { found(device) }
      }
    }
  }

  package func connect(
    to device: Advertisement, discovering: @escaping @Sendable () async -> Void
  ) async throws -> any Link {
    let link = OpenBikeControlLink(try await Endpoint.connect(to: device, bus: bus))
    await discovering()
    return link
  }
}

/// Shows the connection as the Bluetooth service, whose characteristics carry the same messages.
private final class OpenBikeControlLink: Link {
  private static let buttons: BluetoothUUID = "d273f681-d548-419d-b9d1-fa0472345229"

  let attributes = AttributeTable(
    services: [OpenBikeControlCentral.service],
    characteristics: [buttons: .notify, "d273f683-d548-419d-b9d1-fa0472345229": .write])
  let inbox = LinkInbox()
  private let socket: Descriptor
  private let isReading = Locked(false)

  init(_ socket: Descriptor) { self.socket = socket }

  func read(bytesOf characteristic: BluetoothUUID) throws -> [UInt8] {
    try checkRead(of: characteristic)
    return []
  }

  func write(bytes: [UInt8], to characteristic: BluetoothUUID) throws {
    try checkWrite(bytes, to: characteristic)
    guard (try? socket.write(bytes)) == nil else { return }
    disconnect()
    throw BluetoothError.disconnected
  }

  /// Reading starts with the first subscription, so that what the controller sent at once is kept.
  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) throws {
    try checkSubscription(to: characteristic)
    guard isOn, !isReading.withLock({ exchange(&$0, with: true) }) else { return }
    Task {
      var framer = OpenBikeControlFramer()
      while let bytes = try? await socket.read() {
        for message in framer.messages(after: bytes) {
          inbox.deliver(Packet(Self.buttons, bytes: message))
        }
      }
      disconnect()
    }
  }

  func disconnect() {
    inbox.close()
    socket.shutDown()
  }
}
