import BLECore

extension Characteristic<UInt16> {
  static var count: Self { Self(0xFF01, [.read, .notify]) }
  static var step: Self { Self(0xFF02, [.read, .write]) }
}

/// A service whose count rises by each step that is written.
actor Counter: GATTService {
  static let uuid: BluetoothUUID = 0xFF00
  @Served(.count) var count = 0
  @Served(.step) var step = 1
  var departures = 0

  var attributes: [any Attribute] { [$count, $step.onWrite(add)] }

  func clientDisconnected() { departures += 1 }

  private func add(_ step: UInt16) throws(ATTError) {
    guard step <= 100 else { throw .application(0x80) }
    count += step
  }
}
