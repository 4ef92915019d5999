import BLECore
import Testing
import WatthouseBasics

@testable import WatthouseReflex

/// A trainer of four targets on an in-memory radio. Its boxer hits target N after 200 + N ms, and
/// never sees target 3.
final class Gym: Sendable {
  let clock = VirtualClock()
  let air = MemoryRadio()
  let lights = Locked<[Int?]>([])
  let events = Locked<[Coach.Event]>([])

  /// Whether the board has only the characteristics of the first release.
  private let isReleased: Bool

  init(isReleased: Bool = false) { self.isReleased = isReleased }

  var reports: [DrillReport] {
    events.withLock { $0 }.compactMap { if case .report(let report) = $0 { report } else { nil } }
  }

  var responses: [StepResponse] { reports.steps }

  @discardableResult func switchOn() async -> GATTServer {
    let board = VirtualBoard(targetCount: 4, clock: clock) { [clock, lights] flash, board in
      lights.withLock { $0.append(flash?.target) }
      guard let flash, flash.target != 3 else { return }
      let reaction = Duration.milliseconds(200 + flash.target)
      clock.spawn {
        try? await clock.sleep(for: reaction)
        board.punch(flash.target, reaction, afterFlash: flash.number)
      }
    }
    let trainer = ReflexTrainer(board: board, clock: clock)
    let server = await GATTServer(name: "Reflex", services: [trainer])
    air.add(server, id: "memory:1")
    return server
  }

  /// Runs steps of a second each, while the script plays. Returns the coach's error.
  func coach(
    _ targets: [Int], named name: String? = "refl",
    script: @escaping @Sendable () async throws -> Void = {}
  ) async -> (any Error)? {
    do {
      let drill = try Drill(targets: targets, intervalsMs: targets.map { _ in 1000 })
      return await coach(plan: DrillPlan(drill), named: name, script: script)
    } catch {
      return error
    }
  }

  func coach(
    plan: DrillPlan, named name: String? = nil,
    script: @escaping @Sendable () async throws -> Void = {}
  ) async -> (any Error)? {
    await clock.run {
      await switchOn()
      let radio = Radio(isReleased ? ReleasedBoards(air: air) : air as any Central, clock: clock)
      do {
        try await race {
          try await Coach.run(plan, seed: 7, on: name, radio: radio) { event in
            self.events.withLock { $0.append(event) }
          }
        } against: {
          try await script()
          await untilCancelled()
        }
        return nil
      } catch {
        return error
      }
    }
  }

  func wait(intoDrill seconds: Double) async throws {
    try await clock.sleep(until: Coach.leadIn + .seconds(seconds))
  }
}

@Test(arguments: [false, true])
func reportsEachStepAndDarkensTheTargetAtThePunch(isReleased: Bool) async {
  let gym = Gym(isReleased: isReleased)
  #expect(await gym.coach([2, 3, 0], named: nil) == nil)
  #expect(gym.responses.map(\.reactionMs) == [202, nil, 200])
  #expect(gym.lights.withLock { $0.drop { $0 == nil } } == [2, nil, 3, 0, nil])
}

@Test(arguments: [(-1.0, 0.5), (0.1, 0.9), (1.5, 4.5), (2.5, 60.0)], [false, true])
func losesAndDoublesNoStepInADropOut(gap: (Double, Double), isReleased: Bool) async {
  let (gym, (from, until)) = (Gym(isReleased: isReleased), gap)
  let error = await gym.coach([0, 1, 2, 3, 0, 1]) {
    try await gym.wait(intoDrill: from)
    await gym.air.setInRange(false, device: "memory:1")
    try await gym.wait(intoDrill: until)
    await gym.air.setInRange(true, device: "memory:1")
  }
  #expect(error == nil)
  #expect(gym.responses.map(\.reactionMs) == [200, 201, 202, nil, 200, 201])
  #expect(gym.lights.withLock { $0.compactMap { $0 } } == [0, 1, 2, 3, 0, 1])
}

@Test(arguments: [false, true])
func asksAgainForANotificationThatWentMissing(isReleased: Bool) async {
  let gym = Gym(isReleased: isReleased)
  let source = isReleased ? Characteristic.reflexResponse.uuid : Characteristic.reflexReport.uuid
  let error = await gym.coach([0, 1, 2]) {
    for (seconds, isOn) in [(0.9, false), (1.9, true)] {
      try await gym.wait(intoDrill: seconds)
      try await gym.air.links(to: "memory:1")[0]
        .setNotifying(isOn, for: source)
    }
  }
  #expect(error == nil && gym.responses.map(\.step) == [0, 1, 2])
}

@Test(arguments: [(true, CoachError.abandoned(afterSteps: 2)), (false, .lost(afterSteps: 2))])
func givesUpOnADeviceThatLosesPower(comesBack: Bool, expected: CoachError) async {
  let gym = Gym()
  let error = await gym.coach([0, 1, 2, 0]) {
    try await gym.wait(intoDrill: 1.5)
    await gym.air.remove("memory:1")
    if comesBack { await gym.switchOn() }
  }
  #expect(error as? CoachError == expected)
}

@Test func namesWhatKeepsADrillFromStarting() async {
  let gym = Gym()
  #expect(await gym.coach([0], named: "other") as? CoachError == .notFound("other"))
  #expect(gym.clock.now == .seconds(30))
  #expect(await Gym().coach([0, 5]) as? CoachError == .refused(targetsNeeded: 6))
}

@Test func aCancelledCoachStopsTheDevice() async throws {
  let gym = Gym()
  _ = await gym.coach([3, 1, 2]) {
    try await gym.wait(intoDrill: 0.5)
    throw CancellationError()
  }
  try await gym.clock.run { try await gym.wait(intoDrill: 10) }
  #expect(gym.lights.withLock { $0.drop { $0 == nil } } == [3, nil])
}

@Test func badWritesAreRefusedAndChangeNothing() async throws {
  let gym = Gym()
  let (sequence, timing) = (Characteristic.reflexSequence.uuid, Characteristic.reflexTiming.uuid)
  let writes: [(BluetoothUUID, [UInt8], ATTError)] = [
    (sequence, [], .invalidLength), (sequence, [1, 4], .valueNotAllowed),
    (sequence, Array(repeating: 0, count: 251), .invalidLength), (timing, [], .invalidLength),
    (timing, [200, 0], .invalidLength), (timing, [200, 0, 200, 0, 1], .invalidLength),
    (timing, [200, 0, 99, 0], .valueNotAllowed), (timing, [0x61, 0xEA, 200, 0], .valueNotAllowed),
  ]
  try await gym.clock.run {
    let link = MemoryLink(to: await gym.switchOn())
    try await link.write(.targets([2, 0]), to: .reflexSequence)
    for (uuid, bytes, error) in writes {
      await #expect(throws: BluetoothError.refused(error)) {
        try await link.write(bytes: bytes, to: uuid)
      }
    }
    try await link.write([500, 500], to: .reflexTiming)
    try await gym.clock.sleep(for: .seconds(5))
  }
  #expect(gym.lights.withLock { $0.compactMap { $0 } } == [2, 0])
}
