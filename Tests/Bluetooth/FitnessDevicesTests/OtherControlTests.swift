import BLECore
import FitnessDevices
import FitnessProfiles
import FitnessUnits
import Testing

@Test func drivesATacxAtFourPagesASecond() async throws {
  let trainer = ScriptedDevice(has: [tacxData, tacxControl])
  try await trainer.run { device async throws in
    #expect(
      trainer.writes.map { $0.dropFirst(8).prefix(16) } == ["374c1dff400b4300", "46ffffffff013601"])
    #expect(
      try await trainer.writes { await device.set(.watts(200)) } == ["a4094f0531ffffffffff20030a"])
  }
  let times = trainer.state.withLock { $0.writes.map(\.time) }
  #expect(zip(times, times.dropFirst()).allSatisfy { $1 - $0 >= .milliseconds(250) })
}

@Test func sendsEachModeOfFitnessEquipment() async throws {
  let trainer = ScriptedDevice(has: ["ant:17"])
  let cases: [(TrainerTarget, [String])] = [
    (.resistance(fraction: 0.25), ["30ffffffffffff32"]),
    (.percent(0), ["33ffffffff204e50", "32ffffffff337f64"]), (.percent(-5), ["33ffffffff2c4c50"]),
  ]
  try await trainer.run { device async throws in
    for (target, pages) in cases {
      #expect(try await trainer.writes { await device.set(target) } == pages)
    }
    var settings = DeviceSettings()
    settings.riderMass = Mass(kilograms: 60)
    #expect(
      try await trainer.writes(within: 2) { await device.update(settings) }.first
        == "377017ff400b4300")
  }
}

@Test func learnsAboutFitnessEquipmentFromItsPages() async throws {
  let trainer = ScriptedDevice(has: ["ant:17"])
  try await trainer.run { device async throws in
    for page in ["36fffffffffa0003", "50ffff0159003408", "51ffff0339300000", "52ffff100000c042"] {
      trainer.send("ant:17", page)
    }
    try await trainer.wait(1)
    let status = await device.status
    #expect(status.capabilities == TrainerCapabilities(takesPower: true, takesResistance: true))
    #expect(
      [status.information.manufacturer, status.information.serialNumber] == ["Tacx", "12345"])
    #expect(status.batteryPercent == 20)
  }
}

@Test func spinsFitnessEquipmentDown() async throws {
  let pages = [
    "028040ff1027ffff", "028040ff1027ffff", "028080ff1027ffff", "028040ff1027ffff",
    "018000ffffffb80b",
  ]
  let trainer = ScriptedDevice(has: ["ant:17"]) {
    $0 == "018000ffffffffff" ? pages.map { ("ant:17", $0) } : []
  }
  try await trainer.run { device async throws in
    let expected: [CalibrationStep] = [
      .speedUp(to: nil), .speedUp(to: Speed(metresPerSecond: 10)), .stopPedalling,
      .finished(offset: nil, spinDownTime: .seconds(3)),
    ]
    #expect(try await device.calibrate(.spinDown).collected() == expected)
  }
}

@Test func cancelsACalibrationThatIsAbandoned() async throws {
  let trainer = ScriptedDevice(has: ["ant:17"])
  try await trainer.run { device async throws in
    let reader = trainer.clock.spawn { _ = try? await device.calibrate(.spinDown).collected() }
    try await trainer.wait(1)
    #expect(try await trainer.writes { reader.cancel() }.first == "010000ffffffffff")
  }
}

/// Like a KICKR SNAP, it does not answer the simulation command.
private func kickr(with others: [String] = []) -> ScriptedDevice {
  ScriptedDevice(has: ["2a63", wahooControl] + others) {
    $0.hasPrefix("43") ? [] : [(wahooControl, "01\($0.prefix(2))0100")]
  }
}

@Test func drivesAWahoo() async throws {
  let trainer = kickr()
  let simulation = "43d0202800fe01"
  let cases: [(TrainerTarget, [String])] = [
    (.percent(0), [simulation, "460080"]), (.percent(100), ["46ffff"]), (.watts(200), ["42c800"]),
    (.percent(-50), [simulation, "460040"]), (.resistance(fraction: 1), ["400000"]),
  ]
  try await trainer.run { device async throws in
    #expect(trainer.writes == ["20eefc"])
    for (target, writes) in cases {
      #expect(try await trainer.writes { await device.set(target) } == writes)
    }
  }
}

@Test func spacesAWahoosPowerTargets() async throws {
  let trainer = kickr()
  try await trainer.run { device async throws in
    let writes = try await trainer.writes {
      for watts in 100...104 {
        await device.set(.watts(Double(watts)))
        try? await trainer.wait(0.11)
      }
    }
    #expect(writes == ["426400", "426800"])
  }
}

@Test(arguments: [
  (["2ad2", "2ad9", tacxData, tacxControl], DeviceKind.trainer), ([tacxData, tacxControl], .tacx),
  (["2ad2"], .wahoo), (["2ad1", "2ad9", pm5("31")], .rower), (["2a37", "2a5b"], .wahoo),
])
func theBestProtocolWins(others: [String], kind: DeviceKind) async throws {
  try await kickr(with: others).run { device in #expect(await device.status.kinds == [kind]) }
}

@Test(arguments: [("2a66", "200c01f6ff"), ("ant:11", "01acfffffffff6ff")])
func zeroesAPowerMeter(control: String, answer: String) async throws {
  let meter = ScriptedDevice(has: control == "2a66" ? ["2a63", control] : [control]) { _ in
    [(control, answer)]
  }
  try await meter.run { device async throws in
    let steps = try await device.calibrate(.zeroOffset).collected()
    #expect(steps == [.keepStill, .finished(offset: -10, spinDownTime: nil)])
    await #expect(throws: DeviceError.unsupported("a spin-down")) {
      try await device.calibrate(.spinDown).collected()
    }
  }
}

@Test func reportsAFailedZeroOffset() async throws {
  let meter = ScriptedDevice(has: ["2a63", "2a66"], reads: ["2a65": "0002"]) { _ in
    [("2a66", "200c04")]
  }
  try await meter.run { device async throws in
    await #expect(throws: DeviceError.calibrationFailed(.zeroOffset)) {
      try await device.calibrate(.zeroOffset).collected()
    }
  }
}
