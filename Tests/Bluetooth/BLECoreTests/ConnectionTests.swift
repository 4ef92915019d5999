import BLECore
import Testing
import WatthouseBasics

private struct Bench {
  let clock = VirtualClock()
  let air = MemoryRadio()
  let radio: Radio
  let states = Locked<[ConnectionStatus]>([])

  init(_ others: any Central...) { radio = Radio(others + [air], clock: clock) }

  func add(_ name: String, rssi: Int = -50) async {
    air.add(await GATTServer(name: name, services: [Counter()]), id: "memory:\(name)", rssi: rssi)
  }

  func keep(_ filter: ScanFilter) -> Task<Void, Never> {
    clock.spawn {
      await radio.keepConnected(to: filter) { status in
        states.withLock { $0.append(status) }
      } session: { link in
        _ = try await link.read(.step)
      }
    }
  }

  func states(after seconds: Int) async throws -> [ConnectionState] {
    try await clock.sleep(for: .seconds(seconds))
    return states.withLock { states in
      defer { states = [] }
      return states.map(\.state)
    }
  }
}

private struct SwitchedOff: Central {
  func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) throws {
    throw BluetoothError.unavailable("hci0 is off")
  }

  func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void) throws
    -> any Link
  {
    throw BluetoothError.unavailable("hci0 is off")
  }
}

@Test func comesBackToTheSameDeviceAndNoOther() async throws {
  let bench = Bench()
  try await bench.clock.run { () async throws in
    await bench.add("Neighbour", rssi: -80)
    await bench.add("Own", rssi: -40)
    let task = bench.keep(ScanFilter(services: [Counter.uuid]))
    #expect(try await bench.states(after: 10) == [.scanning, .connecting, .discovering, .ready])
    #expect(bench.air.links(to: "memory:Own").count == 1 && !bench.air.isScanning)

    await bench.air.setInRange(false, device: "memory:Own")
    #expect(try await bench.states(after: 3600) == [.lost])
    await bench.air.setInRange(true, device: "memory:Own")
    #expect(try await bench.states(after: 0) == [.connecting, .discovering, .ready])

    task.cancel()
    #expect(try await bench.states(after: 0) == [.idle])
    #expect(
      bench.air.links(to: "memory:Own").isEmpty && bench.air.links(to: "memory:Neighbour").isEmpty)
  }
}

@Test func releasingClosesLinksAndReclaimingMakesThemAgain() async throws {
  let bench = Bench()
  try await bench.clock.run { () async throws in
    await bench.add("Own")
    let task = bench.keep(ScanFilter(device: "ow"))
    defer { task.cancel() }
    #expect(try await bench.states(after: 1).last == .ready)
    await bench.radio.release()
    #expect(try await bench.states(after: 60) == [.idle])
    #expect(bench.air.links(to: "memory:Own").isEmpty && !bench.air.isScanning)
    bench.radio.reclaim()
    #expect(try await bench.states(after: 1).last == .ready)
  }
}

@Test func aScanEndsAtItsTimeOut() async throws {
  let bench = Bench()
  await bench.clock.run {
    await #expect(throws: BluetoothError.notFound("device \"Own\"")) {
      try await bench.radio.find(ScanFilter(device: "Own"), timeout: .seconds(30))
    }
    #expect(bench.clock.now == .seconds(30) && !bench.air.isScanning)
  }
}

@Test func oneBrokenTransportLeavesTheOthersWorking() async throws {
  let bench = Bench(SwitchedOff())
  try await bench.clock.run { () async throws in
    let task = bench.keep(ScanFilter(device: "Own"))
    defer { task.cancel() }
    try await bench.clock.sleep(for: .seconds(10))
    #expect(bench.states.withLock { $0.last?.problem } == "hci0 is off")
    await bench.add("Own")
    #expect(try await bench.states(after: 1).last == .ready)
    await #expect(throws: BluetoothError.unavailable("hci0 is off")) {
      try await Radio(SwitchedOff(), clock: bench.clock).find(ScanFilter())
    }
  }
}

@Test func aReleasedRadioDoesNotEvenTryToConnect() async {
  let radio = Radio(SwitchedOff())
  await radio.release()
  await #expect(throws: BluetoothError.unavailable("the radio is released: call reclaim() first")) {
    try await radio.connect(to: Advertisement(id: "a"))
  }
}

@Test func aRadioWithNoTransportSaysSo() async {
  let expected = BluetoothError.unavailable("the radio has no transport: give it a central")
  await #expect(throws: expected) { try await Radio([]).find(ScanFilter()) }
}

