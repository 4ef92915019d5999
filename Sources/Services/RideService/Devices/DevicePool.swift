import BLECore
import FitnessDevices
import FitnessSimulator
import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls

/// Holds the links to devices: one for each device, however many athletes want it.
package actor DevicePool {
  struct OpenDevice {
    let device: FitnessDevice
    var status: DeviceStatus
    var readings = Readings()
    var isInRange = true
    var calibration: (state: String, message: String)?
    var tasks: [Task<Void, Never>] = []
  }

  nonisolated let radios: Radios
  let store: Store
  let events: EventHub?
  var kits: [Int: Kit] = [:]
  var open: [String: OpenDevice] = [:]
  var heard: [String: Advertisement] = [:]
  var settings: [String: DeviceSettings] = [:]
  var scans = 0
  var radioProblem: String?
  var hasAntKey = false
  var openBridge: (athleteId: Int, devices: AsyncStream<[FitnessDevice]>.Continuation)?
  var bridgeProblem: String?
  var bridgeTasks: [Task<Void, Never>] = []
  let changes = Broadcaster<Void>(limit: 1)
  var publishedAt = Duration.zero
  private var closing: Task<Void, Never>?
  private var idleTimer: Task<Void, Never>?
  private var demoRiders = 0

  init(radios: Radios, store: Store, events: EventHub?) {
    self.radios = radios
    self.store = store
    self.events = events
  }

  var clock: any Timeline { radios.clock }

  /// Connects an athlete's devices, and looks for the kinds that are missing.
  package func wake(_ athleteId: Int) async {
    await load(athleteId)
    guard var kit = kits[athleteId] else { return }
    kit.isAwake = true
    if !kit.isNamed, kit.demoRider == nil, kit.ride == nil {
      kit.choose(from: nil)
      if kit.choosing == nil, kit.needsScan {
        kit.choosing = clock.spawn { await self.choose(for: athleteId) }
      }
    }
    kits[athleteId] = kit
    reconcile()
    noteActivity()
  }

  /// Closes every link.
  func close() async {
    idleTimer?.cancel()
    await stopBridge()
    rest(evenInRides: true)
    await closing?.value
  }

  /// Starts the minute after which, with no page open, links outside rides are closed.
  func noteActivity() {
    idleTimer?.cancel()
    guard let events, events.openPages == 0,
      kits.values.contains(where: { $0.isAwake && $0.ride == nil })
    else { return }
    idleTimer = clock.spawn { [clock] in
      if (try? await clock.sleep(for: .seconds(60))) != nil { await self.rest(evenInRides: false) }
    }
  }

  private func rest(evenInRides: Bool) {
    for (id, kit) in kits where evenInRides || (kit.ride == nil && openBridge?.athleteId != id) {
      kit.choosing?.cancel()
      kits[id]?.choosing = nil
      kits[id]?.isAwake = false
    }
    reconcile()
  }

  /// Reads what is stored for an athlete. A failing database is no reason not to ride.
  func load(_ athleteId: Int) async {
    let before = kits[athleteId]?.stored
    let stored = try? await clock.withTimePaused { [store] in
      try await store.read { try $0.deviceRecords(athleteId: athleteId) }
    }
    hasAntKey = stored?.antKey != nil
    for (id, value) in stored?.settings ?? [:] where open[id] == nil { settings[id] = value }
    if let kit = kits[athleteId] {
      // A change of its own, made while the database was read, is the newer one.
      guard let stored, kit.stored == before, kit.remembered == before, stored.remembered != before
      else { return }
      kits[athleteId]?.adopt(stored.remembered)
      return reconcile()
    }
    kits[athleteId] = Kit()
    kits[athleteId]?.adopt(stored?.remembered ?? [])
    if !radios.named.isEmpty {
      name(radios.named, for: athleteId)
    } else if radios.real == nil {
      await startDemo(for: athleteId)
    }
  }

  /// `ridden` has the names by which a device is found if its address has changed.
  func name(_ ids: [String], ridden: [KnownDevice] = [], for athleteId: Int) {
    let devices = ids.map(known).map { device in
      device.name == nil ? ridden.first { $0.id == device.id } ?? device : device
    }
    kits[athleteId]?.inUse = devices
    kits[athleteId]?.isNamed = true
    guard let first = ids.first, ids.allSatisfy(\.isDemoDevice) else {
      kits[athleteId]?.demoRider = nil
      return
    }
    let rider = first.split(separator: ":").last.flatMap { Int($0) } ?? 1
    kits[athleteId]?.demoRider = rider
    demoRiders = max(demoRiders, 1)
  }

  func startDemo(for athleteId: Int) async {
    let taken = kits.filter { $0.key != athleteId }.values.compactMap(\.demoRider)
    let rider = (1...).first { !taken.contains($0) } ?? 1
    let suffix = rider == 1 ? "" : ":\(rider)"
    kits[athleteId]?.choosing?.cancel()
    kits[athleteId]?.choosing = nil
    kits[athleteId]?.demoRider = rider
    kits[athleteId]?.inUse = [DeviceKind.trainer, .heartRate].map {
      KnownDevice(id: "demo:\($0.rawValue)\(suffix)", kinds: [$0])
    }
    while demoRiders < rider {
      demoRiders += 1
      if demoRiders > 1 { await radios.simulator.addRider() }
    }
    clock.spawn { await self.scan(self.radios.demo, for: .seconds(1)) }
  }

  func known(_ id: String) -> KnownDevice {
    let listed = kits.values.flatMap { $0.inUse + $0.remembered }.first { $0.id == id }
    var device = heard[id].map(KnownDevice.init) ?? listed ?? KnownDevice(id: id, kinds: [])
    if let status = open[id]?.status { (device.name, device.kinds) = (status.name, status.kinds) }
    return device
  }

  /// Changes a kit, and stores what it remembers if that has changed.
  func change(_ athleteId: Int, _ edit: (inout Kit) -> Void) async throws {
    guard var kit = kits[athleteId] else { return }
    let before = kit.remembered
    edit(&kit)
    kits[athleteId] = kit
    reconcile()
    guard kit.remembered != before else { return }
    try await clock.withTimePaused { [store, remembered = kit.remembered] in
      try await store.write { try $0.remember(remembered, athleteId: athleteId) }
    }
    kits[athleteId]?.stored = kit.remembered
  }

  /// Opens what is wanted, closes the rest, and tells the rides and the pages.
  func reconcile() {
    let wanted = kits.values.filter(\.isAwake).flatMap(\.inUse)
    for (id, old) in open where !wanted.contains(where: { $0.id == id }) {
      open[id] = nil
      for task in old.tasks { task.cancel() }
      closing = clock.spawn { [earlier = closing, isReplay = radios.replay != nil] in
        await old.device.stop()
        if !isReplay, let warning = await old.device.status.loadWarning {
          Console.note("watthouse: warning: " + Console.harmless(warning))
        }
        await earlier?.value
      }
    }
    for known in wanted.sorted(by: { $0.id < $1.id }) where open[known.id] == nil {
      let id = known.id
      let radio = id.isDemoDevice ? radios.demo : radios.real ?? radios.demo
      let device = FitnessDevice(
        remembered: id, name: known.name, kinds: known.kinds, radio: radio,
        settings: settings(of: id))
      let watcher = clock.spawn { [closing] in
        // The same device may still be closing, and would take the new link down with it.
        await closing?.value
        let events = await device.events()
        await device.start()
        for await event in events { await self.take(event, from: id) }
        await device.stop()
      }
      open[id] = OpenDevice(device: device, status: known.status, tasks: [watcher])
    }
    for (athleteId, kit) in kits { kit.ride?.devices.yield(devices(of: athleteId)) }
    if let openBridge { openBridge.devices.yield(devices(of: openBridge.athleteId).map(\.device)) }
    publish()
  }

  func devices(of athleteId: Int) -> [AssignedDevice] {
    (kits[athleteId]?.inUse ?? []).compactMap { known in
      open[known.id].map {
        AssignedDevice(id: known.id, device: $0.device, settings: settings(of: known.id))
      }
    }
  }

  private func take(_ event: DeviceEvent, from id: String) async {
    guard let old = open[id]?.status else { return }
    switch event {
    case .status(var status):
      status.name = status.name ?? old.name
      if status.kinds.isEmpty { status.kinds = old.kinds }
      open[id]?.status = status
      if status.state != .ready { open[id]?.readings = Readings() }
      publish()
      guard status.state == .ready, old.state != .ready || old.kinds != status.kinds else { return }
      // A device that was named by the start of its name has its settings under its address.
      if settingsKey(of: id) != id, let stored = settings[status.id] {
        await open[id]?.device.update(stored)
      }
      let learnt = KnownDevice(id: id, name: status.name, kinds: status.kinds)
      for athleteId in kits.keys { try? await change(athleteId) { $0.learn(learnt) } }
    case .packet(let packet):
      open[id]?.readings = packet.readings
      events?.publish("packet", packet.json(device: id), to: .thoseWhoAsk)
      if clock.now - publishedAt >= .seconds(1) { publish() }
    case .traffic(let line):
      if let json = line.controlJSON(device: id) {
        events?.publish("packet", json, to: .thoseWhoAsk)
      }
    }
  }
}
