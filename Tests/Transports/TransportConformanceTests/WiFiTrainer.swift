import BLECore
import DirectConnectTransport
import Glibc
import WatthouseBasics
import WatthouseDBus
import WatthouseSystemCalls

/// Serves over Direct Connect on a loopback port, and plays the Avahi daemon that announces it.
struct WiFiTrainer: Peripheral {
  let bus: PrivateBus

  func serve(_ server: GATTServer, onAir: @escaping @Sendable () -> Void) async throws {
    let (listener, port) = try Self.listen()
    try await announce(server, port: port)
    onAir()
    await withDiscardingTaskGroup { group in
      while (try? await listener.untilReadable()) != nil {
        guard let client = try? Descriptor("accept", open: { accept(listener.number, nil, nil) })
        else { continue }
        group.addTask { await Self.serve(server, to: client) }
      }
    }
  }

  static func listen() throws -> (Descriptor, port: UInt16) {
    let listener = try Descriptor("socket") {
      socket(
        AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue), 0)
    }
    var address = sockaddr_in()
    (address.sin_family, address.sin_addr.s_addr) = (
      sa_family_t(AF_INET), INADDR_LOOPBACK.bigEndian
    )
    try withUnsafeMutableBytes(of: &address) { bytes in
      let start = bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self)
      var size = socklen_t(bytes.count)
      try checked("bind") { bind(listener.number, start, size) }
      try checked("listen") { Glibc.listen(listener.number, 4) }
      try checked("name") { getsockname(listener.number, start, &size) }
    }
    return (listener, address.sin_port.bigEndian)
  }

  @BusActor private func announce(_ server: GATTServer, port: UInt16) async throws {
    let (link, flags) = ([DBusValue.int32(1), .int32(0)], DBusValue.uint32(0))
    let item = link + [server.name, "_wahoo-fitness-tnp._tcp", "local"].map(DBusValue.string)
    let host: [DBusValue] = [.string("trainer.local"), .int32(0), .string("127.0.0.1")]
    let record = "ble-service-uuids=" + server.advertised.map(\.description).joined(separator: ",")
    let avahi = try await bus.serve("org.freedesktop.Avahi") { _ in [] }
    avahi.onCall = { call in
      switch call.member {
      case "ResolveService":
        return item + host + [.uint16(port), .array(of: "ay", [.bytes(Array(record.utf8))]), flags]
      case "ResolveHostName": return link + host + [flags]
      default:
        try avahi.emit(
          DBusMessage("/browser", "org.freedesktop.Avahi.ServiceBrowser", "ItemNew", item + [flags])
        )
        return [.path("/browser")]
      }
    }
  }

  private static func serve(_ server: GATTServer, to client: Descriptor) async {
    let link = MemoryLink(to: server)
    let pushed = server.attributes.characteristics.filter(\.value.isSubscribable).map(\.key)
    guard let packets = try? await link.packets(of: pushed) else { return }
    for uuid in pushed { try? await link.setNotifying(false, for: uuid) }
    try? await race {
      for await packet in packets {
        try client.write(
          DirectConnectMessage(.notification, body: packet.characteristic.bytes + packet.bytes)
            .bytes)
      }
    } against: {
      var framer = DirectConnectMessage.Framer()
      while let bytes = try await client.read() {
        for var message in try framer.messages(after: bytes) {
          let body = try? await answer(message, server, link)
          (message.result, message.body) = (body == nil ? 6 : 0, body ?? [])
          try client.write(message.bytes)
        }
      }
    }
    client.shutDown()
    await link.disconnect()
  }

  private static func answer(
    _ request: DirectConnectMessage, _ server: GATTServer, _ link: MemoryLink
  )
    async throws -> [UInt8]
  {
    guard let packet = request.packet else { return server.services.flatMap(\.uuid.bytes) }
    let uuid = packet.characteristic
    switch request.kind {
    case .read: return uuid.bytes + (try await link.read(bytesOf: uuid))
    case .write: try await link.write(bytes: packet.bytes, to: uuid)
    case .subscribe: try await link.setNotifying(packet.bytes == [1], for: uuid)
    default:
      let table = server.services.first { $0.uuid == uuid }?.characteristics ?? [:]
      return table.reduce(into: uuid.bytes) { body, entry in
        let read: UInt8 = entry.value.contains(.read) ? 1 : 0
        body +=
          entry.key.bytes + [
            read | (entry.value.isWritable ? 2 : 0) | (entry.value.isSubscribable ? 4 : 0)
          ]
      }
    }
    return uuid.bytes
  }
}
