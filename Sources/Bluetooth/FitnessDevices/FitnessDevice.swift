@_exported import BLECore
@_exported import FitnessProfiles
@_exported import FitnessUnits
import WatthouseBasics

/// A trainer, an erg or a sensor, kept connected and driven by the best protocol that it speaks.
///
/// Between ``start()`` and ``stop()`` it comes back after every drop-out, takes control again and
/// sends the current target again. Only ``stop()`` closes the link: the device's streams are
/// observers, which outlast it and end when their reader is cancelled.
public actor FitnessDevice {
  /// What is known of the device now.
  public private(set) var status: DeviceStatus {
    didSet { if status != oldValue { eventBroadcaster.send(.status(status)) } }
  }

  private let radio: Radio
  package nonisolated var clock: any Timeline { radio.clock }
  private var customDriver: Driver?
  /// The kinds to look for, as long as no device is named or has been found.
  private let nearestKinds: Set<DeviceKind>
  private var demand: ControlDemand {
    didSet {
      session?.control?.want(demand)
      watchLoad()
    }
  }
  private let held = Locked(HeldLoad())
  /// Runs while a light load is owed, and calls the load stuck if that lasts.
  private var loadWatch: Task<Void, Never>?
  private var connecting: Task<Void, Never>?
  private var closing: Task<Void, Never>?
  private var session: Session?
  private let eventBroadcaster = Broadcaster<DeviceEvent>(limit: 1024)
  private let athleteBroadcaster = Broadcaster<AthleteEvent>(limit: 256)
  private let readingsBroadcaster = Broadcaster<Readings>(limit: 256)

  /// What lasts as long as one link.
  private struct Session {
    var decoder: DeviceDecoder
    var control: ControlLoop?
    /// What a capture that begins later needs in order to replay.
    var setUp: [CaptureLine.Event] = []
  }

  /// The device with this id, or the first fitness device heard whose name starts with this text.
  public init(_ device: String, radio: Radio, settings: DeviceSettings = DeviceSettings()) {
    self.radio = radio
    status = DeviceStatus(id: device)
    nearestKinds = []
    demand = ControlDemand(settings: settings.bounded)
  }

  /// A device that was connected before. If it changes its address, as a phone does, it is found
  /// by its name and its kinds, and ``status`` then has the new address.
  package init(
    remembered id: String, name: String?, kinds: Set<DeviceKind>, radio: Radio,
    settings: DeviceSettings = DeviceSettings()
  ) {
    self.radio = radio
    var known = DeviceStatus(id: id)
    (known.name, known.kinds) = (name, kinds)
    status = known
    nearestKinds = []
    demand = ControlDemand(settings: settings.bounded)
  }

  /// The device of one of these kinds that has the strongest signal in the two seconds after the
  /// first is heard. Once found, it is never swapped for another. `[.trainer]` asks for any trainer.
  public init(
    nearest kinds: Set<DeviceKind>, radio: Radio, settings: DeviceSettings = DeviceSettings()
  ) {
    self.radio = radio
    status = DeviceStatus(id: "")
    nearestKinds = kinds
    demand = ControlDemand(settings: settings.bounded)
  }

  /// A device that a driver of the app's own knows: the one with this id or this start of a name, or
  /// else the nearest. The standard services that it has fill in the values that the driver lacks.
  public init<Custom: DeviceDriver>(
    _ device: String? = nil, driver: Custom.Type, radio: Radio,
    settings: DeviceSettings = DeviceSettings()
  ) {
    self.radio = radio
    customDriver = Driver(driver)
    var known = DeviceStatus(id: device ?? "")
    known.kinds = [Custom.kind]
    status = known
    nearestKinds = [Custom.kind]
    demand = ControlDemand(settings: settings.bounded)
  }

  /// Begins to look for the device and to keep it connected. It returns at once.
  public func start() {
    guard connecting == nil else { return }
    connecting = radio.clock.spawn { [closing] in
      await closing?.value
      await self.keepConnected()
    }
  }

  /// Takes the load off a trainer and closes the link. It works in a cancelled task too.
  ///
  /// It interrupts a calibration, and tries for up to 7 s. If the trainer takes no light load in that
  /// time, ``DeviceStatus/isLoadStuck`` is true afterwards.
  public func stop() async {
    if let connecting {
      self.connecting = nil
      lighten()
      // A target that is under way can be a load too.
      let limit = Duration.seconds(demand.hasLoaded ? 7 : 1.5)
      closing = radio.clock.spawn { [clock = radio.clock, control = session?.control] in
        try? await clock.withTimeout(limit) { await control?.settled() }
        connecting.cancel()
        await connecting.value
      }
    }
    await closing?.value
    guard connecting == nil else { return }
    demand.hasLoaded = demand.target != nil
    loadWatch.take()?.cancel()
    status.isLoadStuck = owesLight
  }

  /// Sets a trainer's load, or with `nil` makes it light. It returns at once, and the newest target
  /// wins. If the trainer does not take it, ``DeviceStatus/controlProblem`` says why.
  public func set(_ target: TrainerTarget?) {
    demand = ControlDemand(
      target: target, hasLoaded: demand.hasLoaded || target != nil, settings: demand.settings)
  }

  /// Makes the load light, and interrupts a calibration. With `assumingLoad`, it does so though this
  /// process has set no target, as after a crash.
  package func lighten(assumingLoad: Bool = false) {
    if assumingLoad { held.withLock { $0.suspectLoad() } }
    session?.control?.interruptCalibration()
    demand.target = nil
  }

  /// Changes the settings, from the next packet on. A new wind reaches the trainer at once.
  public func update(_ settings: DeviceSettings) { demand.settings = settings.bounded }

  /// The device's current values after each packet, and empty ones when the link drops.
  ///
  /// A value that has not been sent for 3 s is dropped, except those that come once a stroke. A
  /// reader that falls over 256 behind loses the oldest.
  public nonisolated func readings() -> AsyncStream<Readings> { readingsBroadcaster.subscribe() }

  /// What the athlete does from now on: presses of buttons, and a monitor's finished splits. When the
  /// link drops, the buttons that were down are released.
  public nonisolated func athleteEvents() -> AsyncStream<AthleteEvent> {
    athleteBroadcaster.subscribe()
  }

  /// The current status, and then all that happens. A reader that falls over 1,024 events behind
  /// loses the oldest.
  public func events() -> AsyncStream<DeviceEvent> {
    eventBroadcaster.subscribe(first: [.status(status)])
  }

  /// Every record that a Concept2 PM5 sends, whether directly or multiplexed.
  public nonisolated func pm5Records() -> some AsyncSequence<PM5.Record, Never> & Sendable {
    eventBroadcaster.subscribe().compactMap { event -> PM5.Record? in
      guard case .packet(let packet) = event else { return nil }
      return try? PM5.Record(Packet(packet.characteristic, bytes: packet.bytes))
    }
  }

  /// Calibrates the device, telling the rider what to do. A trainer's load is taken off first, and
  /// targets wait meanwhile.
  ///
  /// The stream ends after ``CalibrationStep/finished(offset:spinDownTime:)``, or throws.
  /// Cancelling its reader abandons the calibration.
  public func calibrate(_ calibration: Calibration) -> AsyncThrowingStream<
    CalibrationStep, any Error
  > {
    let (steps, continuation) = AsyncThrowingStream<CalibrationStep, any Error>.makeStream(
      bufferingPolicy: .bufferingNewest(16))
    let task = radio.clock.spawn {
      do {
        let name = calibration == .spinDown ? "a spin-down" : "a zero offset"
        let control = try await self.control(offering: name) {
          $0.calibrations.contains(calibration)
        }
        continuation.yield(try await control.calibrate(calibration) { continuation.yield($0) })
        continuation.finish()
      } catch {
        continuation.finish(throwing: error)
      }
    }
    continuation.onTermination = { _ in task.cancel() }
    return steps
  }

  /// Ends whatever workout a PM5 is running, and puts this one on its screen.
  public func program(_ workout: PM5.Workout) async throws {
    let control = try control(offering: "programmed workouts") { $0.takesWorkouts }
    try await control.exclusively { try await $0.program(workout) }
  }

  /// As ``events()``, for a capture that begins in the middle of a link.
  ///
  /// The link's set-up comes first, as if it happened now: the connection, the reads and the
  /// handshake. Every other packet so far is forgotten, so that the readings from here on equal
  /// those of the capture's replay.
  package func eventsForCapture() -> AsyncStream<DeviceEvent> {
    session?.decoder.resetBaselines()
    let now = now
    var (traffic, packets): ([DeviceEvent], [DeviceEvent]) = ([], [])
    for event in session?.setUp ?? [] {
      traffic.append(.traffic(CaptureLine(time: now, device: status.id, event: event)))
      if case .notification(let packet) = event,
        let decoded = session?.decoder.decode(packet, at: now, settings: demand.settings)
      {
        packets.append(.packet(decoded))
      }
    }
    return eventBroadcaster.subscribe(first: traffic + [.status(status)] + packets)
  }

  private func control(offering name: String, _ isOffered: @Sendable (DeviceStatus) -> Bool)
    throws(DeviceError) -> ControlLoop
  {
    guard status.state == .ready else { throw .notConnected }
    guard isOffered(status), let control = session?.control else { throw .unsupported(name) }
    return control
  }
}

