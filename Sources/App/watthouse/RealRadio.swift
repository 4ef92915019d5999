import ANTTransport
import BLECore
import BlueZTransport
import DirectConnectTransport
import WatthouseSystemCalls

/// Every transport of this machine, Bluetooth first. None opens anything until it is used.
///
/// `antKey` gives the key in the settings. `WATTHOUSE_ANT_KEY` goes before it.
func realCentrals(
  adapter: String?, antStick: String?, antKey: @escaping @Sendable () async -> String?
) -> [any Central] {
  [
    BlueZCentral(adapter: adapter), DirectConnectCentral(), OpenBikeControlCentral(),
    antCentral(stick: antStick, key: antKey),
  ]
}

/// Refuses a malformed address. Any other text may be the start of a Bluetooth name.
func checkRealDeviceId(_ id: String) throws {
  if ["tcp:", "obc:"].contains(where: id.lowercased().hasPrefix) { _ = try Endpoint(id) }
  if id.lowercased().hasPrefix("ant:") { _ = try ANTDevice(id: id) }
}

func realPeripheral(adapter: String?) -> any Peripheral { BlueZPeripheral(adapter: adapter) }

func antCentral(stick: String?, key: @escaping @Sendable () async -> String?) -> ANTCentral {
  ANTCentral(stick: stick) {
    if let key = environmentVariable("WATTHOUSE_ANT_KEY") { key } else { await key() }
  }
}
