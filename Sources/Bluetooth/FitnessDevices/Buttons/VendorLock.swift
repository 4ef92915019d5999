import BLECore

/// Why a controller's buttons cannot be read: its maker has locked it to certain apps.
package enum VendorLock: Error, Hashable, CustomStringConvertible {
  case zwiftRide, zwiftClick, sramAXS, eliteSterzo

  /// The lock of a controller that is known by its name alone, and is never connected.
  package init?(name: String?) {
    switch name?.uppercased() {
    case let name? where name.hasPrefix("SRAM"): self = .sramAXS
    case let name? where name.hasPrefix("STERZO"): self = .eliteSterzo
    default: return nil
    }
  }

  package var description: String {
    switch self {
    case .zwiftRide:
      "Zwift has locked the Ride to its own app since firmware 1.3: use another controller"
    case .zwiftClick:
      "Zwift has locked this Click to its own app, and its buttons stop after a minute: use the "
        + "right-hand one alone, or another controller"
    case .sramAXS: "SRAM has locked its AXS buttons by encrypting them: use another controller"
    case .eliteSterzo: "Elite has locked the Sterzo to its partners' apps: use another controller"
    }
  }
}

extension Driver {
  /// Scans list the locked controllers, so that the rider learns why they cannot be used.
  static let lockedController = Driver(
    kind: .controller, advertised: [0xFE51, "347b0001-7635-408b-8918-8ff3949ce592"],
    guess: { VendorLock(name: $0.name) == nil ? nil : .controller }, characteristics: [],
    decoder: { _, _ in NoDecoder() })
}
