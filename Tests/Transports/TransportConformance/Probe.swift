import BLECore
import WatthouseBasics

extension Characteristic<[UInt8]> {
  /// Holds what was written, and notifies it.
  package static var store: Self {
    Self("7e570002-35e0-4186-b23f-3d791b2886e0", [.read, .write, .notify])
  }
}

extension Characteristic<UInt8> {
  /// A standard UUID, where the others are long ones.
  static var fixed: Self { Self(0x2A38, .read) }
  /// Refuses 0. Otherwise it answers with so many values on `counter`, and then indicates the number.
  static var command: Self { Self("7e570003-35e0-4186-b23f-3d791b2886e0", [.write, .indicate]) }
  static var counter: Self { Self("7e570004-35e0-4186-b23f-3d791b2886e0", .notify) }
  /// Takes writes without response, and passes each on to `counter`.
  static var unanswered: Self {
    Self("7e570005-35e0-4186-b23f-3d791b2886e0", .writeWithoutResponse)
  }
}

/// The service that every transport is made to carry.
package actor Probe: GATTService {
  package static let uuid: BluetoothUUID = "7e570001-35e0-4186-b23f-3d791b2886e0"
  package static let name = "Probe"

  @Served(.store) var store = []
  @Served(.command) var command = 0
  @Served(.counter) var counter = 0
  nonisolated let departure = Promise<Void>()

  package init() {}

  package var attributes: [any Attribute] {
    [
      $store, $counter, $command.onWrite(count), Characteristic.fixed.constant(7),
      Characteristic.unanswered.onWrite(pass),
    ]
  }

  package func clientDisconnected() { departure.settle(.success(())) }

  private func count(to last: UInt8) throws(ATTError) {
    guard last > 0 else { throw .application(0x83) }
    for number in 1...last { counter = number }
  }

  private func pass(_ number: UInt8) { counter = number }
}
