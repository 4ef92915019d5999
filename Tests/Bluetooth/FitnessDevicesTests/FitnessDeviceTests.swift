import BLECore
import FitnessDevices
import FitnessProfiles
import FitnessSimulator
import FitnessUnits
import Testing
import WatthouseBasics

func withSimulated(
  _ kind: DeviceKind,
  _ test: @escaping @Sendable (FitnessDevice, Simulator, VirtualClock) async throws -> Void
) async throws {
  let clock = VirtualClock()
  try await clock.run { () async throws in
    let simulator = Simulator(clock: clock)
    let device = FitnessDevice(nearest: [kind], radio: Radio(simulator.central, clock: clock))
    await device.start()
    try await clock.sleep(for: .seconds(5))
    try await test(device, simulator, clock)
    await device.stop()
  }
}

@Test(arguments: [DeviceKind.trainer, .tacx, .wahoo])
func holdsAnyTrainerAtATargetThroughADropOut(kind: DeviceKind) async throws {
  try await withSimulated(kind) { device, simulator, clock in
    let id = await device.status.id
    await simulator.setInRange(false, device: id)
    await device.set(.watts(260))
    try await clock.sleep(for: .seconds(10))
    #expect(await device.status.state == .lost)
    await simulator.setInRange(true, device: id)
    try await clock.sleep(for: .seconds(1))
    #expect(simulator.rider.load == .watts(260))
    try await clock.sleep(for: .seconds(10))
    let watts = await device.readings().first { _ in true }?.power?.watts ?? 0
    #expect(abs(watts - 260) < 20)
  }
}

let fitnessKinds = DeviceKind.simulated.filter { $0 != .reflex }

@Test(arguments: fitnessKinds)
func aCaptureBegunMidLinkReplaysToTheSameReadings(kind: DeviceKind) async throws {
  let recorded = Locked<(lines: [CaptureLine], readings: [Readings], status: DeviceStatus?)>(
    ([], [], nil))
  try await withSimulated(kind) { device, _, clock in
    let end = clock.now + .seconds(8)
    for await event in await device.eventsForCapture() {
      if case .traffic(let line) = event {
        recorded.withLock { $0.lines.append(line.anonymised(as: "a")) }
      }
      guard case .packet(let packet) = event else { continue }
      recorded.withLock { $0.readings.append(packet.readings) }
      if packet.time > end - .seconds(2) { break }
    }
    let status = await device.status
    recorded.withLock { $0.status = status }
  }
  let (lines, readings, status) = recorded.withLock { $0 }
  #expect(readings.count >= 5 && status?.kinds == [kind])

  let capture = try Capture(text: Capture(lines: lines).text)
  let clock = VirtualClock()
  try await clock.run { () async throws in
    let device = FitnessDevice(
      "a", radio: Radio(ReplayCentral(capture, clock: clock), clock: clock))
    let replayed = device.readings()
    await device.start()
    #expect(try await replayed.prefix(readings.count).collected() == readings)
    let now = await device.status
    #expect(now.kinds == status?.kinds && now.capabilities == status?.capabilities)
    await device.stop()
  }
}

@Test func streamsAPM5sRecords() async throws {
  try await withSimulated(.rower) { device, _, _ in
    let watts = await device.pm5Records().compactMap { record -> UInt16? in
      if case .additionalStroke(let stroke) = record { stroke.powerWatts } else { nil }
    }.first { _ in true }
    #expect((100...200).contains(watts ?? 0))
  }
}

@Test func listsEveryKindOfSimulatedDevice() async throws {
  let clock = VirtualClock()
  let found = try await clock.run {
    try await Radio(Simulator(clock: clock).central, clock: clock).fitnessDevices()
  }
  #expect(Set(found.map(\.kinds)) == Set(DeviceKind.allCases.map { [$0] }))
}

@Test func readsTheBatteryAndCountsBadPackets() async throws {
  let strap = ScriptedDevice(
    has: ["2a37", "2a19"], reads: ["2a19": "57", "2a29": "506f6c61720000"])
  try await strap.run { device async throws in
    #expect(await device.status.batteryPercent == 87)
    for (characteristic, hex) in [("2a37", "16"), ("2a19", "56"), ("2a37", "004c")] {
      strap.send(characteristic, hex)
    }
    try await strap.wait(1)
    let status = await device.status
    #expect(status.batteryPercent == 86 && status.undecodablePackets == 1)
    #expect(status.information.manufacturer == "Polar" && status.controlProblem == nil)
  }
}

@Test func dropsItsBaselinesWithTheLink() async throws {
  let sensor = ScriptedDevice(has: ["2a5b"])
  try await sensor.run { device async throws in
    let readings = device.readings()
    sensor.send("2a5b", "0201000004")
    try await sensor.wait(1)
    sensor.drop()
    try await sensor.wait(1)
    sensor.send("2a5b", "020300000c")
    let seen = try await readings.prefix(3).collected()
    #expect(seen.map(\.crankRevolutions) == [1, nil, 3] && seen.allSatisfy { $0.cadence == nil })
  }
}

@Test func saysWhenADeviceIsOfNoKnownKind() async throws {
  try await ScriptedDevice(has: ["2a1c"]).run { device async throws in
    #expect(await device.status.problem == DeviceError.unknownProtocol.description)
  }
}

@Test func stopsInACancelledTaskAndStartsAgain() async throws {
  let trainer = ScriptedDevice.trainer()
  try await trainer.run { device async throws in
    _ = try await trainer.writes { await device.set(.watts(300)) }
    let task = trainer.clock.spawn {
      await untilCancelled()
      await device.stop()
    }
    #expect(try await trainer.writes { task.cancel() } == ["11000000002833"])
    #expect(trainer.state.withLock { $0.link?.inbox.isClosed } == true)
    #expect(try await trainer.writes { await device.start() } == ["00", "07"])
  }
}

@Test(arguments: [
  ("PM5 430123456 Row", "PM5 000000000 Row"), ("KICKR CORE 5A21", "KICKR CORE 0000"),
  ("Polar H10 ABCDEFAB", "Polar H10 00000000"), ("FS-1A2B3C", "FS-000000"), ("KP12345", "KP00000"),
])
func blanksSerialNumbersInNames(name: String, blanked: String) {
  let line = CaptureLine(time: .zero, device: "x", event: .connect(name: name, attributes: .init()))
  #expect(line.anonymised(as: "a").event == .connect(name: blanked, attributes: .init()))
}

@Test(arguments: [
  ("2a25", "313233", "303030"), ("ant:17", "51ffff0339300000", "51ffff03ffffffff"),
  (tacxData, "a4094e0551ffff0339300000bd", "a4094e0551ffff03ffffffffb4"),
  ("ant:120", "8201393000040150", "8201ffff00040150"),
  (pm5("80"), "3b017878563412", "3b0178ffffffff"),
  ("ant:11", "51", "51"), ("2a37", "0051", "0051"),
])
func blanksSerialNumbersInPackets(characteristic: String, hex: String, blanked: String) {
  func line(_ hex: String) -> CaptureLine {
    CaptureLine(
      time: .zero, device: "a",
      event: .notification(Packet(uuid(characteristic), bytes: bytes(hex))))
  }
  #expect(line(hex).anonymised(as: "a") == line(blanked))
}
