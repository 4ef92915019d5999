import BLECore
import FitnessDevices
import FitnessProfiles
import FitnessUnits
import Testing

private func heard(
  _ id: String, _ rssi: Int? = nil, _ services: BluetoothUUID..., name: String? = nil,
  data: String? = nil
) -> Advertisement {
  Advertisement(
    id: id, name: name, services: Set(services),
    serviceData: data.map { [0x1826: bytes($0)] } ?? [:], rssi: rssi)
}

private let guesses: [(Advertisement, Set<DeviceKind>)] = [
  (heard("a trainer that relays a strap", nil, 0x1826, 0x1818, 0x1816, 0x180D), [.trainer]),
  (heard("a rower", nil, 0x1826, data: "011000"), [.rower]),
  (heard("a rower with no service data", nil, 0x1826, name: "DOMYOS-ROW-1"), [.rower]),
  (heard("a treadmill", nil, 0x1826, data: "010100"), []),
  (heard("a BikeErg", nil, .pm5Advertisement, 0x1826, name: "PM5 430123456 Bike"), [.bikeErg]),
  (heard("an old KICKR", nil, 0x1818, name: "Wahoo KICKR 5A21"), [.wahoo]),
  (heard("an old Tacx", nil, 0x1818, 0x1816, name: "Tacx Vortex 01234"), [.tacx]),
  (heard("a Tacx cadence sensor", nil, 0x1816, name: "Tacx Cadence"), [.speedCadence]),
  (heard("a power meter", nil, 0x1818, 0x1816), [.power]),
  (heard("a strap with cadence", nil, 0x180D, 0x1816), [.heartRate, .speedCadence]),
  (heard("an ANT+ trainer", nil, uuid("ant:17")), [.trainer, .tacx]),
  (heard("a thermometer", nil, 0x1809), []),
]

@Test(arguments: guesses)
func guessesTheKindFromTheAdvertisement(device: Advertisement, kinds: Set<DeviceKind>) {
  #expect(device.kinds == kinds)
}

private let room = [
  heard("far strap", -80, 0x180D), heard("near strap", -50, 0x180D), heard("meter", -60, 0x1818),
  heard("trainer", -45, 0x1826, 0x180D), heard("erg", -70, .pm5Advertisement),
  heard("wifi", nil, 0x1826),
]

@Test func choosesTheStrongestOfEachKindAndOneMachine() {
  #expect(DeviceChoice.choose(remembered: [], heard: room) == ["trainer", "near strap", "meter"])
}

@Test func takesOnlyRememberedButtons() {
  #expect(DeviceChoice.choose(remembered: [("mine", [.controller])], heard: room).last == "mine")
}

@Test(arguments: [
  heard("found", -60, 0x1826), heard("found", -60, .tacxService),
  heard("found", -60, uuid("ant:17")),
  heard("found", -60, 0x1818, name: "Wahoo KICKR 5A21"),
])
func askingForATrainerFindsAnyKindOfTrainer(trainer: Advertisement) async throws {
  let clock = VirtualClock()
  try await clock.run { () async throws in
    let central = FixedCentral(devices: [heard("meter", -40, 0x1818), trainer])
    let device = FitnessDevice(nearest: [.trainer], radio: Radio(central, clock: clock))
    await device.start()
    try await clock.sleep(for: .seconds(3))
    let status = await device.status
    #expect(status.id == "found" && status.kinds.allSatisfy(\.isTrainer))
    await device.stop()
  }
}

@Test func neverSwapsWhatIsRemembered() {
  let asleep: [(String, Set<DeviceKind>)] = [("mine", [.tacx]), ("far strap", [.heartRate])]
  #expect(DeviceChoice.choose(remembered: asleep, heard: room) == ["mine", "far strap", "meter"])
  #expect(DeviceChoice.choose(remembered: asleep + [("erg", [.rower])], heard: room).first == "erg")
}

@Test func leavesAnANTTrainersOwnSensorChannels() {
  let channels = ["ant:17:7", "ant:121:7", "ant:11:7", "ant:11:9"].map {
    heard($0, -50, uuid(String($0.dropLast(2))))
  }
  #expect(DeviceChoice.choose(remembered: [], heard: channels) == ["ant:17:7", "ant:11:9"])
  let overBluetooth = channels + [heard("trainer", -45, 0x1826)]
  #expect(DeviceChoice.choose(remembered: [], heard: overBluetooth) == ["trainer", "ant:11:9"])
}

private struct FixedCentral: Central {
  var devices: [Advertisement] = []
  var problem: BluetoothError?

  func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) throws {
    if let problem { throw problem }
    devices.filter(filter.matches).forEach(found)
  }

  func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void) throws
    -> any Link
  {
    throw BluetoothError.connectionFailed(device: device.id, reason: "it is taken")
  }
}

@Test func listsDevicesStrongestFirstAndSaysWhyThereAreNone() async throws {
  let clock = VirtualClock()
  let broken = FixedCentral(problem: .unavailable("hci0 is off"))
  try await clock.run {
    let found = try await Radio([broken, FixedCentral(devices: room)], clock: clock)
      .fitnessDevices()
    #expect(found.map(\.id) == ["trainer", "near strap", "meter", "erg", "far strap", "wifi"])
    await #expect(throws: BluetoothError.unavailable("hci0 is off")) {
      try await Radio([broken, FixedCentral()], clock: clock).fitnessDevices()
    }
  }
}

@Test func findsTheNearestOfAKindAndSaysThatAnotherAppMayHoldIt() async throws {
  let clock = VirtualClock()
  try await clock.run {
    let strap = FitnessDevice(
      nearest: [.heartRate], radio: Radio(FixedCentral(devices: room), clock: clock))
    await strap.start()
    try await clock.sleep(for: .seconds(10))
    let status = await strap.status
    #expect(status.id == "near strap" && status.problem?.contains("close other apps") == true)
    await strap.stop()
    #expect(await strap.status.state == .idle)
  }
}
