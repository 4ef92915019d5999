import BLECore
import FitnessDevices
import FitnessSimulator
import Training

/// The devices that one athlete rides with.
struct AthleteDevices {
  static let limit = 32

  var inUse: [KnownDevice] = []
  /// The latest choice first.
  var remembered: [KnownDevice] = []
  /// What the database held when it was last read or written.
  var stored: [KnownDevice] = []
  /// Those that the athlete has removed, which no scan may choose again.
  var declined: Set<String> = []
  /// Whether the devices were named, so that no scan adds to them.
  var isNamed = false
  /// The simulated rider whose devices are used in place of real ones, from 1.
  var demoRider: Int?
  /// Whether its links are wanted.
  var isAwake = false
  /// The ride that has them.
  var rideId: String?
  var riderMass: Mass?
  /// What a session with only a strap has left free for others, while it runs.
  var machinesAside: [KnownDevice]?
  var buttonActions = ButtonActions()

  /// Whether the choice is left to the scans and to what is remembered.
  var followsScans: Bool { !isNamed && demoRider == nil && rideId == nil }

  func uses(_ id: String) -> Bool { inUse.contains { $0.id == id } }
  func remembers(_ id: String) -> Bool { remembered.contains { $0.id == id } }

  /// Whether a device that was heard belongs on this athlete's list.
  func sees(_ id: String) -> Bool {
    demoRider == nil ? !id.isDemoDevice : Simulator.rider(of: id) == demoRider
  }

  /// Uses these devices and no others.
  mutating func name(_ devices: [KnownDevice]) {
    (inUse, isNamed) = (devices, true)
    let isDemo = devices.allSatisfy(\.id.isDemoDevice)
    demoRider = isDemo ? devices.first.flatMap { Simulator.rider(of: $0.id) } : nil
  }

  mutating func enterDemo(asRider rider: Int) {
    demoRider = rider
    inUse = [DeviceKind.trainer, .heartRate].map {
      KnownDevice(id: Simulator.id(of: $0, rider: rider), kinds: [$0])
    }
  }

  mutating func setMachinesAside() {
    machinesAside = inUse.filter(\.tellsMotion)
    inUse.removeAll(where: \.tellsMotion)
  }

  mutating func takeMachinesBack() {
    let hasMachine = inUse.contains(where: \.isMachine)
    let free = (machinesAside ?? []).filter {
      !uses($0.id) && !declined.contains($0.id) && !(hasMachine && $0.isMachine)
    }
    (inUse, machinesAside) = (free + inUse, nil)
  }

  mutating func leaveDemo() {
    self = AthleteDevices(
      remembered: remembered, stored: stored, riderMass: riderMass, buttonActions: buttonActions)
  }

  /// Whether a scan could change the choice.
  var needsScan: Bool {
    let kinds = Set(inUse.flatMap(\.kinds))
    return !inUse.contains(where: \.isMachine)
      || !kinds.isSuperset(of: [.heartRate, .power, .speedCadence])
  }

  /// Adds the remembered devices, and for each kind that is still missing, the strongest of these.
  /// With `nil`, no scan has run yet, so a choice between machines waits.
  mutating func choose(from heard: [Advertisement]?, connected: Set<String> = []) {
    let heard = heard?.map { recognise($0) }
    let hasMachine = inUse.contains(where: \.isMachine)
    let known = inUse + remembered.filter { !uses($0.id) && !(hasMachine && $0.isMachine) }
    let candidates = (heard ?? []).filter { sees($0.id) && !declined.contains($0.id) }
    // A phone that is away is still looked for, but does not stop another device being chosen.
    let present = connected.union(candidates.map(\.id))
    let away = known.filter {
      $0.hasPrivateAddress == true && !$0.isMachine && !present.contains($0.id)
    }
    let ids =
      DeviceChoice.choose(
        remembered: known.filter { !away.contains($0) }.map { ($0.id, $0.kinds) },
        heard: candidates) + away.map(\.id)
    let mustWait = heard == nil && known.count(where: \.isMachine) > 1
    for device in known + candidates.map(KnownDevice.init)
    where (ids.contains(device.id) || device.kinds.isEmpty) && !(mustWait && device.isMachine) {
      if !uses(device.id), machinesAside == nil || !device.tellsMotion { inUse.append(device) }
    }
  }

  /// Gives a device that has a new private address the id that it is known by.
  private mutating func recognise(_ heard: Advertisement) -> Advertisement {
    guard heard.hasPrivateAddress, var known = entry(for: KnownDevice(heard)) else { return heard }
    known.hasPrivateAddress = true
    learn(known)
    var heard = heard
    heard.id = known.id
    return heard
  }

  /// The entry, in use or remembered, that stands for a device.
  func entry(for device: KnownDevice) -> KnownDevice? {
    (inUse + remembered).first { $0.isSame(as: device) }
  }

  /// Takes in a list that a restore or another process has stored.
  mutating func adopt(_ devices: [KnownDevice]) {
    if followsScans {
      inUse.removeAll { used in !devices.contains { $0.id == used.id } }
    }
    (remembered, stored) = (devices, devices)
  }

  /// A ride has one machine, so a new one takes the old one's place.
  mutating func use(_ device: KnownDevice) {
    inUse.removeAll { $0.isSame(as: device) || device.isMachine && $0.isMachine }
    inUse.append(device)
    declined.remove(device.id)
    guard !device.id.isDemoDevice else { return }
    remembered = Array(([device] + remembered.filter { !$0.isSame(as: device) }).prefix(Self.limit))
  }

  mutating func forget(_ id: String) {
    inUse.removeAll { $0.id == id }
    remembered.removeAll { $0.id == id }
    declined.insert(id)
  }

  /// Remembers each of these that fills a gap: a machine, or a kind of sensor, with none remembered.
  mutating func remember(ridden devices: [KnownDevice]) {
    for device in devices where !device.id.isDemoDevice && !remembers(device.id) {
      let rivals = remembered.filter { known in
        known.hasPrivateAddress != true || devices.contains { $0.id == known.id }
      }
      let hasRival = rivals.contains {
        device.isMachine ? $0.isMachine : !$0.kinds.isDisjoint(with: device.kinds)
      }
      // A Zwift Play is two controllers.
      if !hasRival || device.kinds == [.controller], remembered.count < Self.limit {
        remembered.append(device)
      }
    }
  }

  /// Takes in what a connection has told of a device.
  mutating func learn(_ device: KnownDevice) {
    func updated(_ known: KnownDevice) -> KnownDevice {
      guard known.id == device.id else { return known }
      var new = device
      new.hasPrivateAddress = device.hasPrivateAddress ?? known.hasPrivateAddress
      return new
    }
    (inUse, remembered) = (inUse.map(updated), remembered.map(updated))
  }
}
