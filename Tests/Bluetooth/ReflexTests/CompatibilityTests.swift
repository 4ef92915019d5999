import BLECore
import Testing
import WatthouseBasics
import WatthouseTestSupport

@testable import WatthouseReflex

/// Shows each board with only the three characteristics of the first release.
struct ReleasedBoards: Central {
  struct ReleasedLink: Link {
    let link: any Link

    var inbox: LinkInbox { link.inbox }
    var attributes: AttributeTable {
      let released = [
        Characteristic.reflexSequence.uuid, Characteristic.reflexTiming.uuid,
        Characteristic.reflexResponse.uuid,
      ]
      var table = link.attributes
      table.characteristics = table.characteristics.filter { released.contains($0.key) }
      return table
    }

    func read(bytesOf uuid: BluetoothUUID) async throws -> [UInt8] {
      throw BluetoothError.missing(uuid)
    }

    func write(bytes: [UInt8], to uuid: BluetoothUUID) async throws {
      guard attributes.contains(uuid) else { throw BluetoothError.missing(uuid) }
      try await link.write(bytes: bytes, to: uuid)
    }

    func setNotifying(_ isOn: Bool, for uuid: BluetoothUUID) async throws {
      try await link.setNotifying(isOn, for: uuid)
    }

    func disconnect() async { await link.disconnect() }
  }

  let air: MemoryRadio

  func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) async throws {
    await air.scan(filter, found: found)
  }

  func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    ReleasedLink(link: try await air.connect(to: device, discovering: discovering))
  }
}

@Test func aReleasedCoachGetsTheReleasedBytesAndNoOthers() async throws {
  let gym = Gym()
  let packets = try await gym.clock.run {
    let link = MemoryLink(to: await gym.switchOn())
    let stream = try await link.packets(of: ["1a120004-35e0-4186-b23f-3d791b2886e0"])
    // Another coach's drill of a later kind must not reach it.
    let chase = try DrillPlan(.chase, [.count: 3], targets: [0, 1])
    try await link.write(PlanCommand(plan: chase, seed: 1), to: .reflexPlan)
    try await gym.clock.sleep(for: .seconds(5))
    for (digit, bytes) in [(2, [0xFE]), (2, [0xFF]), (2, [2, 3]), (3, [0xF4, 1, 0xF4, 1])]
      as [(Int, [UInt8])]
    {
      let uuid = digit == 2 ? Characteristic.reflexSequence.uuid : Characteristic.reflexTiming.uuid
      try await link.write(bytes: bytes, to: uuid)
    }
    try await gym.clock.sleep(for: .seconds(5))
    try await link.write(bytes: [0xFE], to: Characteristic.reflexSequence.uuid)
    try await gym.clock.sleep(for: .seconds(1))
    await link.disconnect()
    return await stream.reduce(into: [[UInt8]?]()) { $0.append($1.bytes) }
  }
  let expected = ["ca000000 02 00 0000", "ffffffff 03 01 0100"].map { [UInt8](hex: $0) }
  #expect(packets == expected + expected)
}

@Test func aReleasedBoardPlaysTheSameRandomTargetsAsANewOne() async throws {
  let plan = try DrillPlan(.random, [.count: 30, .windowMs: 202])
  let (new, released) = (Gym(), Gym(isReleased: true))
  #expect(await new.coach(plan: plan) == nil)
  #expect(await released.coach(plan: plan) == nil)
  // Target 2 is hit as the window closes, which both must call a miss.
  let missed = Set(released.responses.filter { $0.outcome == .miss }.map(\.target))
  #expect(released.reports == new.reports && missed == [2, 3])
  #expect(Set(new.responses.map(\.target)) == [0, 1, 2, 3])
}

@Test func aReleasedBoardIsNotAskedForWhatItLacks() async throws {
  let gym = Gym(isReleased: true)
  #expect(await gym.coach(plan: try DrillPlan(.chase)) as? CoachError == .onlySequences)
  #expect(gym.lights.withLock { $0.compactMap { $0 } }.isEmpty)
}

@Test func hundredsOfReportsAreFetchedAfterADropOut() async throws {
  let plan = try DrillPlan(.sprint, [.roundS: 70], targets: [0, 1, 2])
  let (steady, dropping) = (Gym(), Gym())
  #expect(await steady.coach(plan: plan) == nil)
  let error = await dropping.coach(plan: plan, named: "refl") {
    try await dropping.wait(intoDrill: 2)
    await dropping.air.setInRange(false, device: "memory:1")
    try await dropping.wait(intoDrill: 60)
    await dropping.air.setInRange(true, device: "memory:1")
  }
  #expect(error == nil && dropping.reports == steady.reports && steady.responses.count > 340)
}

@Test func plansAndReportsHaveTheDocumentedBytes() throws {
  let plan = try DrillPlan(.combinations, [.count: 2], combinations: [[0, 1], [3, 2, 1]])
  let hex = "05 04030201 0000 0200 e803 c409 dc05 0000 0000 0000 0000 0000 0000 020001 03030201"
  #expect(PlanCommand(plan: plan, seed: 0x0102_0304).bytes == [UInt8](hex: hex))
  let step = StepResponse(step: 9, target: 2, outcome: .notHeld, reactionMs: 312, round: 1)
  let reports: [(String, DrillReport)] = [
    ("0403 0b00 00 01 38010000 02 05 0900", .step(step)),
    ("0403 0b00 01 03", .falseStart(target: 3)),
    ("0403 0b00 02 01", .round(1)), ("0403 0b00 03 00", .rest(afterRound: 0)),
    ("0403 0b00 04 00", .end),
  ]
  for (hex, report) in reports {
    let (bytes, packet) = (
      [UInt8](hex: hex) ?? [], ReportPacket(tag: 0x304, number: 11, report: report)
    )
    #expect(packet.bytes == bytes)
    #expect(try ReportPacket(bytes: bytes) == packet)
  }
}

@Test func aDamagedPlanIsRefusedOrPlaysToItsEnd() {
  var random = SeededRandom(seed: 3)
  var played = 0
  for _ in 0..<600 {
    let plan = BuiltInDrill.all[random.int(0...BuiltInDrill.all.count - 1)].plan
    let command = PlanCommand(plan: plan.fitted(toTargets: 6, seed: 0), seed: 5)
    guard let read = try? PlanCommand(bytes: random.damaging(command.bytes)) else { continue }
    #expect(play(read.plan, seed: read.seed) { _, _ in [] }.reports.last == .end)
    played += 1
  }
  #expect(played > 50)
}
