import BLECore
import Testing
import WatthouseDBus
import WatthouseTestSupport

@testable import BlueZTransport

@BusActor
struct BlueZConnectionTests {
  private func connect(to blueZ: MockBlueZ) async throws -> any Link {
    try await BlueZCentral(choice: blueZ.choice).connect(to: MockBlueZ.strap) {}
  }

  @Test(arguments: [
    ("Failed", "br-connection-page-timeout", "ControllerMode = le"),
    ("NotAvailable", "br-connection-profile-unavailable", "ControllerMode = le"),
    ("Failed", "br-connection-refused", "ControllerMode = le"),
    ("Failed", "le-connection-abort-by-local", "move it closer"),
  ])
  func namesTheCureForAFailedConnectionAndKeepsTheCache(kind: String, message: String, cure: String)
    async throws
  {
    try await PrivateBus.run { bus in
      let blueZ = try await MockBlueZ(on: bus, .fails(kind: kind, message: message))
      let error = await errorThrown(BluetoothError.self) { _ = try await connect(to: blueZ) }
      #expect(error?.description.contains("closer") == cure.contains("closer"))
      #expect(error?.description.contains(cure) == true)
      #expect(blueZ.calls == ["Connect", "Disconnect"])
    }
  }

  @Test func forgetsADeviceWhoseDiscoveryDidNotFinish() async throws {
    try await PrivateBus.run { bus in
      let blueZ = try await MockBlueZ(on: bus, .dropsDuringDiscovery)
      await #expect(throws: BluetoothError.self) { _ = try await connect(to: blueZ) }
      #expect(blueZ.calls == ["Connect", "RemoveDevice"])
    }
  }

  @Test(arguments: [false, true])
  func connectsOnlyWhatIsNotConnectedAndSaysHowToPair(isConnected: Bool) async throws {
    try await PrivateBus.run { bus in
      let blueZ = try await MockBlueZ(on: bus, .connects, isConnected: isConnected)
      let link = try await connect(to: blueZ)
      #expect(blueZ.calls == (isConnected ? [] : ["Connect"]))
      let error = await errorThrown(BluetoothError.self) {
        try await link.read(bytesOf: 0x2A19)
      }
      #expect(error?.description.contains("bluetoothctl pair") == true)
      await link.disconnect()
    }
  }

  @Test func listensForAnAbsentDeviceInBursts() async throws {
    try await PrivateBus.run { bus in
      let blueZ = try await MockBlueZ(on: bus, .connects)
      var choice = blueZ.choice
      // The scan ends and starts again with no help from its caller.
      choice.schedule = ScanSchedule(
        continuous: .seconds(1), burst: .seconds(1), period: .milliseconds(1))
      let calls = blueZ.newCalls.subscribe()
      let scan = Task { [choice] in
        try await BlueZCentral(choice: choice).scan(ScanFilter(device: "Absent")) { _ in }
      }
      let after = await calls.drop { @Sendable in $0 != "StopDiscovery" }.first { @Sendable in
        $0 == "StartDiscovery"
      }
      #expect(after != nil)
      scan.cancel()
      _ = await scan.result
    }
  }

  @Test(arguments: [(61.0, 72.0), (70, 72), (75, 84), (84, 96)])
  func burstsForSeveralDevicesCoincide(ended: Double, next: Double) {
    #expect(ScanSchedule().nextBurst(after: .seconds(ended)) == .seconds(next))
  }
}