// MARK: - A load that sticks

extension FitnessDevice {
  private var owesLight: Bool {
    let target = demand.target
    return held.withLock { $0.owesLight(wanting: target) }
  }

  private func watchLoad() {
    guard owesLight else {
      loadWatch.take()?.cancel()
      status.isLoadStuck = false
      return
    }
    guard loadWatch == nil else { return }
    loadWatch = radio.clock.spawn { [clock = radio.clock] in
      try? await clock.sleep(for: .seconds(3))
      await self.showStuckLoad()
    }
  }

  private func showStuckLoad() { if !Task.isCancelled { status.isLoadStuck = true } }
}

// MARK: - The link

extension FitnessDevice {
  private var now: Duration { .milliseconds(Int64(saturating: radio.clock.now.inSeconds * 1000)) }

  private func keepConnected() async {
    let wanted = customDriver.map { [$0] } ?? Driver.all
    if status.id.isEmpty {
      status.state = .scanning
      let heard = await radio.nearest(nearestKinds, among: wanted) { await self.show(problem: $0) }
      guard let found = heard.first else { return show(ConnectionStatus()) }
      status.id = found.id
    }
    var filter = ScanFilter(remembered: status.id, name: status.name, kinds: status.kinds)
    filter.services = wanted.scanFilter.services
    await radio.keepConnected(to: filter) {
      await self.show($0)
    } session: {
      try await self.drive($0)
    }
    show(ConnectionStatus())
  }