@Test func aTimeOutCanBeAsLongAsADurationHolds() async throws {
  let bench = Bench()
  await bench.add("Own")
  let found = try await Radio(bench.air).find(ScanFilter(device: "Own"), timeout: .seconds(Int.max))
  #expect(found.id == "memory:Own")
}

@Test func aDeviceThatIsReplacedLosesItsLinks() async throws {
  let bench = Bench()
  await bench.add("Own")
  let link = try await bench.air.connect(to: Advertisement(id: "memory:Own")) {}
  await bench.add("Own")
  #expect(link.inbox.isClosed)
}

@Test func aReplayThatIsStoppedBeforeItBeginsIsOver() async throws {
  let clock = VirtualClock()
  let packet = Packet(0x2A37, bytes: [0, 60])
  let line = CaptureLine(time: .zero, device: "a", event: .notification(packet))
  let replay = ReplayCentral(Capture(lines: [line]), clock: clock)
  try await clock.run { () async throws in
    await replay.stop()
    try await clock.withTimeout(.seconds(1)) {
      await replay.finished()
      try Task.checkCancellation()
    }
    await #expect(throws: BluetoothError.notFound("device")) {
      try await Radio(replay, clock: clock).find(ScanFilter())
    }
  }
}

@Test func aSilentLinkIsKeptUntilItStopsAnswering() async throws {
  let bench = Bench()
  try await bench.clock.run { () async throws in
    await bench.add("Own")
    let task = bench.keep(ScanFilter(device: "Own"))
    defer { task.cancel() }
    #expect(try await bench.states(after: 600) == [.scanning, .connecting, .discovering, .ready])
    bench.air.links(to: "memory:Own").first?.hang()
    #expect(try await bench.states(after: 13) == [.lost, .connecting, .discovering, .ready])
  }
}

/// Takes 35 s to connect and discover. Its links pass on notifications, and time out on writes
/// after the first.
private struct SlowCentral: Central {
  struct DeafLink: Link {
    let attributes = AttributeTable()
    let inbox = LinkInbox()
    let hasAnswered = Locked(false)

    func read(bytesOf characteristic: BluetoothUUID) -> [UInt8] { [] }
    func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) {}
    func disconnect() { inbox.close() }

    func write(bytes: [UInt8], to characteristic: BluetoothUUID) throws {
      inbox.deliver(Packet(characteristic, bytes: bytes))
      if hasAnswered.withLock({ exchange(&$0, with: true) }) {
        throw BluetoothError.timedOut("answer")
      }
    }
  }

  let clock: VirtualClock

  func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) {
    found(Advertisement(id: "slow"))
  }

  func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    try await clock.sleep(for: .seconds(35))
    return DeafLink()
  }
}

@Test func waitsForASlowDiscoveryAndGivesUpALinkWhoseWritesTimeOut() async throws {
  let (clock, writes) = (VirtualClock(), Locked<[Int]>([]))
  try await clock.run { () async throws in
    let task = clock.spawn {
      await Radio(SlowCentral(clock: clock), clock: clock).keepConnected(
        to: ScanFilter(device: "slow")
      ) { link in
        while true {
          try? await link.write(1, to: .step)
          writes.withLock { $0.append(Int(clock.now.components.seconds)) }
          try await clock.sleep(for: .seconds(1))
        }
      }
    }
    try await clock.sleep(for: .seconds(73))
    task.cancel()
  }
  #expect(writes.withLock { $0 } == [35, 36, 37, 72])
}

/// The first device's address is private or not, and so is that of the one that comes after it.
@Test(arguments: [
  (true, true, "Phone", true), (true, true, "Phone 2", false), (true, false, "Phone", false),
  (false, true, "Phone", false),
])
func followsOnlyADeviceThatChangesItsAddress(
  wasPrivate: Bool, isPrivate: Bool, name: String, isFollowed: Bool
) async throws {
  let bench = Bench()
  try await bench.clock.run { () async throws in
    func add(_ id: String, name: String, isPrivate: Bool) async {
      var device = Advertisement(id: id, name: name, services: [Counter.uuid])
      device.hasPrivateAddress = isPrivate
      bench.air.add(await GATTServer(name: name, services: [Counter()]), as: device)
    }
    await add("old", name: "Phone", isPrivate: wasPrivate)
    let task = bench.keep(ScanFilter(device: "old"))
    defer { task.cancel() }
    #expect(try await bench.states(after: 1).last == .ready)
    await bench.air.remove("old")
    await add("new", name: name, isPrivate: isPrivate)
    #expect(try await bench.states(after: 5).last == (isFollowed ? .ready : .lost))
  }
}
