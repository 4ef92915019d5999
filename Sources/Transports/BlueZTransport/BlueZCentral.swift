import BLECore
import WatthouseDBus

/// Reaches Bluetooth LE devices through BlueZ, on Linux.
///
/// It holds nothing while no scan runs and no link is open. If the adapter or bluetoothd goes away,
/// scans throw and links close, and a later attempt works once they are back.
public struct BlueZCentral: Central {
  let choice: AdapterSession.Choice

  /// Uses the adapter with this name, such as `hci1`, or else the first that is powered.
  public init(adapter: String? = nil) { self.init(choice: .init(adapter: adapter)) }

  init(choice: AdapterSession.Choice) { self.choice = choice }

  /// Claims Bluetooth addresses, such as `C2:1A:00:5E:77:03`.
  public func owns(_ device: String) -> Bool {
    let parts = device.split(separator: ":", omittingEmptySubsequences: false)
    return parts.count == 6 && parts.allSatisfy { $0.count == 2 && $0.allSatisfy(\.isHexDigit) }
  }

  /// Asks BlueZ about the adapter.
  public func state() async -> RadioState { await AdapterSession.state(of: choice) }

  /// Reports the devices that are connected already, and then each as it is heard.
  ///
  /// After a minute, a scan for one named device listens for only 3 s in every 12.
  public func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void)
    async throws
  {
    try await AdapterSession.open(choice) {
      try await $0.scan(filter, on: choice.schedule, found: found)
    }
  }

  /// Opens a link, or takes over the one that BlueZ has. Disconnect it before the process ends:
  /// otherwise BlueZ keeps it, and no other computer or watch can use the device.
  public func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    let remote = try await RemoteDevice(device, choice: choice)
    do {
      return try await remote.connect(discovering: discovering)
    } catch {
      await remote.disconnect()
      throw error
    }
  }
}

/// What `doctor` says of an adapter that works.
package struct AdapterReport: Hashable, Sendable {
  package let name: String
  package let address: String
  /// Why it cannot act as a device, with the cure.
  package let advertisingProblem: String?
}

extension BlueZCentral {
  /// Finds the adapter, and tries a scan on it. Throws what any other use would.
  package func examine() async throws -> AdapterReport {
    try await AdapterSession.open(choice) { session in
      try await session.discover { true }
      let address = session.objects[session.path]?[BlueZ.adapter]?["Address"]?.text
      return AdapterReport(
        name: session.name, address: address ?? "",
        advertisingProblem: session.advertisingProblem?.description)
    }
  }
}
