import FitnessDevices
import Testing
import WatthouseBasics

private func wind(_ metresPerSecond: Double) -> DeviceSettings {
  var settings = DeviceSettings()
  settings.headwind = Speed(metresPerSecond: metresPerSecond)
  return settings
}

/// The writes for a level road in a headwind of 5 m/s, in a tailwind of 100, and with no target.
private func writesInWind(to trainer: ScriptedDevice) async throws -> [[String]] {
  let seen = Locked<[[String]]>([])
  try await trainer.run { device async throws in
    let idle = try await trainer.writes { await device.update(wind(5)) }
    let head = try await trainer.writes { await device.set(.percent(0)) }
    let tail = try await trainer.writes { await device.update(wind(-100)) }
    let light = try await trainer.writes { await device.set(nil) }
    #expect(idle.isEmpty)
    seen.withLock { $0 = [head, tail, light] }
  }
  return seen.withLock { $0 }
}

@Test func windReachesAFitnessMachine() async throws {
  let expected = [["11881300002833"], ["11d08a00002833"], ["11000000002833"]]
  let writes = try await writesInWind(to: .trainer())
  #expect(writes == expected)
}

@Test func windReachesFitnessEquipment() async throws {
  let expected = ["91", "13", "7f"].map { ["33ffffffff204e50", "32ffffffff33\($0)64"] }
  let writes = try await writesInWind(to: ScriptedDevice(has: ["ant:17"]))
  #expect(writes == expected)
}

@Test func windReachesAWahoo() async throws {
  let trainer = ScriptedDevice(has: ["2a63", wahooControl]) {
    [(wahooControl, "01\($0.prefix(2))0100")]
  }
  let expected = [
    ["43d0202800fe01", "460080", "478893"], ["460080", "47d00a"], ["460080", "470080"],
  ]
  let writes = try await writesInWind(to: trainer)
  #expect(writes == expected)
}

@Test func windSurvivesJSON() throws {
  let text = try JSON.encode(wind(-2.5))
  #expect(try JSON(parsing: text.utf8)["headwind_mps"] == .number(-2.5))
  #expect(try JSON.decode(DeviceSettings.self, from: text.utf8) == wind(-2.5))
}

@Test func settingsThatAreNoNumbersDoNotFloodATrainer() async throws {
  let trainer = ScriptedDevice.trainer()
  try await trainer.run { device async throws in
    var settings = wind(.nan)
    settings.riderMass = Mass(kilograms: .nan)
    settings.trainerCurve = TrainerCurve(coefficients: [.nan])
    _ = try await trainer.writes { await device.set(.percent(1)) }
    let writes = try await trainer.writes(within: 10) { await device.update(settings) }
    #expect(writes.isEmpty)
  }
}
