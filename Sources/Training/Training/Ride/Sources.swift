/// The values that count at one moment, each from its source.
struct Measurements {
  var watts: Double?
  var isPowerEstimated = false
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

  struct Device: ReadingsSource, Sendable {
    let id: String
    var kinds: Set<DeviceKind> = []
    var capabilities = TrainerCapabilities()
    var readings = Readings()
    /// When its values become unknown, or `nil` if they are.
    var expiry: Int?
    /// The way of training that it means, while it is connected.
    var discipline: Discipline?
  }

  /// In order of id, so that the choice among equals does not depend on who connected first.
  private var devices: [Device] = []
  var chosen: [String: String] = [:]

  /// The machine that gets the targets.
  var trainer: Device? {
    let controllable = devices.filter(\.capabilities.isControllable)
    return controllable.first { $0.expiry != nil } ?? controllable.first
  }

  var hasMachine: Bool { devices.contains(where: \.isMachine) }
  /// `nil` if any device is not just a strap.
  var strapCountIfAlone: Int? {
    devices.allSatisfy { $0.kinds == [.heartRate] } ? devices.count : nil
  }
  var nextExpiry: Int? { devices.compactMap(\.expiry).min() }

  /// The Concept2 monitor that is being heard.
  var monitor: Device? { devices.first { $0.readings.monitor != nil } }

  func isHeard(_ id: String) -> Bool { devices.contains { $0.id == id && $0.expiry != nil } }
  func discipline(ofDevice id: String) -> Discipline? { devices.first { $0.id == id }?.discipline }
  mutating func describe(_ id: String, as discipline: Discipline) {
    let index = index(of: id)
    devices[index].discipline = discipline
  }

  func kinds(of id: String) -> Set<DeviceKind> { devices.first { $0.id == id }?.kinds ?? [] }

  /// What the connected devices mean, within a sport if one is given. Once there has been a machine,
  /// sensors do not count, so that its drop-out changes nothing.
  func discipline(of sport: Sport?) -> Discipline? {
    let found = devices.filter { $0.isMachine || !hasMachine }.compactMap(\.discipline)
    return Discipline.first(among: found.filter { sport == nil || $0.sport == sport })
  }

  mutating func describe(
    _ id: String, kinds: Set<DeviceKind>, capabilities: TrainerCapabilities, discipline: Discipline?
  ) {
    let index = index(of: id)
    (devices[index].kinds, devices[index].discipline) = (kinds, discipline)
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
      if device.id == id { devices[index].discipline = nil }
      guard let expiry = device.expiry, expiry <= now || device.id == id else { continue }
      devices[index].readings = Readings()
      devices[index].expiry = nil
    }
  }

  /// The chosen device, or else the best of those that have the value.
  func source(of measure: Measure) -> Device? {
    measure.source(among: devices) { $0.id == chosen[measure.rawValue] }
  }

  var measurements: Measurements {
    let (power, trainer) = (source(of: .power), trainer)
    var measured = Measurements()
    measured.watts = power?.readings.value(of: .power)
    measured.isPowerEstimated = power?.readings.isPowerEstimated ?? false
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

  /// The channels that are recorded as a device gives them, in a sample of their own.
  var directValues: Sample {
    var sample = Sample(second: 0)
    for channel in SampleChannel.direct {
      guard let origin = channel.origin, let device = source(of: origin.measure) else { continue }
      sample[channel] = origin.value(device.readings)
    }
    return sample
  }

  private mutating func index(of id: String) -> Int {
    let index = devices.firstIndex { $0.id >= id } ?? devices.count
    if index == devices.count || devices[index].id != id {
      devices.insert(Device(id: id), at: index)
    }
    return index
  }
}

extension Double {
  /// Itself, or `nil` outside the range.
  func within(_ range: ClosedRange<Double>) -> Double? { range.contains(self) ? self : nil }
}
