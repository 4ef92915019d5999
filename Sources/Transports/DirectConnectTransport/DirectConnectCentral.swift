import BLECore
import WatthouseBasics

/// Reaches trainers over Wi-Fi or Ethernet, by Wahoo's Direct Connect. Their ids are `tcp:HOST:PORT`.
///
/// The services and values are those of Bluetooth. The protocol has no authentication.
public struct DirectConnectCentral: Central {
  /// The address of the bus that Avahi is on, or `nil` for the system bus.
  private let bus: String?

  /// Opens nothing until it is used.
  public init() { bus = nil }

  init(bus: String) { self.bus = bus }

  /// Claims every id that begins with `tcp:`.
  public func owns(_ device: String) -> Bool { device.lowercased().hasPrefix("tcp:") }

  /// Reports a trainer that is named by its id at once. Others are found through Avahi.
  public func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void)
    async throws
  {
    if let id = filter.device, owns(id) {
      _ = try Endpoint(id)
      found(Advertisement(id: id))
      return await untilCancelled()
    }
    try await Avahi.open(bus: bus) { avahi in
      try await avahi.browse("_wahoo-fitness-tnp._tcp") { answer in
        if let trainer = Advertisement(resolved: answer), filter.matches(trainer) { found(trainer) }
      }
    }
  }

  /// Opens a TCP connection. Most trainers take only one at a time.
  public func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    let channel = DirectConnectChannel(try await Endpoint.connect(to: device, bus: bus))
    do {
      await discovering()
      return try await DirectConnectLink(over: channel)
    } catch {
      channel.close()
      guard error as? BluetoothError == .disconnected else { throw error }
      throw BluetoothError.connectionFailed(device: device.name ?? device.id, reason: "it hung up")
    }
  }

  /// Throws if trainers cannot be found, but only named.
  package func examine() async throws { try await Avahi.open(bus: bus) { _ in } }
}
