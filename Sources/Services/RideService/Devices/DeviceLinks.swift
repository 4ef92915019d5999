import BLECore
import FitnessDevices
import WatthouseSystemCalls

/// The open links: one for each device, however many athletes want it.
struct DeviceLinks {
  struct Entry {
    let device: FitnessDevice
    var status: DeviceStatus
    var readings = Readings()
    /// Only a simulated device can be told to be out of range.
    var isInRange = true
    /// The buttons that are down.
    fileprivate var held: Set<String> = []
    var calibration: CalibrationState?
    var calibrating: Task<Void, Never>?
    fileprivate var settings: DeviceSettings
    fileprivate let listening: Task<Void, Never>
  }

  struct Wish {
    let device: KnownDevice
    let settings: DeviceSettings
    /// A ride is the only writer of its devices' settings, since its capture must have each change.
    let isInRide: Bool
  }

  private let radios: Radios
  private var entries: [String: Entry] = [:]
  /// Ends when every change of settings has reached its device.
  private var writing: Task<Void, Never>?
  /// Ends when every link that was let go of has closed.
  private(set) var closing: Task<Void, Never>?

  init(radios: Radios) { self.radios = radios }

  var ids: [String] { entries.keys.sorted() }

  subscript(id: String) -> Entry? {
    get { entries[id] }
    set { if entries[id] != nil, let newValue { entries[id] = newValue } }
  }

  /// Opens the links to these devices, closes the others, and passes on changed settings.
  mutating func keep(
    _ wishes: [Wish], onEvent: @escaping @Sendable (DeviceEvent, _ id: String) async -> Void
  ) {
    for id in entries.keys where !wishes.contains(where: { $0.device.id == id }) { close(id) }
    for wish in wishes.sorted(by: { $0.device.id < $1.device.id }) {
      let id = wish.device.id
      guard let entry = entries[id] else {
        open(wish, onEvent: onEvent)
        continue
      }
      guard !wish.isInRide, entry.settings != wish.settings else { continue }
      entries[id]?.settings = wish.settings
      write(wish.settings, to: entry.device)
    }
  }

  /// Takes a device's new status, and tells whether the device has just shown what it is.
  mutating func take(_ status: DeviceStatus, of id: String) -> Bool {
    guard let old = entries[id]?.status else { return false }
    var status = status
    status.name = status.name ?? old.name
    if status.kinds.isEmpty { status.kinds = old.kinds }
    entries[id]?.status = status
    if status.state != .ready {
      entries[id]?.readings = Readings()
      entries[id]?.held = []
    }
    return status.state == .ready && (old.state != .ready || old.kinds != status.kinds)
  }

  /// The buttons that these events press. One half of a Zwift Ride also relays the other's, so a
  /// button that is down on a device for which `isPartner` holds does not count again.
  mutating func presses(
    among events: [AthleteEvent], from id: String, isPartner: (_ id: String) -> Bool
  ) -> [String] {
    events.compactMap { event in
      if case .released(let button) = event { entries[id]?.held.remove(button) }
      guard case .pressed(let button) = event else { return nil }
      entries[id]?.held.insert(button)
      let isRelayed = entries.contains { $0 != id && $1.held.contains(button) && isPartner($0) }
      return isRelayed ? nil : button
    }
  }

  private mutating func write(_ settings: DeviceSettings, to device: FitnessDevice) {
    writing = radios.clock.spawn { [earlier = writing] in
      await earlier?.value
      await device.update(settings)
    }
  }

  private mutating func open(
    _ wish: Wish, onEvent: @escaping @Sendable (DeviceEvent, String) async -> Void
  ) {
    let known = wish.device
    let device = FitnessDevice(
      remembered: known.id, name: known.name, kinds: known.kinds,
      radio: radios.radio(reaching: known.id), settings: wish.settings)
    let listening = radios.clock.spawn { [closing] in
      // The same device may still be closing, and would take the new link down with it.
      await closing?.value
      let events = await device.events()
      await device.start()
      for await event in events { await onEvent(event, known.id) }
      await device.stop()
    }
    entries[known.id] = Entry(
      device: device, status: known.status, settings: wish.settings, listening: listening)
  }

  private mutating func close(_ id: String) {
    guard let entry = entries.removeValue(forKey: id) else { return }
    entry.listening.cancel()
    entry.calibrating?.cancel()
    closing = radios.clock.spawn { [earlier = closing, isReplay = radios.replay != nil] in
      await entry.device.stop()
      if !isReplay, let warning = await entry.device.status.loadWarning {
        Console.note("watthouse: warning: " + Console.harmless(warning))
      }
      await earlier?.value
    }
  }
}
