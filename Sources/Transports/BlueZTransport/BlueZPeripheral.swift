import BLECore
import WatthouseBasics
import WatthouseDBus

/// Offers services to other devices through BlueZ, on Linux.
public struct BlueZPeripheral: Peripheral {
  let choice: AdapterSession.Choice

  /// Uses the adapter with this name, such as `hci1`, or else the first that is powered.
  public init(adapter: String? = nil) { self.init(choice: .init(adapter: adapter)) }

  init(choice: AdapterSession.Choice) { self.choice = choice }

  /// Throws only if the server cannot get on the air at first. If the adapter or bluetoothd goes
  /// away later, it goes back on the air when they return, and does not call `onAir` again.
  public func serve(_ server: GATTServer, onAir: @escaping @Sendable () -> Void) async throws {
    let hasBegun = Locked(false)
    while !Task.isCancelled {
      do {
        try await AdapterSession.open(choice) { session in
          try await Application(server, on: session).run {
            if !hasBegun.withLock({ exchange(&$0, with: true) }) { onAir() }
          }
        }
      } catch {
        guard Task.isCancelled || hasBegun.withLock({ $0 }) else { throw error }
        try? await Task.sleep(for: .seconds(2))
      }
    }
  }
}

extension AdapterSession {
  /// Why this adapter cannot take another advertisement.
  var advertisingProblem: BluetoothError? {
    guard let manager = objects[path]?[BlueZ.advertisingManager] else {
      return .unavailable("\(name) cannot advertise: use an adapter with Bluetooth 4.0 or later")
    }
    guard manager["SupportedInstances"]?.integer == 0 else { return nil }
    return .unavailable(
      "\(name) has no room for another advertisement: stop a program that advertises, or use another adapter"
    )
  }
}
