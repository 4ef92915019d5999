import BLECore
import FitnessUnits

extension ScanFilter {
  /// Every device that advertises a service of a trainer, an erg or a sensor.
  public static var fitnessDevices: ScanFilter {
    ScanFilter(services: Set(Driver.all.flatMap(\.advertised)))
  }
}

extension Advertisement {
  /// What the device seems to be. It is empty for anything but a fitness device.
  public var kinds: Set<DeviceKind> {
    let drivers = Driver.all.filter { !services.isDisjoint(with: $0.advertised) }
    return Set(mainOf: drivers.compactMap { $0.guessKind(self) })
  }
}

extension Set<DeviceKind> {
  /// The machines that a program can control: those of FTMS, FE-C and Wahoo.
  public static var trainers: Self { [.trainer, .tacx, .wahoo] }
  /// Concept2's machines, and other rowers.
  public static var ergs: Self { [.bikeerg, .rower] }

  /// From the kinds of each protocol, best first. A trainer that also has the services of sensors is
  /// only a trainer, and a power meter that also counts turns is only a power meter.
  init(mainOf kinds: [DeviceKind]) {
    self = kinds.first(where: \.isMachine).map { [$0] } ?? Set(kinds)
    if contains(.power) { remove(.speedCadence) }
  }
}

extension Radio {
  /// Listens for this long, and lists the fitness devices that were heard, strongest first.
  ///
  /// If the task is cancelled, it lists those heard so far.
  public func fitnessDevices(timeout: Duration = .seconds(5)) async throws -> [Advertisement] {
    var heard: [String: Advertisement] = [:]
    for try await device in scan(.fitnessDevices, timeout: timeout) where !device.kinds.isEmpty {
      heard[device.id] = device
    }
    return heard.values.strongestFirst
  }

  /// Waits for a device of one of these kinds, then two seconds more for a stronger one.
  func nearest(_ kinds: Set<DeviceKind>, onProblem: @escaping @Sendable (String?) async -> Void)
    async throws -> Advertisement?
  {
    let heard = Locked<[String: Advertisement]>([:])
    let first = Broadcaster<Never>(limit: 1)
    try await race {
      try await self.listen(.fitnessDevices, onProblem: onProblem) { device in
        guard !device.kinds.isDisjoint(with: kinds) else { return }
        heard.withLock { $0[device.id] = device }
        first.finish()
      }
    } against: {
      for await _ in first.subscribe() {}
      try await self.clock.sleep(for: .seconds(2))
    }
    return heard.withLock { $0.values.strongestFirst.first }
  }
}

extension Sequence<Advertisement> {
  /// Those with no known signal come last, and equals go by id.
  package var strongestFirst: [Advertisement] {
    sorted { ($1.rssi ?? .min, $0.id) < ($0.rssi ?? .min, $1.id) }
  }
}
