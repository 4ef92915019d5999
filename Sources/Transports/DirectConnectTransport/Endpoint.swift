import BLECore
import WatthouseSystemCalls

/// The host and the port in an id. An IPv6 address may stand in brackets.
package struct Endpoint: Hashable {
  let host: String
  let port: UInt16

  package init(_ id: String) throws(BluetoothError) {
    let scheme = id.prefix { $0 != ":" }.lowercased()
    let rest = id.dropFirst(scheme.count + 1)
    let colon = rest.lastIndex(of: ":") ?? rest.startIndex
    host = rest[..<colon].filter { $0 != "[" && $0 != "]" }
    guard !host.isEmpty, let port = UInt16(rest[colon...].dropFirst()), port != 0 else {
      throw .failed(
        "\"\(id)\" is not \(scheme):HOST:PORT: write it like \(scheme):192.168.1.20:36866")
    }
    self.port = port
  }

  static func connect(to device: Advertisement, bus: String?) async throws -> Descriptor {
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
