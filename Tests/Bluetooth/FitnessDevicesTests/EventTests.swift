import FitnessDevices
import FitnessSimulator
import Testing
import WatthouseBasics

private func replay(
  _ packets: [(String, String)], _ device: @escaping @Sendable (Radio) -> FitnessDevice
) async throws -> [DevicePacket] {
  let lines = packets.enumerated().map { second, packet in
    CaptureLine(
      time: .seconds(second), device: "a",
      event: .notification(Packet(uuid(packet.0), bytes: bytes(packet.1))))
  }
  let clock = VirtualClock()
  return try await clock.run {
    let device = device(Radio(ReplayCentral(Capture(lines: lines), clock: clock), clock: clock))
    let events = await device.events()
    await device.start()
    let seen = try await events.compactMap { event -> DevicePacket? in
      if case .packet(let packet) = event { packet } else { nil }
    }.prefix(lines.count).collected()
    await device.stop()
    return seen
  }
}

/// The second of five intervals, from a real monitor: a minute's work, and 30 s of rest.
private let realSplit = "030000040000580200e500001e001e000002"

@Test(arguments: [(pm5("37"), realSplit), (pm5("80"), "37" + realSplit)])
func aPM5sFinishedSplitIsReportedOnce(characteristic: String, hex: String) async throws {
  var split = AthleteEvent.Split(number: 2, duration: .seconds(60), distance: Distance(metres: 229))
  (split.restDuration, split.restDistance) = (.seconds(30), Distance(metres: 30))
  let packets = try await replay([(characteristic, hex), (characteristic, hex)]) {
    FitnessDevice("a", radio: $0)
  }
  #expect(packets.map(\.events) == [[.finishedSplit(split)], []])
  let line =
    #"{"type":"split","number":2,"duration_s":60,"distance_m":229,"rest_s":30,"rest_distance_m":30}"#
  #expect(packets[0].events.map(\.json.text) == [line])
}

@Test func aCaptureReplaysToTheSameSplits() async throws {
  let recorded = Locked<(lines: [CaptureLine], events: [AthleteEvent])>(([], []))
  try await withSimulated(.rower) { device, _, _ in
    for await event in await device.eventsForCapture() {
      if case .traffic(let line) = event { recorded.withLock { $0.lines.append(line) } }
      if case .packet(let packet) = event { recorded.withLock { $0.events += packet.events } }
      if recorded.withLock({ $0.events.count }) == 2 { break }
    }
  }
  let (lines, events) = recorded.withLock { $0 }
  let (capture, clock) = (try Capture(text: Capture(lines: lines).text), VirtualClock())
  try await clock.run { () async throws in
    let device = FitnessDevice(
      "demo:rower", radio: Radio(ReplayCentral(capture, clock: clock), clock: clock))
    let replayed = device.athleteEvents()
    await device.start()
    #expect(try await replayed.prefix(2).collected() == events)
    await device.stop()
  }
}

/// A made-up bike. Each packet has a bit for each of two buttons, and then perhaps the power.
private struct ButtonBike: DeviceDriver {
  static let kind = DeviceKind.trainer
  static let services: [BluetoothUUID] = [0xFFF0]
  static let characteristics: [BluetoothUUID] = [0xFFF1]
  static let capabilities = TrainerCapabilities(takesResistance: true)

  func decode(_ packet: Packet) throws(PacketError) -> PacketContents {
    var reader = ByteReader(packet.bytes)
    let bits: UInt8 = try reader.read("buttons")
    var contents = PacketContents(
      events: ["a", "b"].enumerated().map { bits >> $0 & 1 == 1 ? .pressed($1) : .released($1) })
    if reader.remaining > 0 {
      contents.readings.power = Power(watts: Double(try reader.read("power") as UInt16))
      contents.readings.isPowerEstimated = true
    }
    return contents
  }

  static func prepare(_ link: any DeviceLink) async throws {
    try await link.write(bytes: [0xAA], to: 0xFFF1)
  }

  static func send(_ target: TrainerTarget, on link: any DeviceLink) async throws {
    guard case .resistance(let fraction) = target else { return }
    try await link.write(bytes: [UInt8(fraction * 100)], to: 0xFFF1)
  }
}

@Test func aCustomDriversValuesAreHeldLimitedAndFilledIn() async throws {
  let sent = [
    ("fff1", "01c800"), ("2a37", "0050"), ("fff1", "03"), ("fff1", "02ffff"), ("fff1", "0001"),
  ]
  let packets = try await replay(sent) { FitnessDevice("a", driver: ButtonBike.self, radio: $0) }
  #expect(packets.map(\.readings.power?.watts) == [200, 200, 200, nil, nil])
  #expect(
    packets[2].readings.isPowerEstimated && packets[2].readings.heartRate?.beatsPerMinute == 80)
  #expect(packets.map(\.events) == [[.pressed("a")], [], [.pressed("b")], [.released("a")], []])
}

@Test func aCustomDriverShakesHandsAndGetsItsTargetOnEveryLink() async throws {
  let bike = ScriptedDevice(has: ["fff1"])
  try await bike.clock.run { () async throws in
    let device = FitnessDevice(
      "scripted", driver: ButtonBike.self, radio: Radio(bike, clock: bike.clock))
    let events = device.athleteEvents()
    await device.set(.resistance(fraction: 0.5))
    await device.start()
    try await bike.wait(1)
    bike.send("fff1", "02")
    try await bike.wait(1)
    bike.drop()
    try await bike.wait(1)
    await device.stop()
    #expect(bike.writes == ["aa", "32", "aa", "32", "00"])
    #expect(try await events.prefix(2).collected() == [.pressed("b"), .released("b")])
  }
}
