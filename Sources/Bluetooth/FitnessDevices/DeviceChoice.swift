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

    let trainerNumbers = (heard.map(\.id) + machines).filter { $0.hasPrefix("ant:17:") }.map(
      antNumber)
    var chosen = machine.map { [$0] } ?? []
    for kind in sensorKinds {
      let known = remembered.filter { $0.kinds.contains(kind) && !machines.contains($0.id) }
      let nearest = heard.filter {
        $0.kinds.contains(kind) && !trainerNumbers.contains(antNumber($0.id))
      }
      let ids = known.isEmpty ? nearest.prefix(1).map(\.id) : known.map(\.id)
      chosen += ids.filter { !chosen.contains($0) }
    }
    // Someone else's buttons must never change gear, so only remembered ones are taken.
    return chosen + remembered.filter { $0.kinds == [.controller] }.map(\.id)
  }

  /// A trainer also appears as ANT+ sensors with its own number, even while it is ridden over Bluetooth.
  /// Their values are worse than the trainer's.
  private static func antNumber(_ id: String) -> Substring? {
    id.hasPrefix("ant:") ? id.split(separator: ":").last : nil
  }
}
