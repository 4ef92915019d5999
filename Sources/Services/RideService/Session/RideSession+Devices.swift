import BLECore
import FitnessDevices
import Training
import WatthouseBasics
import WatthouseStore

/// A device's two-way connection with a ride.
struct Feed {
  enum Order: Sendable {
    case set(TrainerTarget?)
    /// The light load, ahead of any calibration.
    case lighten(assumingLoad: Bool)
  }

  let device: FitnessDevice
  var settings: DeviceSettings?
  var status: DeviceStatus
  /// A notification that is not in the capture yet. If it is live data, its readings come next, and
  /// the line must bear the time at which the ride took them.
  var pending: CaptureLine.Event?
  /// Whether it may hold a load from before the ride was interrupted.
  fileprivate var mayHoldOldLoad: Bool
  fileprivate let orders: AsyncStream<Order>.Continuation
  fileprivate let steering: Task<Void, Never>
  fileprivate let listening: Task<Void, Never>

  mutating func set(_ target: TrainerTarget?) {
    orders.yield(target == nil && mayHoldOldLoad ? .lighten(assumingLoad: true) : .set(target))
    mayHoldOldLoad = false
  }

  /// For the rider's own Pause and Finish. An automatic pause leaves a calibration alone, as the
  /// rider must stop pedalling for one.
  func lighten() {
    if status.capabilities.isControllable { orders.yield(.lighten(assumingLoad: false)) }
  }

  func close() async {
    listening.cancel()
    orders.yield(.set(nil))
    lighten()
    orders.finish()
    await steering.value
  }
}

extension RideSession {
  /// Takes up the devices that have joined the athlete's, and lets go of those that have left.
  func follow(_ assigned: [AssignedDevice]) async {
    for (id, feed) in feeds where !assigned.contains(where: { $0.id == id }) {
      take(.traffic(CaptureLine(time: .zero, device: id, event: .disconnect)), from: id)
      feeds[id] = nil
      await feed.close()
    }
    for member in assigned {
      if feeds[member.id] == nil { open(member) }
      guard !isScripted else { continue }
      var settings = member.settings
      settings.riderMass = ride.setup.mass
      await change(settings, of: member.id)
    }
  }

  /// Throws for a machine of another sport than the one that has been ridden.
  func admit(_ device: KnownDevice) throws(Refusal) {
    guard device.isMachine, let sport = ride.lockedSport,
      Discipline(kinds: device.kinds, name: device.name)?.sport != sport
    else { return }
    throw .conflict(
      "\(device.name ?? device.id) is not for \(sport.rawValue): finish first to use it")
  }

  func change(_ settings: DeviceSettings, of id: String) async {
    guard let feed = feeds[id], feed.settings != settings else { return }
    feeds[id]?.settings = settings
    capture.note(.settings(settings, device: id), at: now())
    await feed.device.update(settings)
  }

  private func open(_ member: AssignedDevice) {
    let (id, device, clock) = (member.id, member.device, surroundings.clock)
    let (orders, continuation) = AsyncStream<Feed.Order>.makeStream(
      bufferingPolicy: .bufferingNewest(16))
    feeds[id] = Feed(
      device: device, status: DeviceStatus(id: id), mayHoldOldLoad: recorder.isResumed,
      orders: continuation,
      steering: clock.spawn {
        for await order in orders {
          switch order {
          case .set(let target): await device.set(target)
          case .lighten(let assumingLoad): await device.lighten(assumingLoad: assumingLoad)
          }
        }
      },
      listening: clock.spawn {
        for await event in await device.eventsForCapture() { await self.take(event, from: id) }
      })
  }

  private func take(_ event: DeviceEvent, from id: String) {
    guard let feed = feeds[id] else { return }
    let time = now()
    switch event {
    case .packet(let packet):
      feeds[id]?.pending = nil
      let line = CaptureLine.Event.notification(Packet(packet.characteristic, bytes: packet.bytes))
      // A packet that cannot be decoded is no sign of life.
      let isSound = (try? packet.carried.get()) != nil
      handle(isSound ? .readings(packet.readings, from: id) : .tick, at: time) {
        $0.record(line, of: id, at: time)
      }
    case .traffic(let line):
      if let pending = feeds[id]?.pending.take() { capture.record(pending, of: id, at: time) }
      switch line.event {
      case .notification: feeds[id]?.pending = line.event
      case .disconnect:
        handle(.deviceLost(id), at: time) { $0.record(.disconnect, of: id, at: time) }
      default: capture.record(line.event, of: id, at: time)
      }
    case .status(let status):
      feeds[id]?.status = status
      let old = feed.status
      if status.state == .ready,
        (old.state, old.kinds, old.capabilities) != (.ready, status.kinds, status.capabilities)
      {
        handle(
          .device(
            id, kinds: status.kinds, capabilities: status.capabilities, name: status.name,
            takesWorkouts: status.takesWorkouts),
          at: time)
        if ride.uses(device: id) { recorder.include(KnownDevice(status).participant, as: id) }
      }
      publishStatus()
    }
  }
}
