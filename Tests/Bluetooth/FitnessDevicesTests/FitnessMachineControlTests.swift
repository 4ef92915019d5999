import BLECore
import FitnessDevices
import FitnessUnits
import Testing
import WatthouseBasics

private let levelRoad = "11000000002833"

@Test func takesControlAndStartsOnEveryLinkAndResendsTheTarget() async throws {
  let trainer = ScriptedDevice.trainer()
  try await trainer.run { device async throws in
    #expect(trainer.writes == ["00", "07"])
    #expect(await device.status.isUnderControl)
    #expect(try await trainer.writes { await device.set(.percent(2.65)) } == ["11000009012833"])
    #expect(try await trainer.writes { trainer.drop() } == ["00", "07", "11000009012833"])
  }
}

@Test func sendsOneTargetAtATimeAndTheNewestWins() async throws {
  let trainer = ScriptedDevice.trainer(delay: .milliseconds(900))
  try await trainer.run { device async throws in
    let writes = try await trainer.writes(within: 3) {
      for watts in [100.0, 150, 200] {
        await device.set(.watts(watts))
        try? await trainer.wait(0.1)
      }
    }
    #expect(writes == ["056400", "05c800"])
  }
}

@Test(arguments: ["ff", "01"])
func takesControlBackWithinASecond(status: String) async throws {
  let trainer = ScriptedDevice.trainer()
  try await trainer.run { device async throws in
    _ = try await trainer.writes { await device.set(.watts(200)) }
    #expect(try await trainer.writes { trainer.send("2ada", status) } == ["00", "07", "05c800"])
    #expect(await device.status.isUnderControl)
  }
}

@Test func aLossOfControlThatAnswersTheRequestForItIsNoLoss() async throws {
  let trainer = ScriptedDevice(has: ["2ad2", "2ad9", "2ada"]) { request in
    (request == "00" ? [("2ada", "ff")] : []) + [("2ad9", "80\(request.prefix(2))01")]
  }
  try await trainer.run { device async throws in
    #expect(try await trainer.writes(within: 5) { await device.set(.watts(200)) } == ["05c800"])
  }
}

@Test func doesNotFightForControlWithNoTarget() async throws {
  let trainer = ScriptedDevice.trainer()
  try await trainer.run { device async throws in
    #expect(try await trainer.writes(within: 10) { trainer.send("2ada", "ff") } == [])
    #expect(await device.status.controlProblem?.contains("withdrawn") == true)
  }
  #expect(trainer.writes == ["00", "07"])
}

@Test(arguments: [("2ada", "08c800"), ("2ada", "02"), ("2ad3", "00"), ("2ad9", "80")])
func ignoresEchoesAndGarbledStatus(characteristic: String, hex: String) async throws {
  let trainer = ScriptedDevice(has: ["2ad2", "2ad3", "2ad9", "2ada"]) {
    [("2ad9", "80\($0.prefix(2))01")]
  }
  try await trainer.run { device async throws in
    _ = try await trainer.writes { await device.set(.watts(200)) }
    #expect(try await trainer.writes { trainer.send(characteristic, hex) } == [])
    #expect(await device.status.isUnderControl)
  }
}

@Test func goesOnWhenTheStartIsRefusedAndEndsWithALightLoad() async throws {
  let trainer = ScriptedDevice.trainer { $0 == "07" ? "04" : "01" }
  try await trainer.run { device in _ = try await trainer.writes { await device.set(.watts(200)) } }
  #expect(trainer.writes == ["00", "07", "05c800", levelRoad])
}

@Test func takesControlAgainWhenATargetIsNotPermitted() async throws {
  let refusals = Locked(["05"])
  let trainer = ScriptedDevice.trainer {
    $0 == "040000" ? refusals.withLock { $0.popLast() } ?? "01" : "01"
  }
  try await trainer.run { device async throws in
    let writes = try await trainer.writes(within: 2) { await device.set(.resistance(fraction: 0)) }
    #expect(writes == ["040000", "00", "07", "040000"])
    #expect(await device.status.controlProblem == nil)
  }
}

@Test func mapsABrakeOntoLevelsAndFallsBackToOneByte() async throws {
  let reads = ["2acc": "00000000 04000000", "2ad6": "0a00 fa00 0a00"]
  let bike = ScriptedDevice.trainer(reads: reads) { $0.count == 6 ? "03" : "01" }
  try await bike.run { device async throws in
    let expected = TrainerCapabilities(takesResistance: true, resistanceLevels: 25)
    #expect(await device.status.capabilities == expected)
    #expect(
      try await bike.writes { await device.set(.resistance(fraction: 0.51)) } == ["048200", "0482"])
    #expect(try await bike.writes { await device.set(.watts(200)) } == [])
    #expect(await device.status.controlProblem == "the device does not offer a power target")
    #expect(try await bike.writes { await device.set(nil) } == ["040a"])
  }
}

