import BLECore
import FitnessDevices

/// Every athlete's choice of devices, and the rules for sharing them.
struct Household {
  private(set) var athletes: [Int: AthleteDevices] = [:]

  subscript(athleteId: Int) -> AthleteDevices? {
    get { athletes[athleteId] }
    set { athletes[athleteId] = newValue }
  }

  /// The ride that has this device.
  func ride(using id: String) -> String? {
    athletes.values.first { $0.rideId != nil && $0.uses(id) }?.rideId
  }

  /// The device as any athlete uses or remembers it.
  func listed(_ id: String) -> KnownDevice? {
    athletes.values.flatMap { $0.inUse + $0.remembered }.first { $0.id == id }
  }

  /// The devices whose links are wanted, each once, with the athlete who has first claim to it.
  var wanted: [(device: KnownDevice, athlete: AthleteDevices)] {
    let awake = athletes.filter(\.value.isAwake).sorted {
      ($0.value.rideId == nil ? 1 : 0, $0.key) < ($1.value.rideId == nil ? 1 : 0, $1.key)
    }
    var seen = Set<String>()
    return awake.flatMap { _, athlete in athlete.inUse.map { ($0, athlete) } }
      .filter { seen.insert($0.0.id).inserted }
  }

  /// The first simulated rider that no other athlete has.
  func freeDemoRider(for athleteId: Int) -> Int {
    let taken = athletes.filter { $0.key != athleteId }.values.compactMap(\.demoRider)
    return (1...).first { !taken.contains($0) } ?? 1
  }

  /// What a scan may choose from. A housemate's strap is left out, and so is what is being ridden.
  /// A machine that a housemate has connected comes last.
  func offer(_ found: [Advertisement], to athleteId: Int) -> [Advertisement] {
    let others = athletes.filter { $0.key != athleteId }.values
    return found.compactMap { device in
      let isTaken = others.contains { $0.isAwake && $0.uses(device.id) }
      let isTheirs =
        isTaken || others.contains { $0.remembered.contains { $0.isSame(as: KnownDevice(device)) } }
      if ride(using: device.id) != nil || (isTheirs && device.kinds == [.heartRate]) { return nil }
      var device = device
      if isTaken { device.rssi = nil }
      return device
    }
  }
}
