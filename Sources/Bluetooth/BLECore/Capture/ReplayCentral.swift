import WatthouseBasics

/// Plays a capture's devices, under their recorded ids, to whoever connects to them.
///
/// Playing begins with the first scan, and the first packet waits for a subscriber. Reads get the
/// recorded answers, and writes are taken and dropped. A device with no recorded connection offers
/// just the characteristics that it notified on, so a driver finds no handshake to do.
public actor ReplayCentral: Central {
  private let capture: Capture
  private let clock: any Timeline
  private let ids: Set<String>
  private let onNote: @Sendable (String) async -> Void
  private var present: [String: Recorded] = [:]
  private var links: [String: ReplayLink] = [:]
  private var player: Task<Void, Never>?
  private var isStopped = false
  private let arrivals = Broadcaster<Advertisement>(limit: 256)
  private let firstSubscription = Broadcaster<Never>(limit: 1)
  private let end = Broadcaster<Never>(limit: 1)

  /// Give the ``Radio`` the same clock.
  public init(_ capture: Capture, clock: any Timeline = .system) {
    self.init(capture, clock: clock) { _ in }
  }

  /// `onNote` is given the text of each note when its time comes.
  package init(
    _ capture: Capture, clock: any Timeline = .system,
    onNote: @escaping @Sendable (String) async -> Void
  ) {
    self.capture = capture
    self.clock = clock
    self.onNote = onNote
    ids = Set(capture.devices)
  }

  public nonisolated func owns(_ device: String) -> Bool { ids.contains(device) }

  /// Returns when the last line has been played, or the task is cancelled.
  public func finished() async {
    if ids.isEmpty { startPlaying() }
    for await _ in end.subscribe() {}
  }

  /// Stops playing for good, and closes the links.
  public func stop() {
    isStopped = true
    if let player { player.cancel() } else { end.finish() }
    present = [:]
    for link in links.values { link.inbox.close() }
  }

  public func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) async {
    startPlaying()
    let here = present.values.map(\.advertisement).sorted { $0.id < $1.id }
    for await device in arrivals.subscribe(first: here) where filter.matches(device) {
      found(device)
    }
  }

  public func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    await discovering()
    guard let recorded = present[device.id] else {
      throw BluetoothError.connectionFailed(device: device.id, reason: "the capture has lost it")
    }
    let link = ReplayLink(recorded: recorded, subscribed: firstSubscription)
    links.updateValue(link, forKey: device.id)?.inbox.close()
    return link
  }

  private func startPlaying() {
    guard player == nil, !isStopped else { return }
    for device in capture.devices {
      guard let first = capture.lines.firstIndex(where: { $0.device == device }) else { continue }
      if case .connect = capture.lines[first].event { continue }
      present[device] = Recorded(capture.lines[first...], of: device)
    }
    player = clock.spawn {
      try? await self.play()
      self.end.finish()
    }
  }

  private func play() async throws {
    // An excerpt from late in a recording, or one stamped with the time of day, starts at once.
    let lead = capture.lines.first?.time ?? .zero
    var origin = clock.now - (lead > .seconds(60) ? lead : .zero)
    var hasListener = false
    for (index, line) in capture.lines.enumerated() {
      try await clock.sleep(until: origin + line.time)
      switch line.event {
      case .connect:
        links[line.device]?.inbox.close()
        let recorded = Recorded(capture.lines[index...], of: line.device)
        present[line.device] = recorded
        arrivals.send(recorded.advertisement)
      case .disconnect:
        present[line.device] = nil
        links[line.device]?.inbox.close()
      case .notification(let packet):
        if !hasListener {
          let began = clock.now
          _ = try? await clock.withTimeout(.seconds(10)) { [firstSubscription] in
            for await _ in firstSubscription.subscribe() {}
          }
          try await clock.sleep(for: .zero)
          origin += clock.now - began
          hasListener = true
        }
        links[line.device]?.inbox.deliver(packet)
      case .note(let text): await onNote(text)
      case .read, .write: break
      }
    }
    try await clock.sleep(for: .zero)
  }
}

/// What a capture tells of a device during one link.
private struct Recorded {
  var advertisement: Advertisement
  var attributes = AttributeTable()
  var reads: [BluetoothUUID: [UInt8]] = [:]

  /// Takes the lines from the link's first on.
  init(_ lines: ArraySlice<CaptureLine>, of device: String) {
    advertisement = Advertisement(id: device)
    for (index, line) in lines.enumerated() where line.device == device {
      switch line.event {
      case .connect(let name, let table):
        guard index == 0 else { return }
        advertisement = Advertisement(id: device, name: name, services: table.services)
        attributes = table
      case .disconnect: return
      case .notification(let packet):
        attributes.characteristics[packet.characteristic, default: []].insert(.notify)
      case .read(let packet):
        attributes.characteristics[packet.characteristic, default: []].insert(.read)
        reads[packet.characteristic] = reads[packet.characteristic] ?? packet.bytes
      case .write, .note: break
      }
    }
  }
}

private struct ReplayLink: Link {
  let recorded: Recorded
  let subscribed: Broadcaster<Never>
  let inbox = LinkInbox(canHang: false)

  var attributes: AttributeTable { recorded.attributes }

  func read(bytesOf characteristic: BluetoothUUID) throws -> [UInt8] {
    guard let bytes = recorded.reads[characteristic] else {
      throw BluetoothError.refused(.readNotPermitted)
    }
    return bytes
  }

  func write(bytes: [UInt8], to characteristic: BluetoothUUID) throws {
    guard !inbox.isClosed else { throw BluetoothError.disconnected }
  }

  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) { subscribed.finish() }
  func disconnect() { inbox.close() }
}