@Test(arguments: [(5000, "052003"), (-5, "051900"), (Double.nan, "051900"), (.infinity, "052003")])
func keepsPowerInTheTrainersRange(watts: Double, request: String) async throws {
  let trainer = ScriptedDevice.trainer(reads: [
    "2acc": "00000000 08000000", "2ad8": "1900 2003 0100",
  ])
  try await trainer.run { device async throws in
    #expect(try await trainer.writes { await device.set(.watts(watts)) } == [request])
  }
}

@Test func learnsWhatAMachineWithNoFeaturesLacks() async throws {
  let bike = ScriptedDevice.trainer(reads: [:]) { $0.hasPrefix("05") ? "02" : "01" }
  try await bike.run { device async throws in
    #expect(try await bike.writes(within: 10) { await device.set(.watts(200)) } == ["05c800"])
    #expect(
      await device.status.capabilities
        == TrainerCapabilities(takesResistance: true, takesGrade: true))
  }
}

@Test(arguments: [("05", "close other apps"), (nil, "no answer")] as [(String?, String)])
func ridesOnAsASensorAndSaysWhy(result: String?, reason: String) async throws {
  let bike = ScriptedDevice.trainer { _ in result }
  try await bike.run { device async throws in
    let writes = try await bike.writes(within: 60) { await device.set(.watts(200)) }
    #expect(Set(writes) == ["00"] && (5...40).contains(writes.count))
    let readings = device.readings()
    bike.send("2ad2", "41006400")
    #expect(await readings.first { _ in true }?.power == Power(watts: 100))
    let status = await device.status
    #expect(!status.isUnderControl && status.controlProblem?.contains(reason) == true)
  }
}

@Test func needsNothingButTheData() async throws {
  let rower = ScriptedDevice(has: ["2ad1"])
  try await rower.run { device async throws in
    let status = await device.status
    #expect(status.state == .ready && status.kinds == [.rower])
    #expect(status.controlProblem?.contains("by hand") == true)
  }
}

@Test func keepsItsDataWhenOtherSubscriptionsAreRefused() async throws {
  let trainer = ScriptedDevice(
    has: ["2ad2", "2ad9", "2a37"], refusedSubscriptions: ["2ad9", "2a37"])
  try await trainer.run { device async throws in
    #expect(trainer.state.withLock { $0.subscriptions } == ["2ad2"])
    let status = await device.status
    #expect(status.state == .ready && status.controlProblem?.contains("refused") == true)
  }
}

@Test func spinsDownWithTheTargetHeldBack() async throws {
  let trainer = ScriptedDevice.trainer { $0 == "1301" ? "01 b80b 100e" : "01" }
  try await trainer.run { device async throws in
    let steps = await device.calibrate(.spinDown)
    #expect(try await trainer.writes {} == ["00", "1301"])
    #expect(try await trainer.writes { await device.set(.watts(200)) } == [])
    await #expect(throws: DeviceError.busy) { try await device.calibrate(.spinDown).collected() }
    let after = try await trainer.writes {
      for status in ["1404", "1402"] { trainer.send("2ada", status) }
    }
    #expect(after == ["00", "07", "05c800"])
    let expected: [CalibrationStep] = [
      .speedUp(to: Speed(metresPerSecond: 10)), .stopPedalling,
      .finished(offset: nil, spinDownTime: nil),
    ]
    #expect(try await steps.collected() == expected)
  }
}

@Test func aCalibrationEndsWithTheLink() async throws {
  let trainer = ScriptedDevice.trainer()
  try await trainer.run { device async throws in
    let steps = await device.calibrate(.spinDown)
    try await trainer.wait(1)
    trainer.drop()
    await #expect(throws: BluetoothError.disconnected) { try await steps.collected() }
  }
}

@Test(arguments: [TrainerTarget.percent(5), .watts(900)])
func stoppingTakesTheLoadOffAfterATargetHasFailed(target: TrainerTarget) async throws {
  let trainer = ScriptedDevice.trainer(reads: ["2acc": "00000000 08000000"]) {
    $0 == "058403" ? "03" : "01"
  }
  try await trainer.run { device async throws in
    _ = try await trainer.writes { await device.set(.watts(300)) }
    _ = try await trainer.writes { await device.set(target) }
  }
  #expect(trainer.writes.last == "050000")
}