  private func show(problem: String?) { status.problem = problem }

  private func show(_ connection: ConnectionStatus) {
    var next = status
    next.state = connection.state == .ready ? .discovering : connection.state
    next.problem = connection.problem
    (next.isUnderControl, next.controlProblem) = (false, nil)
    if let device = connection.device {
      (next.id, next.name, next.rssi) = (device.id, device.name ?? next.name, device.rssi)
      if next.kinds.isEmpty { next.kinds = device.kinds }
    }
    status = next
  }

  private func show(_ control: ControlReport) {
    var next = status
    next.capabilities = control.abilities.capabilities
    next.calibrations = control.abilities.calibrations
    next.takesWorkouts = control.abilities.takesWorkouts
    next.isUnderControl = control.isUnderControl
    next.controlProblem = next.kinds.contains(where: \.isMachine) ? control.problem : nil
    status = next
    watchLoad()
  }

  private func drive(_ plainLink: any Link) async throws {
    let known = (customDriver.map { [$0] } ?? []) + Driver.all
    let decoder = DeviceDecoder(attributes: plainLink.attributes, name: status.name, among: known)
    guard let best = decoder.drivers.first else {
      throw VendorLock(name: status.name) as (any Error)? ?? DeviceError.unknownProtocol
    }
    let channel = ControlChannel(
      link: RecordingLink(plainLink) { await self.record($0) }, clock: radio.clock)
    let control = best.controller(channel).map { controller in
      ControlLoop(controller, demand: demand, held: held) { await self.show($0) }
    }
    session = Session(decoder: decoder, control: control)
    record(.connect(name: status.name, attributes: plainLink.attributes))
    defer {
      record(.disconnect)
      for button in session?.decoder.buttons ?? [] { athleteBroadcaster.send(.released(button)) }
      session = nil
      watchLoad()
      channel.close()
      readingsBroadcaster.send(Readings())
    }

    let packets = try await plainLink.everyPacket()
    await channel.link.readEach(best.reads)
    status.kinds = session?.decoder.kinds ?? []
    try await withThrowingDiscardingTaskGroup { group in
      group.addTask { for await packet in packets { await self.receive(packet, on: channel) } }
      if let control { await control.open() } else { show(.uncontrollable) }
      status.state = .ready
      group.addTask { await control?.run() }
      if let packet = best.keepAlive(plainLink.attributes, status.name ?? "") {
        group.addTask { await channel.write(packet, every: .seconds(5)) }
      }
      if best.requires == Characteristic.fitnessMachineControlPoint.uuid {
        group.addTask { await control?.restartBikeWhileOnlyZerosCome(on: channel) }
      }
      try await channel.link.subscribe(toData: decoder.drivers.map(\.characteristics))
      await channel.link.readEach(DeviceFacts.characteristics)
      try? await channel.link.subscribe(toData: [[Characteristic.batteryLevel.uuid]])
    }
  }

  private func receive(_ packet: Packet, on channel: ControlChannel) async {
    let time = now
    let decoded = session?.decoder.decode(packet, at: time, settings: demand.settings)
    let notice = session?.control?.notice(in: packet)
    record(.notification(packet), at: time, isData: decoded != nil, notice: notice)
    if let decoded {
      eventBroadcaster.send(.packet(decoded))
      for event in decoded.events { athleteBroadcaster.send(event) }
      switch decoded.carried {
      case .success: readingsBroadcaster.send(decoded.readings)
      case .failure: status.undecodablePackets += 1
      }
    }
    if let notice { await session?.control?.take(notice) }
    channel.deliver(packet)
  }

  private func record(
    _ event: CaptureLine.Event, at time: Duration? = nil, isData: Bool = false,
    notice: ControlNotice? = nil
  ) {
    guard let count = session?.setUp.count else { return }
    let line = CaptureLine(time: time ?? now, device: status.id, event: event)
    eventBroadcaster.send(.traffic(line))

    var isNeeded = notice?.changesCapabilities ?? false
    if case .read(let packet) = event {
      session?.decoder.learn(from: packet)
      isNeeded = true
    }
    // The rest of the handshake is only for the reader of a bug report.
    if count < (isNeeded ? 64 : isData ? 0 : 16) { session?.setUp.append(event) }

    guard let decoder = session?.decoder else { return }
    var next = status
    decoder.facts.apply(to: &next)
    if isData { next.kinds = decoder.kinds }
    if let lock = decoder.lock { next.problem = lock.description }
    status = next
  }
}
