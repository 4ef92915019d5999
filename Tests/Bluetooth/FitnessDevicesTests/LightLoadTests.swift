import BLECore
import FitnessDevices
import FitnessUnits
import Testing
import WatthouseBasics

/// However a trainer behaves, a light load gets through, or the status says that none did.
@Suite struct LightLoadTests {
  private static let (levelRoad, noPower, noBrake) = ("11000000002833", "050000", "040000")
  /// The results for requests, by their first byte. An empty one is no answer.
  private let results = Locked<[String: String]>([:])

  private func underLoad(
    _ test: @escaping @Sendable (ScriptedDevice, FitnessDevice) async throws -> Void
  ) async throws {
    let trainer = ScriptedDevice.trainer { [results] request in
      let result = results.withLock { $0[String(request.prefix(2))] } ?? "01"
      return result.isEmpty ? nil : result
    }
    try await trainer.run { device in
      _ = try await trainer.writes { await device.set(.watts(400)) }
      try await test(trainer, device)
    }
  }

  private func answer(_ new: [String: String]) { results.withLock { $0 = new } }

  @Test(arguments: [
    (["11": "04"], [levelRoad, noPower]), (["11": "02"], [levelRoad, noPower]),
    (["11": "03", "05": "04"], [levelRoad, noPower, noBrake]),
  ])
  func slopePowerAndResistanceAreTriedInTurn(failing: [String: String], writes: [String])
    async throws
  {
    try await underLoad { trainer, device async throws in
      answer(failing)
      #expect(try await trainer.writes { await device.set(nil) } == writes)
      #expect(try await trainer.writes(within: 10) {} == [])
      #expect(await !device.status.isLoadStuck)
    }
  }

  @Test func controlIsTakenAgainToTakeTheLoadOff() async throws {
    try await underLoad { trainer, device async throws in
      answer(["00": "05"])
      trainer.send("2ada", "ff")
      _ = try await trainer.writes(within: 5) { await device.set(nil) }
      #expect(await device.status.isLoadStuck)
      answer([:])
      #expect(try await trainer.writes(within: 3) {}.last == Self.levelRoad)
      #expect(await !device.status.isLoadStuck)
    }
  }

  @Test func aLighterTargetThatFailsGivesWayToALightLoad() async throws {
    try await underLoad { trainer, device async throws in
      answer(["05": "04"])
      let heavier = try await trainer.writes(within: 5) { await device.set(.watts(500)) }
      let lighter = try await trainer.writes(within: 5) { await device.set(.watts(80)) }
      #expect(Set(heavier) == ["05f401"])
      #expect(lighter.first == Self.levelRoad && Set(lighter.dropFirst()) == ["055000"])
      #expect(await device.status.controlProblem?.contains("refused a power target") == true)
    }
  }

  @Test func stoppingOutwaitsASlopeThatGetsNoAnswer() async throws {
    try await underLoad { trainer, device async throws in
      answer(["11": ""])
      await device.stop()
      #expect(trainer.writes.suffix(2) == [Self.levelRoad, Self.noPower])
      #expect(await !device.status.isLoadStuck)
    }
  }

  @Test func stoppingSaysWhenNothingWasAccepted() async throws {
    try await underLoad { _, device async throws in
      answer(["11": "04", "05": "04", "04": "04"])
      await device.stop()
      #expect(await device.status.isLoadStuck)
    }
  }

  @Test func aLoadFromBeforeACrashComesOff() async throws {
    let trainer = ScriptedDevice.trainer()
    try await trainer.run { device async throws in
      #expect(try await trainer.writes { await device.set(nil) } == [])
      #expect(
        try await trainer.writes { await device.lighten(assumingLoad: true) } == [Self.levelRoad])
    }
  }

  @Test(arguments: [true, false])
  func aCalibrationStartsLightAndCanBeInterrupted(byStopping: Bool) async throws {
    try await underLoad { trainer, device async throws in
      let steps = await device.calibrate(.spinDown)
      #expect(try await trainer.writes {} == [Self.levelRoad, "00", "1301"])
      let writes = try await trainer.writes {
        if byStopping { await device.stop() } else { await device.lighten() }
      }
      #expect(writes == ["00", "07", Self.levelRoad])
      var failure = ""
      do { _ = try await steps.collected() } catch { failure = "\(error)" }
      #expect(failure.contains("interrupted"))
    }
  }

  @Test func noCalibrationStartsUnderLoad() async throws {
    try await underLoad { trainer, device async throws in
      answer(["11": "04", "05": "04", "04": "04"])
      await #expect(throws: (any Error).self) { try await device.calibrate(.spinDown).collected() }
      #expect(trainer.writes.contains(Self.levelRoad) && !trainer.writes.contains("1301"))
    }
  }
}
