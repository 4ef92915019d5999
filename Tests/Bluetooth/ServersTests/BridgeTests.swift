import BLECore
import FitnessDevices
import FitnessSimulator
import FitnessUnits
import Testing
import WatthouseBasics

@testable import WatthouseServers

/// A bridge on an in-memory radio, and an outside app that deals in bytes.
final class Outside: Sendable {
  let clock = VirtualClock()
  let air = MemoryRadio()
  let bridge: Bridge
  let devices = AsyncStream<[FitnessDevice]>.makeStream()
  let targets = Locked<[TrainerTarget?]>([])
  private let heard = Locked<[BluetoothUUID: [String]]>([:])

  private init() { bridge = Bridge(peripheral: air, clock: clock) }

  @discardableResult
  static func run(_ test: @escaping @Sendable (Outside) async throws -> Void) async throws
    -> Outside
  {
    let app = Outside()
    try await app.clock.run {
      try await race {
        try await app.bridge.run(devices: app.devices.stream) { target in
          app.targets.withLock { $0.append(target) }
        }
      } against: {
        try await test(app)
      }
    }
    return app
  }

  @discardableResult func connect() async throws -> any Link {
    let radio = Radio(air, clock: clock)
    let link = try await radio.connect(to: radio.find(ScanFilter(device: "Watthouse")))
    let all = link.attributes.characteristics.filter(\.value.isSubscribable).keys
    let packets = try await link.packets(of: Array(all))
    clock.spawn {
      for await packet in packets {
        self.heard.withLock { $0[packet.characteristic, default: []].append(packet.bytes.hex) }
      }
    }
    return link
  }

  /// Waits, and returns what has come since the last wait.
  @discardableResult func wait(_ seconds: Double) async throws -> [BluetoothUUID: [String]] {
    try await clock.sleep(for: .seconds(seconds))
    return heard.withLock { heard in
      defer { heard = [:] }
      return heard
    }
  }
}

@Test func servesReadingsInEachServiceUntilTheyAreStale() async throws {
  try await Outside.run { app in
    try await app.connect()
    #expect(try await app.wait(2).isEmpty)
    var readings = Readings()
    readings.power = Power(watts: 263)
    readings.cadence = Cadence(perMinute: 60)
    readings.speed = Speed(metresPerSecond: 4.21)
    readings.heartRate = HeartRate(beatsPerMinute: 147)
    readings.rrIntervals = [.milliseconds(500)]
    app.bridge.take(readings, from: "machine", kinds: [.trainer])
    let heard = try await app.wait(3)
    #expect(heard[0x2AD2]?.first == "4402ec057800070193")
    #expect(heard[0x2A63] == ["2000070100000000", "200007010100000d", "2000070102000011"])
    #expect(heard[0x2A5B]?.last == "0304000000001102000011")
    #expect(heard[0x2A37] == ["10930002", "0093", "0093"])
    #expect(try await app.wait(5).isEmpty)
  }
}

@Test func passesTargetsOnAndReleasesTheLoadWhenTheAppLeaves() async throws {
  try await Outside.run { app in
    let link = try await app.connect()
    for (request, answer) in [
      ("05 4501", "800501"), ("11 0000 0cfe 2833", "801101"), ("13 01", "801302"),
    ] {
      try await link.write(bytes: [UInt8](hex: request) ?? [], to: 0x2AD9)
      #expect(try await app.wait(0.1)[0x2AD9] == [answer])
    }
    await link.disconnect()
    try await app.wait(0.1)
    #expect(
      app.targets.withLock { $0 } == [.power(Power(watts: 325)), .grade(Grade(percent: -5)), nil])
  }
}

@Test(arguments: [false, true])
func holdsTheLoadWhenAnotherClientLeaves(thatAskedForControl: Bool) async throws {
  try await Outside.run { app in
    let (game, watch) = (try await app.connect(), try await app.connect())
    try await game.write(bytes: [0x05, 0x45, 0x01], to: 0x2AD9)
    if thatAskedForControl { try await watch.write(bytes: [0x00], to: 0x2AD9) }
    await watch.disconnect()
    try await app.wait(1)
    #expect(app.targets.withLock { $0 } == [.power(Power(watts: 325))])
    await game.disconnect()
    try await app.wait(1)
    #expect(app.targets.withLock { $0 } == [.power(Power(watts: 325)), nil])
  }
}

@Test func offersRowerDataOnceStrokesCome() async throws {
  try await Outside.run { app in
    #expect(try await !app.connect().attributes.contains(0x2AD1))
    var readings = Readings()
    readings.strokeRate = Cadence(perMinute: 19)
    readings.strokeCount = 11
    readings.pacePer500Metres = .seconds(199)
    readings.power = Power(watts: 44)
    app.bridge.take(readings, from: "machine", kinds: [.trainer])
    try await app.wait(0.1)
    try await app.connect()
    #expect(try await app.wait(1)[0x2AD1]?.first == "2800260b00c7002c00")
  }
}

@Test(arguments: [Double.nan, .infinity, -1, 1e300])
func absurdReadingsAreSentWithoutATrap(value: Double) async throws {
  try await Outside.run { app in
    try await app.connect()
    var readings = Readings()
    readings.power = Power(watts: value)
    readings.cadence = Cadence(perMinute: value)
    readings.speed = Speed(metresPerSecond: value)
    readings.heartRate = HeartRate(beatsPerMinute: value)
    readings.pedalBalancePercent = value
    app.bridge.take(readings, from: "machine", kinds: [.trainer])
    #expect(try await app.wait(3).count == 4)
  }
}

@Test func releasesTheLoadWhenItEnds() async throws {
  let app = try await Outside.run { app in
    try await app.connect().write(bytes: [0x05, 0x45, 0x01], to: 0x2AD9)
    try await app.wait(0.1)
  }
  #expect(app.targets.withLock { $0 } == [.power(Power(watts: 325)), nil])
}

@Test func followsAChangingSetOfDevices() async throws {
  try await Outside.run { app in
    let simulator = Simulator(clock: app.clock)
    simulator.rider.steadyHeartRate = HeartRate(beatsPerMinute: 60)
    let radio = Radio(simulator.central, clock: app.clock)
    let devices = ["demo:bikeerg", "demo:heart-rate"].map { FitnessDevice($0, radio: radio) }
    for device in devices { await device.start() }
    app.devices.continuation.yield(devices)
    try await app.connect()
    let both = try await app.wait(5)
    #expect(both[0x2A37]?.last == "163c0004" && both[0x2A63] != nil)
    app.devices.continuation.yield([devices[0]])
    try await app.wait(4)
    let ergAlone = try await app.wait(2)
    #expect(ergAlone[0x2A37] == nil && ergAlone[0x2A63]?.count == 2)
    for device in devices { await device.stop() }
  }
}

@Test func powerFallsBackFromMeterToTrainerToEstimate() {
  var merged = MergedReadings()
  let sources: [DeviceKind] = [.power, .trainer, .speedCadence]
  for (index, kind) in sources.enumerated() {
    var readings = Readings()
    readings.power = Power(watts: Double(100 + index))
    readings.isPowerEstimated = kind == .speedCadence
    merged.take(readings, from: "\(9 - index)", kinds: [kind], at: .seconds(index))
  }
  let watts = (3...6).map { merged.readings(over: .zero ..< .seconds($0)).power?.watts }
  #expect(watts == [100, 101, 102, nil])
}
