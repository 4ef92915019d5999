import BLECore
import FitnessUnits

/// A simulated device's id: `demo:KIND` for the first rider's, and `demo:KIND:N` for rider N's.
struct DemoID: Hashable, CustomStringConvertible {
  static let scheme = "demo"
  static let riderNumbers = 1...99

  let kind: DeviceKind
  let rider: Int

  var description: String { "\(Self.scheme):\(kind.rawValue)" + (rider == 1 ? "" : ":\(rider)") }

  /// A program that takes the strongest signal gets the FTMS trainer, and the earliest rider's.
  var rssi: Int { (kind == .trainer ? -42 : kind.isMachine ? -66 : -52) - min(rider - 1, 8) }
}

extension DemoID {
  init(parsing text: String) throws(BluetoothError) {
    let parts = text.lowercased().split(separator: ":", omittingEmptySubsequences: false)
    guard parts.count > 1,
      let kind = DeviceKind.simulated.first(where: { $0.rawValue == parts[1] }),
      let rider = parts.count > 2 ? Int(parts[2]) : 1, Self.riderNumbers.contains(rider),
      Self(kind: kind, rider: rider).description == text.lowercased()
    else {
      let kinds = DeviceKind.simulated.map(\.rawValue).joined(separator: ", ")
      throw .unavailable("there is no demo device \"\(text)\": use demo:KIND, with one of \(kinds)")
    }
    self.init(kind: kind, rider: rider)
  }
}

extension DeviceKind {
  /// The kinds that the simulator has a device of.
  package static let simulated = allCases.filter { $0 != .controller }
}
