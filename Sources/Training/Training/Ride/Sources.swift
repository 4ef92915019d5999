/// The values that count at one moment, each from its source.
struct Measurements {
  var watts: Double?
  var isPowerEstimated = false
  var balancePercent: Double?
  /// Turns of the crank, or strokes.
  var rpm: Double?
  /// Whether a cadence of 0 came with power, as from a stalled rider or a trainer that has no cadence.
  var hasDoubtfulZeroRpm = false
  var bpm: Double?
  /// The speed of the wheel or the boat.
  var speed: Speed?
  /// The power, if it comes from a meter apart from the trainer.
  var meterWatts: Double?
  var trainerWatts: Double?
  var flywheel: Speed?
  var isTrainerHeard = false
  var prefersTrainerPower = false

  /// Whether the athlete is pedalling or rowing, or `nil` if no device can tell.
  var isMoving: Bool? {
    if (watts ?? 0) >= 5 || (rpm ?? 0) > 0 { return true }
    if rpm != nil { return false }
    // Some trainers send no cadence, and no power at low effort.
    return speed.map { $0.metresPerSecond > 1 } ?? watts.map { _ in false }
  }
}

/// A ride's devices, and which of them each value comes from.
struct Sources: Sendable {
  /// After this much silence, a device's values are unknown.
  static let freshMilliseconds = Int(Readings.lifetime / .milliseconds(1))

  struct Device: Sendable {
    let id: String
    var kinds: Set<DeviceKind> = []
    var capabilities = TrainerCapabilities()
    var readings = Readings()
    /// When its values become unknown, or `nil` if they are.
    var expiry: Int?

    var isMachine: Bool { kinds.contains(where: \.isMachine) }
  }

  /// In order of id, so that the choice among equals does not depend on who connected first.
  private var devices: [Device] = []
  var chosen: [String: String] = [:]

  /// The machine that gets the targets.
  var trainer: Device? {
    let controllable = devices.filter(\.capabilities.isControllable)
    return controllable.first { $0.expiry != nil } ?? controllable.first
  }

  var hasRower: Bool { devices.contains { $0.kinds.contains(.rower) } }
  var nextExpiry: Int? { devices.compactMap(\.expiry).min() }

  mutating func describe(_ id: String, kinds: Set<DeviceKind>, capabilities: TrainerCapabilities) {
    let index = index(of: id)
    devices[index].kinds = kinds
    // A trainer stays the trainer while its link is being set up again.
    if capabilities.isControllable || devices[index].expiry != nil {
      devices[index].capabilities = capabilities
    }
  }

  mutating func take(_ readings: Readings, from id: String, at now: Int) {
    let index = index(of: id)
    devices[index].readings = readings.believable
    devices[index].expiry = now + Self.freshMilliseconds
  }

  /// Forgets the values of a lost device, and of those that have been silent.
  mutating func expire(at now: Int, losing id: String? = nil) {
    for (index, device) in devices.enumerated() {
      guard let expiry = device.expiry, expiry <= now || device.id == id else { continue }
      devices[index].readings = Readings()
      devices[index].expiry = nil
    }
  }

  /// The chosen device, or else the best of those that have the value.
  func source(of measure: Measure) -> Device? {
    var best: (device: Device, rank: Int)?
    for device in devices where device.readings.value(of: measure) != nil {
      let rank = device.id == chosen[measure.rawValue] ? 9 : Self.rank(of: device, for: measure)
      if rank > best?.rank ?? -1 { best = (device, rank) }
    }
    return best?.device
  }

  var measurements: Measurements {
    let (power, trainer) = (source(of: .power), trainer)
    var measured = Measurements()
    measured.watts = power?.readings.value(of: .power)
    measured.isPowerEstimated = power?.readings.isPowerEstimated ?? false
    measured.balancePercent = power?.readings.pedalBalancePercent
    measured.rpm = source(of: .cadence)?.readings.value(of: .cadence)
    measured.hasDoubtfulZeroRpm =
      measured.rpm == nil && devices.contains { $0.readings.cadence?.perMinute == 0 }
    measured.bpm = source(of: .heartRate)?.readings.value(of: .heartRate)
    measured.speed = source(of: .speed)?.readings.value(of: .speed).map(Speed.init)
    if power?.id != trainer?.id, !measured.isPowerEstimated { measured.meterWatts = measured.watts }
    measured.trainerWatts = trainer?.readings.value(of: .power)
    measured.flywheel = trainer?.readings.value(of: .speed).map(Speed.init)
    measured.isTrainerHeard = trainer?.expiry != nil
    measured.prefersTrainerPower = chosen[Measure.power.rawValue] == trainer?.id
    return measured
  }

  /// A sensor that is made for the job beats a machine that infers the value or passes it on.
  private static func rank(of device: Device, for measure: Measure) -> Int {
    switch measure {
    case .power: device.readings.isPowerEstimated ? 0 : device.isMachine ? 1 : 2
    case .cadence: device.isMachine ? 0 : device.kinds.contains(.power) ? 2 : 1
    case .speed: device.isMachine ? 1 : 0
    case .heartRate: device.isMachine ? 0 : 1
    }
  }

  private mutating func index(of id: String) -> Int {
    let index = devices.firstIndex { $0.id >= id } ?? devices.count
    if index == devices.count || devices[index].id != id {
      devices.insert(Device(id: id), at: index)
    }
    return index
  }
}

extension Readings {
  fileprivate func value(of measure: Measure) -> Double? {
    switch measure {
    case .power: return power.map { max($0.watts, 0) }
    case .speed: return speed?.metresPerSecond
    case .heartRate: return heartRate?.beatsPerMinute
    case .cadence:
      // Some trainers send a cadence of 0 under load.
      let rate = (cadence ?? strokeRate)?.perMinute
      return rate == 0 && (power?.watts ?? 0) > 50 ? nil : rate
    }
  }
}

extension Double {
  /// Itself, or `nil` outside the range.
  func within(_ range: ClosedRange<Double>) -> Double? { range.contains(self) ? self : nil }
}
