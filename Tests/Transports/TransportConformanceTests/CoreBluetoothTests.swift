import BLECore
import CoreBluetoothTransport
import Testing
import WatthouseCoreBluetoothStandIn
import WatthouseTransportConformance

struct CoreBluetoothTests {
  @Test(arguments: [
    (CBManagerState.poweredOff, "turn it on"), (.unauthorized, "allow it"),
    (.unsupported, "no Bluetooth LE"),
  ])
  func saysWhyItCannotWork(state: CBManagerState, cure: String) async {
    let air = Air(state: state)
    await Air.$current.withValue(air) {
      let errors = [
        await #expect(throws: BluetoothError.self) {
          try await CoreBluetoothCentral().scan(ScanFilter()) { _ in }
        },
        await #expect(throws: BluetoothError.self) {
          try await CoreBluetoothPeripheral().serve(Probe(), as: "")
        },
      ]
      #expect(errors.allSatisfy { $0?.description.contains(cure) == true })
    }
    #expect(air.misuses == [])
  }

  @Test func bothEndsComeBackAfterBluetoothWasOff() async throws {
    let air = Air()
    let transport = Transport(
      central: CoreBluetoothCentral(), peripheral: CoreBluetoothPeripheral())
    try await Air.$current.withValue(air) {
      try await transport.withProbe { bench in
        let first = try await bench.connect()
        try await first.write([4, 2], to: .store)
        air.setState(.poweredOff)
        await first.closed()
        air.setState(.poweredOn)
        let value = try await bench.connect().read(.store)
        #expect(value == [4, 2])
      }
    }
    #expect(air.misuses == [])
  }
}
