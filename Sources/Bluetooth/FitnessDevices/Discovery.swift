import BLECore
import FitnessUnits
import WatthouseBasics

extension ScanFilter {
  /// Every device that advertises a service of a trainer, an erg or a sensor.
  public static var fitnessDevices: ScanFilter { Driver.all.scanFilter }

  /// The device with this id, or whose name starts with it. With a name and kinds, it also matches
  /// the same device under a new private address.
  package init(remembered id: String, name: String?, kinds: Set<DeviceKind>) {
    self = .fitnessDevices
    device = id
    let drivers = Driver.all.filter { driver in
      kinds.contains { $0.isMachine ? driver.kind.isMachine : $0 == driver.kind }
    }
    follow(name: name, services: Set(drivers.flatMap(\.advertised)))
  }
}

extension Advertisement {
  /// What the device seems to be. It is empty for anything but a fitness device.
  public var kinds: Set<DeviceKind> { Driver.all.kinds(of: self) }
}

extension Set<DeviceKind> {
  /// Every kind of trainer: those of FTMS, FE-C and Wahoo.
  public static var trainers: Self { [.trainer, .tacx, .wahoo] }
  /// Concept2's machines, and other rowers.
  public static var ergs: Self { [.bikeErg, .rower] }

  /// From the kinds of each protocol, best first. A trainer that also has the services of sensors is
  /// only a trainer, and a power meter that also counts turns is only a power meter.
  init(mainOf protocols: [(driver: Driver, kind: DeviceKind)]) {
    self = []
    for (driver, kind) in protocols.first(where: \.kind.isMachine).map({ [$0] }) ?? protocols {
      insert(kind)
      if kind == driver.kind, let second = driver.secondKind { insert(second) }
    }
    if contains(.power) { remove(.speedCadence) }
    if count > 1 { remove(.controller) }
  }
}

extension Radio {
  /// Listens for this long, and lists the fitness devices that were heard, strongest first.
  ///
  /// If none was heard and a transport cannot be used, it throws the reason. If the task is
  /// cancelled, it lists those heard so far.
  public func fitnessDevices(timeout: Duration = .seconds(5)) async throws(BluetoothError)
    -> [Advertisement]
  {
    let problem = Locked<String?>(nil)
    let heard = await hear(Set(DeviceKind.allCases), among: Driver.all) { text in
      problem.withLock { $0 = text }
    } until: { _ in
      try await self.clock.sleep(for: timeout)
    }
    if heard.isEmpty, let reason = problem.withLock({ $0 }) { throw .unavailable(reason) }
    return heard
  }

  /// Waits for a device of one of these kinds and then two seconds for more, and lists them,
  /// strongest first. If the task is cancelled, it lists none.
  func nearest(
    _ kinds: Set<DeviceKind>, among drivers: [Driver],
    onProblem: @escaping @Sendable (String?) async -> Void
  ) async -> [Advertisement] {
    let kinds = kinds.contains(.trainer) ? kinds.union(Set.trainers) : kinds
    let heard = await hear(kinds, among: drivers, onProblem: onProblem) { firstDevice in
      for await _ in firstDevice.subscribe() {}
      try await self.clock.sleep(for: .seconds(2))
    }
    return Task.isCancelled ? [] : heard
  }

  private func hear(
    _ kinds: Set<DeviceKind>, among drivers: [Driver],
    onProblem: @escaping @Sendable (String?) async -> Void,
    until end: @escaping @Sendable (_ firstDevice: Broadcaster<Never>) async throws -> Void
  ) async -> [Advertisement] {
    let heard = Locked<[String: Advertisement]>([:])
    let firstDevice = Broadcaster<Never>(limit: 1)
    try? await race {
      try await self.listen(drivers.scanFilter, onProblem: onProblem) { device in
        guard !drivers.kinds(of: device).isDisjoint(with: kinds) else { return }
        heard.withLock { $0[device.id] = device }
        firstDevice.finish()
      }
    } against: {
      try await end(firstDevice)
    }
    return heard.withLock { $0.values.strongestFirst }
  }
}

extension Sequence<Advertisement> {
  /// Those with no known signal come last, and equals go by id.
  package var strongestFirst: [Advertisement] {
    sorted { ($1.rssi ?? .min, $0.id) < ($0.rssi ?? .min, $1.id) }
  }
}
