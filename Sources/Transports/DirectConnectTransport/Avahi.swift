import BLECore
import WatthouseDBus

/// Multicast DNS, through the Avahi daemon. Closing the connection frees whatever it has made there.
@BusActor
struct Avahi {
  private static let name = "org.freedesktop.Avahi"
  private static let unspecified = DBusValue.int32(-1)
  private static let ipv4 = DBusValue.int32(0)
  private static let noFlags = DBusValue.uint32(0)

  private let bus: DBusConnection

  /// Runs the work with the daemon on the bus at this address, or else on the system bus.
  static func open<Value: Sendable>(
    bus address: String?, _ work: @BusActor (Avahi) async throws -> Value
  ) async throws -> Value {
    do {
      let bus = try DBusConnection(address: address)
      defer { bus.close() }
      try await bus.follow(name)
      return try await work(Avahi(bus: bus))
    } catch is DBusError {
      throw absent
    }
  }

  private static let absent = BluetoothError.unavailable(
    "finding Wi-Fi trainers needs Avahi: install the package avahi-daemon, or name the trainer as"
      + " tcp:HOST:PORT")

  /// Reports each service of this type that is or comes on the network, as the answer to
  /// `ResolveService`, until the task is cancelled.
  func browse(_ type: String, found: @escaping @Sendable ([DBusValue]) -> Void) async throws {
    let (items, continuation) = AsyncStream<[DBusValue]>.makeStream(
      bufferingPolicy: .bufferingNewest(64))
    bus.onLoss = { continuation.finish() }
    bus.onSignal = {
      if $0.member == "ItemNew" { continuation.yield(Array($0.arguments.prefix(5))) }
    }
    let query = [
      Self.unspecified, Self.unspecified, .string(type), .string(""), Self.noFlags,
    ]
    try await bus.subscribe(to: Self.name, where: "member='ItemNew'")
    try await call("ServiceBrowserNew", query)
    // A trainer that was switched off stays in Avahi's cache, and resolving it takes seconds to fail.
    await withDiscardingTaskGroup { group in
      for await item in items {
        group.addTask {
          let answer = try? await call("ResolveService", item + [Self.ipv4, Self.noFlags])
          if let answer { found(answer) }
        }
      }
    }
    try Task.checkCancellation()
    throw Self.absent
  }

  /// The address of a `.local` host, which the C library can find only where nss-mdns is installed.
  func address(of host: String) async throws -> String? {
    let query = [Self.unspecified, Self.unspecified, .string(host), Self.ipv4, Self.noFlags]
    return try await call("ResolveHostName", query).dropFirst(4).first?.text
  }

  @discardableResult
  private func call(_ method: String, _ arguments: [DBusValue]) async throws -> [DBusValue] {
    try await bus.call(Self.name, DBusMessage("/", "\(Self.name).Server", method, arguments))
  }
}

extension Advertisement {
  /// Reads the answer to `ResolveService`. The id holds the host's name, which outlasts its address.
  init?(resolved answer: [DBusValue], scheme: String = "tcp") {
    guard answer.count >= 10, let host = answer[5].text, let port = answer[8].integer else {
      return nil
    }
    let records = answer[9].elements.map {
      String(decoding: $0.data ?? [], as: UTF8.self).lowercased()
    }
    let list = records.first {
      $0.hasPrefix("ble-service-uuids=") || $0.hasPrefix("ble-services-uuids=")
    }
    let services = (list ?? "").split { "=, ".contains($0) }.compactMap {
      BluetoothUUID(parsing: $0)
    }
    // Whatever its record says, a trainer that offers Direct Connect is a fitness machine.
    self.init(
      id: "\(scheme):\(host):\(port)", name: answer[2].text,
      services: Set(services.isEmpty ? [0x1826] : services))
  }
}
