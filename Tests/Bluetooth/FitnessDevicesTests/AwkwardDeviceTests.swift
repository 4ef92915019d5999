import FitnessDevices
import FitnessSimulator
import Testing
import WatthouseBasics

@Test(arguments: [DeviceKind.trainer, .tacx, .wahoo])
func aHungTrainerGetsANewLinkAndItsTarget(kind: DeviceKind) async throws {
  try await withSimulated(kind) { device, simulator, clock in
    await simulator.hangLinks(to: device.status.id)
    await device.set(.watts(120))
    try await clock.sleep(for: .seconds(5))
    #expect(simulator.rider.load != .watts(120))
    try await clock.sleep(for: .seconds(10))
    #expect(simulator.rider.load == .watts(120))
  }
}

@Test(arguments: [DeviceKind.trainer, .heartRate, .speedCadence])
func aSilentDeviceThatStillAnswersKeepsItsLink(kind: DeviceKind) async throws {
  try await withSimulated(kind) { device, simulator, clock in
    let events = await device.events()
    await simulator.inject(.silence(.seconds(600)), device: device.status.id)
    for await event in events {
      if case .status(let status) = event { #expect(status.state == .ready) }
      if clock.now > .seconds(600) { break }
    }
  }
}

@Test func aControlPointThatStopsAnsweringGetsANewLink() async throws {
  let isMute = Locked(false)
  let trainer = ScriptedDevice.trainer { _ in isMute.withLock { $0 } ? nil : "01" }
  try await trainer.run { device async throws in
    _ = try await trainer.writes { await device.set(.watts(300)) }
    let first = trainer.state.withLock { $0.link }
    isMute.withLock { $0 = true }
    _ = try await trainer.writes(within: 12) { await device.set(.watts(100)) }
    #expect(first?.inbox.isClosed == true)
    isMute.withLock { $0 = false }
    #expect(try await trainer.writes(within: 10) {}.last == "056400")
  }
}

@Test func aRequestThatWasNeverAnsweredIsNoHang() async throws {
  let trainer = ScriptedDevice.trainer { $0.hasPrefix("05") || $0 == "07" ? nil : "01" }
  try await trainer.run { device async throws in
    let first = trainer.state.withLock { $0.link }
    _ = try await trainer.writes(within: 60) { await device.set(.watts(100)) }
    #expect(first?.inbox.isClosed == false)
  }
}

/// The bike sends zeros until it has had `remedy` and then a start.
@Test(arguments: [("", 0), ("0801", 1), ("01", 2), ("never", 2)])
func restartsABikeThatSendsOnlyZeros(remedy: String, tries: Int) async throws {
  let bike = ScriptedDevice.trainer()
  try await bike.run { device async throws in
    await device.set(.watts(200))
    for _ in 0..<60 {
      let isAwake = bike.writes.drop { !remedy.isEmpty && $0 != remedy }.contains("07")
      bike.send("2ad2", isAwake ? "4400f00aa000c800" : "4400000000000000")
      try await bike.wait(1)
    }
    let start = ["00", "07", "05c800"]
    let restarts: [String] = ["0801", "01"].prefix(tries).flatMap { [$0] + start }
    #expect(bike.writes == start + restarts)
  }
}

@Test(arguments: ["03", "04", "ATT 0d"])
func triesALevelInOneByteHoweverTwoAreRefused(refusal: String) async throws {
  let bike = ScriptedDevice(has: ["2ad2", "2ad9"]) { request in
    let isWide = request.hasPrefix("04") && request.count == 6
    if isWide, refusal == "ATT 0d" { throw BluetoothError.refused(.invalidLength) }
    return [("2ad9", "80" + request.prefix(2) + (isWide ? refusal : "01"))]
  }
  try await bike.run { device async throws in
    #expect(
      try await bike.writes { await device.set(.resistance(fraction: 1)) } == ["04ff00", "04ff"])
    #expect(try await bike.writes { await device.set(.resistance(fraction: 0)) } == ["0400"])
  }
}

@Test func keepsTheWidthOfALevelThatHasWorked() async throws {
  let bike = ScriptedDevice.trainer { $0 == "04ff00" ? "04" : "01" }
  try await bike.run { device async throws in
    _ = try await bike.writes { await device.set(.resistance(fraction: 0)) }
    #expect(try await Set(bike.writes { await device.set(.resistance(fraction: 1)) }) == ["04ff00"])
  }
}

@Test func findsARememberedPhoneUnderItsNewAddress() async throws {
  let (clock, air) = (VirtualClock(), MemoryRadio())
  try await clock.run { () async throws in
    let server = await GATTServer(name: "Phone", services: [Pulse()])
    var phone = Advertisement(id: "5D:00:00:00:00:02", name: "Phone", services: [Pulse.uuid])
    phone.hasPrivateAddress = true
    air.add(server, as: phone)
    let device = FitnessDevice(
      remembered: "4C:00:00:00:00:01", name: "Phone", kinds: [.heartRate],
      radio: Radio(air, clock: clock))
    await device.start()
    try await clock.sleep(for: .seconds(1))
    let status = await device.status
    #expect(status.state == .ready && status.id == phone.id)
    await device.stop()
  }
}

private actor Pulse: GATTService {
  static let uuid = BluetoothUUID.heartRateService
  @Served(.heartRateMeasurement) var measurement = HeartRateMeasurement(beatsPerMinute: 60)
  var attributes: [any Attribute] { [$measurement] }
}
