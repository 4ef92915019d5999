/// A value that several devices may offer at once, so that one of them must be its source.
package enum Measure: String, CaseIterable, Sendable {
  case power, cadence, speed
  case heartRate = "heart_rate"

  /// The device that the value comes from: the chosen one, or else the first of the best. Those that
  /// lack the value are passed over.
  package func source<Device: ReadingsSource>(
    among devices: [Device], isChosen: (Device) -> Bool = { _ in false }
  ) -> Device? {
    var best: (device: Device, rank: Int)?
    for device in devices where device.readings.value(of: self) != nil {
      let rank = isChosen(device) ? .max : rank(of: device)
      if rank > best?.rank ?? -1 { best = (device, rank) }
    }
    return best?.device
  }

  /// A sensor that is made for the job beats a machine that infers the value or passes it on. But a
  /// machine's speed goes with its distance.
  private func rank(of device: some ReadingsSource) -> Int {
    switch self {
    case .power: device.readings.isPowerEstimated ? 0 : device.isMachine ? 1 : 2
    case .cadence: device.isMachine ? 0 : device.kinds.contains(.power) ? 2 : 1
    case .speed: device.isMachine ? 1 : 0
    case .heartRate: device.isMachine ? 0 : 1
    }
  }
}

/// A device with its latest readings.
package protocol ReadingsSource {
  var kinds: Set<DeviceKind> { get }
  var readings: Readings { get }
}

extension ReadingsSource {
  package var isMachine: Bool { kinds.contains(where: \.isMachine) }
}

extension Readings {
  /// In watts, turns or strokes a minute, metres a second or beats a minute.
  package func value(of measure: Measure) -> Double? {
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
