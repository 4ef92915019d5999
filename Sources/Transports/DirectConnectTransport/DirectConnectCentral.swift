import BLECore
import WatthouseBasics
import WatthouseSystemCalls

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
      try await avahi.browse { if filter.matches($0) { found($0) } }
    }
  }

  /// Opens a TCP connection. Most trainers take only one at a time.
  public func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    let channel = DirectConnectChannel(try await socket(to: device))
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

  private func socket(to device: Advertisement) async throws -> Descriptor {
    let endpoint = try Endpoint(device.id)
    var address: String?
    if endpoint.host.lowercased().hasSuffix(".local") {
      address = try? await Avahi.open(bus: bus) { try await $0.address(of: endpoint.host) }
    }
    do {
      return try await TCP.connect(host: address ?? endpoint.host, port: endpoint.port)
    } catch {
      try Task.checkCancellation()
      throw BluetoothError.failed(
        "cannot reach \(device.name ?? device.id) (\(error)): check that it is on, and on this network"
      )
    }
  }
}

/// The host and the port in an id. An IPv6 address may stand in brackets.
package struct Endpoint: Hashable {
  let host: String
  let port: UInt16

  package init(_ id: String) throws(BluetoothError) {
    let rest = id.dropFirst("tcp:".count)
    let colon = rest.lastIndex(of: ":") ?? rest.startIndex
    host = rest[..<colon].filter { $0 != "[" && $0 != "]" }
    guard !host.isEmpty, let port = UInt16(rest[colon...].dropFirst()), port != 0 else {
      throw .failed("\"\(id)\" is not tcp:HOST:PORT: write it like tcp:192.168.1.20:36866")
    }
    self.port = port
  }
}
