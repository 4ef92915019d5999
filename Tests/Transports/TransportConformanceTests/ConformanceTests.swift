import BLECore
import CoreBluetoothTransport
import Testing
import WatthouseCoreBluetoothStandIn
import WatthouseTestSupport
import WatthouseTransportConformance

@testable import DirectConnectTransport

/// The same checks run on real BlueZ in Tests/Radio.
struct ConformanceTests {
  init() async { await waitForBusyTests() }

  @Test(arguments: ConformanceCheck.all)
  func inMemory(check: ConformanceCheck) async throws {
    let air = MemoryRadio()
    try await check.run(on: Transport(central: air, peripheral: air))
  }

  @Test(arguments: ConformanceCheck.all)
  func coreBluetooth(check: ConformanceCheck) async throws {
    let air = SharedRadio()
    try await SharedRadio.$current.withValue(air) {
      try await check.run(
        on: Transport(central: CoreBluetoothCentral(), peripheral: CoreBluetoothPeripheral()))
    }
    #expect(air.misuses == [])
  }

  @Test(arguments: ConformanceCheck.all)
  func directConnect(check: ConformanceCheck) async throws {
    try await PrivateBus.run { bus in
      let central = DirectConnectCentral(bus: bus.address)
      try await check.run(
        on: Transport(central: central, peripheral: WiFiTrainer(bus: bus), carriesErrorCodes: false)
      )
    }
  }
}
