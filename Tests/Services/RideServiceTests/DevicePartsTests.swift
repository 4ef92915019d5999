import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import WatthouseBasics
import WatthouseStore

@testable import WatthouseRideService

private let trainer = KnownDevice(id: "a:trainer", name: "Trainer", kinds: [.trainer])
private let strap = KnownDevice(id: "a:strap", name: "Strap", kinds: [.heartRate])

private func heard(_ device: KnownDevice, rssi: Int = -50) -> Advertisement {
  Advertisement(id: device.id, services: [device.isMachine ? 0x1826 : 0x180D], rssi: rssi)
}

@Test func aHousematesStrapIsNotOfferedAndTheirMachineComesLast() {
  var household = Household()
  household[1] = AthleteDevices(inUse: [trainer, strap], isAwake: true)
  let offered = household.offer([heard(trainer), heard(strap)], to: 2)
  #expect(offered.map(\.id) == [trainer.id] && offered[0].rssi == nil)
  household[1]?.rideId = "ride"
  #expect(household.offer([heard(trainer)], to: 2).isEmpty)
}

@Test func aSharedDeviceIsWantedOnceAndForTheAthleteWhoRides() {
  var household = Household()
  household[1] = AthleteDevices(inUse: [trainer, strap], isAwake: true)
  household[2] = AthleteDevices(inUse: [trainer], isAwake: true, rideId: "ride")
  household[3] = AthleteDevices(inUse: [KnownDevice(id: "asleep", kinds: [.power])])
  #expect(household.wanted.map(\.device) == [trainer, strap])
  #expect(household.wanted.map(\.athlete.rideId) == ["ride", nil])
}

@Test func onlyTheLastScanToEndDropsWhatWasNotHeard() {
  var nearby = NearbyDevices()
  nearby.beginScan()
  nearby.beginScan()
  let news = [nearby.hear(heard(strap)), nearby.hear(heard(strap, rssi: -60))]
  #expect(news == [true, false])
  nearby.endScan { _ in true }
  #expect(nearby.heard[strap.id]?.rssi == -60)
  nearby.endScan { _ in true }
  #expect(nearby.heard.isEmpty && nearby.runningScans == 0)
}

@Test func theViewListsThoseInUseThenTheFoundThenTheRemembered() throws {
  var (household, nearby) = (Household(), NearbyDevices())
  let spare = KnownDevice(id: "a:spare", kinds: [.power])
  household[1] = AthleteDevices(inUse: [trainer], remembered: [spare, trainer])
  for device in [strap, KnownDevice(id: "demo:power", kinds: [])] { _ = nearby.hear(heard(device)) }
  let view = DevicesView(
    athleteId: 1, household: household,
    links: DeviceLinks(radios: try TestProgram().host.pool.radios),
    nearby: nearby, bridge: BridgeState(), isDemoOnly: false, hasAntKey: false,
    known: { KnownDevice(id: $0, kinds: []) }, settingsKey: { $0 }, settings: [:])
  let rows = view.json["devices"].elements
  #expect(rows.map { $0["id"].string } == [trainer.id, strap.id, spare.id])
  #expect(rows.map { $0["state"].string } == ["idle", "found", "idle"])
}

@Test func linksOpenAndCloseWithTheWishes() async throws {
  let program = try TestProgram()
  try await program.run(with: [(.heartRate, "air:strap", -50)]) {
    var links = DeviceLinks(radios: program.host.pool.radios)
    let device = KnownDevice(id: "air:strap", kinds: [.heartRate])
    let wish = DeviceLinks.Wish(device: device, settings: DeviceSettings(), isInRide: false)
    for _ in 0..<2 { links.keep([wish]) { _, _ in } }
    try await program.wait(1)
    #expect(program.air.links(to: device.id).count == 1)
    links.keep([]) { _, _ in }
    await links.closing?.value
    #expect(program.air.links(to: device.id).isEmpty && links.ids.isEmpty)
  }
}

@Test func savingSettingsInARideNeverTellsTheTrainerAnotherMass() async throws {
  let program = try TestProgram(named: ["demo:tacx"])
  try await program.run {
    var request = RideRequest(athlete: try await program.read { try $0.athlete(id: nil) })
    request.mass = Mass(kilograms: 98)
    let ride = try await program.host.start(request)
    try await program.wait(5)
    for wheel in [2.105, 2.0] {
      let settings: JSON = ["wheel_m": wheel]
      try await program.send(
        .put, "/api/devices/settings", ["device": "demo:tacx", "settings": settings])
      try await program.wait(5)
    }
    await ride.session.perform(.stop)
    // FE-C's page 55 has the rider's mass in 10 g.
    let masses = try program.capture(of: await ride.result().id).lines.compactMap { line -> Int? in
      guard case .write(let packet) = line.event, packet.bytes.count > 6, packet.bytes[4] == 55
      else { return nil }
      return Int(packet.bytes[5]) | Int(packet.bytes[6]) << 8
    }
    #expect(masses.drop { $0 != 9800 } == [9800, 9800])
  }
}

@Test func aRefusedClaimLeavesTheAthletesDevicesAsTheyWere() async throws {
  let program = try TestProgram()
  let other = try await program.store.write { try $0.save(Athlete(name: "Other")).id }
  try await program.run(with: [(.trainer, "air:own", -45), (.tacx, "air:spare", -70)]) {
    _ = try await program.start()
    try await program.wait(10)
    await program.host.pool.wake(other)
    try await program.wait(10)
    await #expect(throws: Refusal.self) {
      _ = try await program.host.pool.claim(for: other, ride: "late", devices: ["air:own"])
    }
    #expect(await program.inUse(athlete: other) == ["air:spare"])
    #expect(await program.host.pool.household[other]?.followsScans == true)
  }
}
