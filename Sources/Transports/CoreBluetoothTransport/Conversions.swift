import BLECore
import Dispatch

#if canImport(CoreBluetooth)
  @preconcurrency import CoreBluetooth
  import Foundation
#else
  import WatthouseCoreBluetoothStandIn
  import FoundationEssentials
#endif

extension BluetoothUUID {
  init?(_ uuid: CBUUID) { self.init(parsing: uuid.uuidString) }

  /// `CBUUID` raises an exception, which Swift cannot catch, for any text but hexadecimal digits.
  var native: CBUUID { CBUUID(string: short == nil ? uuidString : description) }
}

extension BluetoothError {
  /// Why Bluetooth cannot be used in this state. `nil` if it can, or if that is not known yet.
  init?(_ state: CBManagerState) {
    switch state {
    case .poweredOff: self = .unavailable("Bluetooth is off: turn it on in Settings")
    case .resetting: self = .unavailable("Bluetooth is restarting: try again in a moment")
    case .unauthorized:
      self = .unavailable(
        "this app may not use Bluetooth: allow it in Settings, under Privacy & Security")
    case .unsupported: self = .unavailable("this device has no Bluetooth LE: use another")
    default: return nil
    }
  }

  init(native error: any Error) {
    let code = (error as? CBATTError).map {
      ATTError(code: UInt8(truncatingIfNeeded: $0.code.rawValue))
    }
    self = code.map(Self.refused) ?? .failed("CoreBluetooth reports: \(error)")
  }
}

extension CBCentralManager {
  /// A manager that leaves it to the app to tell the user that Bluetooth is off.
  static func quiet(delegate: any CBCentralManagerDelegate, queue: DispatchQueue)
    -> CBCentralManager
  {
    CBCentralManager(
      delegate: delegate, queue: queue, options: [CBCentralManagerOptionShowPowerAlertKey: false])
  }
}
