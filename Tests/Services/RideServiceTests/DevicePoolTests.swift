import BLECore
import FitnessDevices
import Testing
import WatthouseStore

@testable import WatthouseRideService

private let house: [(kind: DeviceKind, id: String, rssi: Int)] = [
  (.trainer, "air:own", -45), (.tacx, "air:housemate", -70), (.heartRate, "air:strap", -50),
  (.heartRate, "air:far", -85),
]

@Test func theStrongestAreRiddenRememberedAndNeverSwapped() async throws {
  let first = try TestProgram()
  try await first.run(with: house) {
    let ride = try await first.start()
    try await first.wait(10)
    #expect(await first.inUse() == ["air:own", "air:strap"] && !first.air.isScanning)
    #expect(await ride.result().header.origin == .real)
  }

  let second = try TestProgram(folder: first.store.path)
  try await second.run(with: house.filter { $0.id != "air:own" }) {
    await second.host.pool.wake(1)
    try await second.wait(30)
    #expect(
      await second.inUse() == ["air:own", "air:strap"]
        && second.air.links(to: "air:housemate").isEmpty)
  }
}

@Test func devicesThatARestoreBringsTakeThePlaceOfTheNearest() async throws {
  let program = try TestProgram()
  try await program.run(with: house) {
    await program.host.pool.wake(1)
    try await program.wait(5)
    #expect(await program.inUse() == ["air:own", "air:strap"])
    try await program.clock.withTimePaused {
      try await program.store.write {
        try $0.remember([KnownDevice(id: "air:housemate", kinds: [.tacx])], athleteId: 1)
      }
    }
    await program.host.pool.wake(1)
    try await program.wait(5)
    #expect(await program.inUse() == ["air:housemate", "air:strap"])
  }
}

@Test func linksCloseAMinuteAfterTheLastUse() async throws {
  let program = try TestProgram()
  try await program.run(with: house) {
    _ = try await program.start().result()
    try await program.wait(59)
    #expect(program.air.links(to: "air:strap").count == 1)
    try await program.wait(3)
    #expect(
      program.air.links(to: "air:strap").isEmpty && program.air.links(to: "air:own").isEmpty
        && !program.air.isScanning)
    try await program.send(.post, "/api/devices/wake")
    try await program.wait(1)
    #expect(program.air.links(to: "air:strap").count == 1)
  }
}

@Test func aChosenMachineReplacesTheOldOneAndAForgottenStrapStaysForgotten() async throws {
  let program = try TestProgram()
  try await program.run(with: house.filter { $0.id != "air:far" }) {
    await program.host.pool.wake(1)
    try await program.wait(5)
    try await program.send(.post, "/api/devices/use", ["device": "air:housemate", "in_use": true])
    try await program.send(.post, "/api/devices/use", ["device": "air:strap", "in_use": false])
    await program.host.pool.wake(1)
    try await program.wait(10)
    #expect(await program.inUse() == ["air:housemate"] && program.air.links(to: "air:own").isEmpty)
    #expect(
      try await program.read { try $0.deviceRecords(athleteId: 1).remembered.map(\.id) } == [
        "air:housemate"
      ])
  }
}

@Test func twoAthletesRideAtOnceOnTheirOwnDevices() async throws {
  let program = try TestProgram()
  let other = try await program.store.write { try $0.save(Athlete(name: "Other")).id }
  try await program.run(with: house) {
    let first = try await program.start()
    try await program.wait(10)
    let second = try await program.start(athlete: other)
    try await program.wait(10)
    #expect(await program.inUse(athlete: other) == ["air:far", "air:housemate"])
    let theft = try await program.send(
      .post, "/api/devices/use?athlete_id=\(other)", ["device": "air:own", "in_use": true])
    #expect(theft.status == 409)
    #expect(
      await [first.result().activity.samples.count, second.result().activity.samples.count] == [
        240, 240,
      ])
  }
}

@Test func demoDevicesAreNeverRememberedOrMixedWithRealOnes() async throws {
  let program = try TestProgram()
  try await program.run(with: house) {
    try await program.send(.post, "/api/devices/demo", ["is_on": true])
    #expect(
      try await program.send(.post, "/api/devices/use", ["device": "air:strap", "in_use": true])
        .status
        == 409)
    #expect(try await program.start().result().header.origin == .demo)
    #expect(try await program.read { try $0.deviceRecords(athleteId: 1).remembered }.isEmpty)
  }
}

@Test func theAntKeyIsCheckedStoredAndNeverSentBack() async throws {
  let program = try TestProgram()
  try await program.run { () async throws in
    #expect(try await program.send(.put, "/api/ant-key", ["key": "0102"]).status == 400)
    let view = try await program.send(.put, "/api/ant-key", ["key": "01 02 03 04 05 06 07 AB"]).json
    #expect(view["has_ant_key"].bool == true && !view.text.contains("0102"))
    #expect(try await program.read { try $0.antKey() } == "01020304050607ab")
  }
}

@Test func aPhoneIsKnownUnderEachAddressAndKeepsNoPlaceWhileItIsAway() async throws {
  let folder = try TestProgram().store.path
  /// The devices that a ride then has, and the ids that are remembered.
  func ride(with strap: String) async throws -> (ridden: [String], remembered: [String]) {
    let program = try TestProgram(folder: folder)
    return try await program.run(with: [house[0], (.heartRate, strap, -50)]) {
      await program.host.pool.wake(1)
      try await program.wait(5)
      let listed = await program.host.pool.view(of: 1).devices
      #expect(listed.filter(\.isInUse).count == listed.count)
      let result = try await program.start().result()
      #expect(result.activity.samples[100].heartRateBpm != nil)
      let remembered = try await program.read { try $0.deviceRecords(athleteId: 1).remembered }
      return (result.activity.devices.map(\.id).sorted(), remembered.map(\.id).sorted())
    }
  }
  let first = ["air:own", "air:phone1"]
  #expect(try await ride(with: "air:phone1") == (first, first))
  #expect(try await ride(with: "air:phone2") == (["air:own", "air:phone2"], first))
  #expect(try await ride(with: "air:strap") == (["air:own", "air:strap"], first + ["air:strap"]))
}
