import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseStore

/// Keeps the links in step with what the athletes have chosen, and tells the rides and the pages.
///
/// The rules are in its parts: ``Household`` has the choices, ``DeviceLinks`` the links,
/// ``NearbyDevices`` what the scans have heard, and ``DevicesView`` what a page shows.
package actor DevicePool {
  /// How long links outside rides stay open once no page is.
  private static let idleTime = Duration.seconds(60)

  nonisolated let radios: Radios
  let store: Store
  let events: (any EventPublisher)?
  var household = Household()
  var links: DeviceLinks
  var nearby = NearbyDevices()
  var bridge = BridgeState()
  /// By athlete.
  var claims: [Int: RideClaim] = [:]
  /// By athlete: the scans that fill the gaps in their choice.
  var choosing: [Int: Task<Void, Never>] = [:]
  /// By ``settingsKey(of:)``.
  var storedSettings: [String: DeviceSettings] = [:]
  var hasAntKey = false
  let changes = Broadcaster<Void>(limit: 1)
  private var publishedAt = Duration.zero
  private var idleTimer: Task<Void, Never>?

  init(radios: Radios, store: Store, events: (any EventPublisher)?) {
    self.radios = radios
    self.store = store
    self.events = events
    links = DeviceLinks(radios: radios)
  }

  var clock: any Timeline { radios.clock }

  /// Connects an athlete's devices, and looks for the kinds that are missing.
  package func wake(_ athleteId: Int) async {
    await load(athleteId)
    guard var chosen = household[athleteId] else { return }
    chosen.isAwake = true
    if chosen.followsScans {
      chosen.choose(from: nil)
      if choosing[athleteId] == nil, chosen.needsScan {
        choosing[athleteId] = clock.spawn { await self.choose(for: athleteId) }
      }
    }
    household[athleteId] = chosen
    reconcile()
    restartIdleTimer()
  }

  /// Closes every link.
  func close() async {
    idleTimer?.cancel()
    await stopBridge()
    disconnect { _ in true }
    await links.closing?.value
  }

  /// Closes an athlete's links now, unless a ride or the bridge needs them.
  func disconnect(_ athleteId: Int) {
    if isIdle(athleteId) { disconnect { $0 == athleteId } }
  }

  func restartIdleTimer() {
    idleTimer?.cancel()
    guard let events, events.openPages == 0,
      household.athletes.values.contains(where: { $0.isAwake && $0.rideId == nil })
    else { return }
    idleTimer = clock.spawn { [clock] in
      if (try? await clock.sleep(for: Self.idleTime)) != nil { await self.disconnectIdle() }
    }
  }

  private func isIdle(_ athleteId: Int) -> Bool {
    claims[athleteId] == nil && bridge.athleteId != athleteId
  }

  private func disconnectIdle() { disconnect(where: isIdle) }

  private func disconnect(where isDue: (_ athleteId: Int) -> Bool) {
    for id in household.athletes.keys where isDue(id) {
      choosing.removeValue(forKey: id)?.cancel()
      household[id]?.isAwake = false
    }
    reconcile()
  }

  /// Reads what is stored for an athlete. If the database fails, the ride goes ahead without it.
  package func load(_ athleteId: Int) async {
    let before = household[athleteId]?.stored
    let records = try? await clock.withTimePaused { [store] in
      try await store.read { try $0.deviceRecords(athleteId: athleteId) }
    }
    hasAntKey = records?.antKey != nil
    for (id, value) in records?.settings ?? [:] where links[id] == nil {
      storedSettings[id] = value
    }
    let isNew = household[athleteId] == nil
    var chosen = household[athleteId] ?? AthleteDevices()
    chosen.riderMass = records?.riderMass ?? chosen.riderMass
    chosen.buttonActions = records?.buttonActions ?? chosen.buttonActions
    // A change that was made while the database was read is the newer one.
    let isCurrent = chosen.stored == before && chosen.remembered == before
    let isChanged = isCurrent && records.map { $0.remembered != before } == true
    if isNew || isChanged { chosen.adopt(records?.remembered ?? []) }
    household[athleteId] = chosen
    if isChanged { reconcile() }
    guard isNew else { return }
    if !radios.named.isEmpty {
      let named = radios.named.map(known)
      household[athleteId]?.name(named)
    } else if radios.real == nil {
      await startDemo(for: athleteId)
    }
  }

  /// The most that is known of a device.
  func known(_ id: String) -> KnownDevice {
    var device =
      nearby.heard[id].map(KnownDevice.init) ?? household.listed(id)
      ?? KnownDevice(id: id, kinds: [])
    if let status = links[id]?.status { (device.name, device.kinds) = (status.name, status.kinds) }
    return device
  }

  /// Changes an athlete's choice, and stores what they remember if that has changed.
  func change(_ athleteId: Int, _ edit: (inout AthleteDevices) -> Void) async throws {
    guard var chosen = household[athleteId] else { return }
    let before = chosen.remembered
    edit(&chosen)
    household[athleteId] = chosen
    reconcile()
    guard chosen.remembered != before else { return }
    try await clock.withTimePaused { [store, remembered = chosen.remembered] in
      try await store.write { try $0.remember(remembered, athleteId: athleteId) }
    }
    household[athleteId]?.stored = chosen.remembered
  }

  /// Opens what is wanted, closes the rest, and tells the rides, the bridge and the pages.
  func reconcile() {
    let wishes = household.wanted.map { device, athlete in
      DeviceLinks.Wish(
        device: device, settings: settings(of: device.id, for: athlete),
        isInRide: athlete.rideId != nil)
    }
    links.keep(wishes) { await self.take($0, from: $1) }
    for (athleteId, claim) in claims { claim.devices.yield(devices(of: athleteId)) }
    if let id = bridge.athleteId { bridge.devices?.yield(devices(of: id).map(\.device)) }
    publish()
  }

  func devices(of athleteId: Int) -> [AssignedDevice] {
    guard let chosen = household[athleteId] else { return [] }
    return chosen.inUse.compactMap { known in
      links[known.id].map {
        AssignedDevice(
          id: known.id, device: $0.device, settings: settings(of: known.id, for: chosen))
      }
    }
  }

  func publish() {
    publishedAt = clock.now
    changes.send(())
    for athleteId in household.athletes.keys { events?.publish(.devices, view(of: athleteId)) }
  }

  /// What an athlete's devices page shows.
  package func view(of athleteId: Int) -> DevicesView {
    DevicesView(
      athleteId: athleteId, household: household, links: links, nearby: nearby, bridge: bridge,
      isDemoOnly: radios.real == nil, hasAntKey: hasAntKey, known: known, settingsKey: settingsKey,
      settings: storedSettings)
  }

  private func take(_ event: DeviceEvent, from id: String) async {
    guard links[id] != nil else { return }
    switch event {
    case .status(let status):
      let isIdentified = links.take(status, of: id)
      publish()
      guard isIdentified, let status = links[id]?.status else { return }
      let learnt = KnownDevice(id: id, name: status.name, kinds: status.kinds)
      // This also gives a device that was named by the start of its name its address's settings.
      for athleteId in household.athletes.keys {
        try? await change(athleteId) { $0.learn(learnt) }
      }
    case .packet(let packet):
      links[id]?.readings = packet.readings
      if !packet.events.isEmpty { await take(packet.events, from: id) }
      events?.publish(.packet, PacketReport(packet, device: id))
      if clock.now - publishedAt >= .seconds(1) { publish() }
    case .traffic(let line):
      if let report = PacketReport(line, device: id) { events?.publish(.packet, report) }
    }
  }
}
