import BLECore
import FitnessUnits

/// A simulated device's id: `demo:KIND` for the first rider's, and `demo:KIND:N` for rider N's.
struct DemoID: Hashable, CustomStringConvertible {
  static let scheme = "demo"
  /// The model that connects as a rower does.
  static let skiErg = "skierg"
  static let riderNumbers = 1...99

  let kind: DeviceKind
  let rider: Int
  /// What follows `demo:`: the kind, the SkiErg, or a model of controller.
  let model: String

  init(kind: DeviceKind, rider: Int, model: String? = nil) {
    (self.kind, self.rider, self.model) = (kind, rider, model ?? kind.rawValue)
  }

  var controller: SimulatedController? { SimulatedController.all.first { $0.id == model } }

  var isSkiErg: Bool { model == Self.skiErg }

  var description: String { "\(Self.scheme):\(model)" + (rider == 1 ? "" : ":\(rider)") }

  /// A program that takes the strongest signal gets the FTMS trainer, and the earliest rider's.
  var rssi: Int {
    (kind == .trainer ? -42 : isSkiErg ? -76 : kind.isMachine ? -66 : -52) - min(rider - 1, 8)
  }
}

extension DemoID {
  init(parsing text: String) throws(BluetoothError) {
    let parts = text.lowercased().split(separator: ":", omittingEmptySubsequences: false)
    let model = parts.count > 1 ? String(parts[1]) : ""
    let kind = DeviceKind(rawValue: model) ?? (model == Self.skiErg ? .rower : .controller)
    guard Simulator.models.contains(model),
      let rider = parts.count > 2 ? Int(parts[2]) : 1, Self.riderNumbers.contains(rider),
      Self(kind: kind, rider: rider, model: model).description == text.lowercased()
    else {
      let kinds = Simulator.models.joined(separator: ", ")
      throw .unavailable("there is no demo device \"\(text)\": use demo:KIND, with one of \(kinds)")
    }
    self.init(kind: kind, rider: rider, model: model)
  }
}

extension DeviceKind {
  /// The kinds of simulated device that measure a rider.
  package static let simulated = allCases.filter { $0 != .controller }
}
