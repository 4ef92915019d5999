import BLECore
import CoreBluetoothTransport
import FitnessDevices
import FitnessSimulator
import Testing
import WatthouseBasics
import WatthouseCoreBluetoothStandIn
import WatthouseTestSupport
import WatthouseTransportConformance

struct CoreBluetoothTests {
  init() async { await waitForBusyTests() }

  @Test(arguments: [
    (CBManagerState.poweredOff, "turn it on"), (.unauthorized, "allow it"),
    (.unsupported, "no Bluetooth LE"),
  ])
  func saysWhyItCannotWork(state: CBManagerState, cure: String) async {
    let air = SharedRadio(state: state)
    await SharedRadio.$current.withValue(air) {
      let errors = [
        await errorThrown(BluetoothError.self) {
          try await CoreBluetoothCentral().scan(ScanFilter()) { _ in }
        },
        await errorThrown(BluetoothError.self) {
          try await CoreBluetoothPeripheral().serve(Probe(), as: "")
        },
      ]
      #expect(errors.allSatisfy { $0?.description.contains(cure) == true })
    }
    #expect(air.misuses == [])
  }

  @Test(arguments: [
    (CBManagerState.poweredOn, RadioState.ready), (.poweredOff, .off),
    (.unauthorized, .notAuthorised), (.unsupported, .missing),
  ])
  func tellsItsState(native: CBManagerState, state: RadioState) async {
    await SharedRadio.$current.withValue(SharedRadio(state: native)) {
      #expect(await Radio(CoreBluetoothCentral()).state() == state)
    }
  }

  /// A fitness device's filter also names ANT+ types, for which CoreBluetooth has no UUIDs.
  @Test(arguments: [DeviceKind.trainer, .tacx, .wahoo])
  func findsAndDrivesAWholeTrainer(kind: DeviceKind) async throws {
    let (air, simulator) = (SharedRadio(), Simulator())
    let target = TrainerTarget.power(Power(watts: 230))
    try await SharedRadio.$current.withValue(air) {
      try await race {
        try await simulator.serve(kind, on: CoreBluetoothPeripheral())
      } against: {
        let trainer = FitnessDevice(nearest: [kind], radio: Radio(CoreBluetoothCentral()))
        let readings = trainer.readings()
        await trainer.set(target)
        await trainer.start()
        _ = await readings.first { $0.power != nil && simulator.rider.load == target }
        await trainer.stop()
      }
    }
    #expect(simulator.rider.load != target && air.misuses == [])
  }

  @Test func bothEndsComeBackAfterBluetoothWasOff() async throws {
    let air = SharedRadio()
    let transport = Transport(
      central: CoreBluetoothCentral(), peripheral: CoreBluetoothPeripheral())
    try await SharedRadio.$current.withValue(air) {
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
