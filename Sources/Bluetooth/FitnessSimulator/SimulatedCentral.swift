import BLECore
import FitnessUnits
import WatthouseBasics

/// The simulator's radio. It builds each device when it is first wanted, and runs it while it has a link.
actor SimulatedCentral: Central {
  nonisolated let radio = MemoryRadio(scheme: DemoID.scheme)
  private let clock: any Timeline
  private var riders: [Int: SimulatedRider]
  private var devices: [DemoID: SimulatedDevice] = [:]
  private var measuring: [DemoID: (task: Task<Void, Never>, links: Int)] = [:]
  /// The riders up to this number are heard by a scan that names no device.
  private nonisolated let ridersPresent = Locked(1)

  init(firstRider: SimulatedRider, clock: any Timeline) {
    riders = [1: firstRider]
    self.clock = clock
  }

  nonisolated func owns(_ device: String) -> Bool { radio.owns(device) }

  func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) async throws {
    if let device = filter.device, owns(device) {
      _ = await simulated(try DemoID(parsing: device))
      return await radio.scan(filter, found: found)
    }
    await addDevices(rider: 1)
    await radio.scan(filter) { [ridersPresent] device in
      let rider = (try? DemoID(parsing: device.id))?.rider ?? 1
      if rider <= ridersPresent.withLock({ $0 }) { found(device) }
    }
  }

  func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    let id = try DemoID(parsing: device.id)
    let simulated = await simulated(id)
    let link = try await radio.connect(
      to: Advertisement(id: id.description), discovering: discovering)
    let running = measuring[id] ?? (clock.spawn { await simulated.measure() }, links: 0)
    measuring[id] = (running.task, running.links + 1)
    clock.spawn {
      await link.closed()
      await self.linkClosed(to: id)
    }
    return link
  }

  func addRider() async -> SimulatedRider {
    let number = ridersPresent.withLock { count in
      count = min(count + 1, DemoID.riderNumbers.upperBound)
      return count
    }
    await addDevices(rider: number)
    return rider(number)
  }

  func addRiders(upTo count: Int) async {
    let wanted = min(count, DemoID.riderNumbers.upperBound)
    while ridersPresent.withLock({ $0 }) < wanted { _ = await addRider() }
  }

  func simulated(_ id: DemoID) async -> SimulatedDevice {
    if let simulated = devices[id] { return simulated }
    let built = await SimulatedDevice(
      id, rider: rider(id.rider), clock: clock
    ) {
      [weak radio] uuid in
      radio?.links(to: id.description).contains { $0.isNotifying(uuid) } ?? false
    }
    if let simulated = devices[id] { return simulated }  // Another caller built it meanwhile.
    devices[id] = built
    radio.add(built.server, id: id.description, rssi: id.rssi)
    return built
  }

  private func addDevices(rider: Int) async {
    for kind in DeviceKind.allCases { _ = await simulated(DemoID(kind: kind, rider: rider)) }
    _ = await simulated(DemoID(kind: .rower, rider: rider, model: DemoID.skiErg))
  }

  func rider(_ number: Int) -> SimulatedRider {
    let rider = riders[number] ?? SimulatedRider(seed: UInt64(number), clock: clock)
    riders[number] = rider
    return rider
  }

  private func linkClosed(to id: DemoID) {
    measuring[id]?.links -= 1
    if measuring[id]?.links == 0 { measuring.removeValue(forKey: id)?.task.cancel() }
  }
}
