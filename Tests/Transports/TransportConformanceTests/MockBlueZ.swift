import BLECore
import WatthouseBasics
import WatthouseDBus

@testable import BlueZTransport

/// A bluetoothd with one adapter and one strap, whose connection goes as a test says.
@BusActor
final class MockBlueZ {
  enum Outcome {
    case connects
    case fails(kind: String, message: String)
    case dropsDuringDiscovery
  }

  nonisolated static let strap = Advertisement(id: "00:22:D0:00:00:01")
  private static let adapter = "/org/bluez/hci0"
  private static let device = adapter + "/dev_00_22_D0_00_00_01"

  /// The methods that were called, apart from those that only fetch objects.
  private(set) var calls: [String] = []
  let newCalls = Broadcaster<String>(limit: 64)
  let choice: AdapterSession.Choice
  private let outcome: Outcome
  private var isConnected: Bool
  private var connection: DBusConnection?

  init(on bus: PrivateBus, _ outcome: Outcome, isConnected: Bool = false) async throws {
    (self.outcome, self.isConnected) = (outcome, isConnected)
    choice = .init(bus: bus.address)
    connection = try await bus.serve(BlueZ.name) { try self.answer($0) }
  }

  private func answer(_ call: DBusMessage) throws -> [DBusValue] {
    if call.member == "GetManagedObjects" { return [objects] }
    calls.append(call.member)
    newCalls.send(call.member)
    switch (call.member, outcome) {
    case ("Connect", _) where isConnected:
      throw DBusError("org.bluez.Error.Failed", "br-connection-page-timeout")
    case ("Connect", .fails(let kind, let message)):
      throw DBusError("org.bluez.Error.\(kind)", message)
    case ("Connect", .connects):
      isConnected = true
      try signal(["Connected": .bool(true), "ServicesResolved": .bool(true)])
    case ("Connect", .dropsDuringDiscovery):
      for isUp in [true, false] { try signal(["Connected": .bool(isUp)]) }
    case ("Disconnect", _): isConnected = false
    case ("ReadValue", _): throw DBusError("org.bluez.Error.NotPermitted", "Not paired")
    default: break
    }
    return []
  }

  private func signal(_ properties: Properties) throws {
    let change: [DBusValue] = [.string(BlueZ.device), .properties(properties), .strings([])]
    try connection?.emit(
      DBusMessage(Self.device, StandardInterface.properties, "PropertiesChanged", change))
  }

  private var objects: DBusValue {
    func object(_ path: String, _ interface: String, _ properties: Properties) -> DBusValue {
      .entry(
        .path(path), .array(of: "{sa{sv}}", [.entry(.string(interface), .properties(properties))]))
    }
    let state = DBusValue.bool(isConnected)
    let known = [
      object(Self.adapter, BlueZ.adapter, ["Powered": .bool(true)]),
      object(
        Self.device, BlueZ.device,
        ["Address": .string(Self.strap.id), "Connected": state, "ServicesResolved": state]),
    ]
    let discovered = [
      object(Self.device + "/service01", BlueZ.service, ["UUID": .string("180f")]),
      object(
        Self.device + "/service01/char02", BlueZ.characteristic,
        ["UUID": .string("2a19"), "Flags": .strings(["read"])]),
    ]
    return .array(of: "{oa{sa{sv}}}", isConnected ? known + discovered : known)
  }
}
