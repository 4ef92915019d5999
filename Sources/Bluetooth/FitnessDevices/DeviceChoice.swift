import BLECore
import FitnessUnits

/// Picks the devices for a ride when none is named.
package enum DeviceChoice {
  private static let sensorKinds: [DeviceKind] = [.heartRate, .power, .speedCadence]

  /// The ids of one machine at most, and of the sensors.
  ///
  /// What is remembered is chosen whether it was heard or not, so that a sleeping trainer is never
  /// swapped for a housemate's. Of several remembered machines it is the strongest that was heard,
  /// or else the first. A kind with none remembered gets the strongest signal.
  package static func choose(
    remembered: [(id: String, kinds: Set<DeviceKind>)], heard: [Advertisement]
  ) -> [String] {
    let heard = heard.strongestFirst
    let machines = remembered.filter { $0.kinds.contains(where: \.isMachine) }.map(\.id)
    let machine =
      heard.first { machines.contains($0.id) }?.id ?? machines.first
      ?? heard.first { $0.kinds.contains(where: \.isMachine) }?.id

    var chosen = machine.map { [$0] } ?? []
    for kind in sensorKinds {
      let known = remembered.filter { $0.kinds.contains(kind) && !machines.contains($0.id) }
      let nearest = heard.filter { $0.kinds.contains(kind) && !isChannel($0.id, of: machine) }
      let ids = known.isEmpty ? nearest.prefix(1).map(\.id) : known.map(\.id)
      chosen += ids.filter { !chosen.contains($0) }
    }
    return chosen
  }

  /// An ANT+ trainer also poses as sensors with its own number, whose values are worse than FE-C's.
  private static func isChannel(_ id: String, of machine: String?) -> Bool {
    guard let machine, id.hasPrefix("ant:"), machine.hasPrefix("ant:") else { return false }
    return id.split(separator: ":").last == machine.split(separator: ":").last
  }
}
