import BLECore
import FitnessProfiles
import FitnessSimulator
import FitnessUnits
import Testing

@Test func theTrainerHoldsItsClientToTheSpecification() async throws {
  let exchanges: [(String, String, TrainerTarget?)] = [
    ("05 c800", "800505", nil), ("00", "800001", nil), ("07", "800701", nil),
    ("05 ffff", "800503", nil), ("02 1027", "800202", nil),
    ("11 0000 0901 28 33", "801101", .grade(Grade(percent: 2.65))),
    ("04 6400", "800401", .resistance(fraction: 0.5)),
    ("04 32", "800401", .resistance(fraction: 0.25)),
    ("01", "800101", nil), ("05 c800", "800505", nil), ("00", "800001", nil),
    ("05 c800", "800501", .power(Power(watts: 200))),
  ]
  try await Bench.run { bench in
    let link = try await bench.connect("demo:trainer")
    for (request, answer, load) in exchanges {
      #expect(try await bench.ask(link, 0x2AD9, request) == [answer])
      #expect(bench.rider.load == load)
    }
    await bench.simulator.inject(.controlRevoked, device: "demo:trainer")
    #expect(try await bench.wait(0.1).hex(of: 0x2ADA) == ["ff"] && bench.rider.load == nil)
    try await link.write(bytes: [0], to: 0x2AD9)
    await #expect(throws: BluetoothError.refused(.procedureInProgress)) {
      try await link.write(bytes: [7], to: 0x2AD9)
    }
    try await bench.wait(1)
    #expect(try await bench.ask(link, 0x2AD9, "13 01") == ["801301c409ac0d"])
    #expect(try await bench.wait(10).hex(of: 0x2ADA) == ["1404", "1402"])
  }
}

@Test func theTacxTakesTargetsAndAnswersRequests() async throws {
  try await Bench.run { bench in
    let control = Characteristic.tacxControl.uuid
    let link = try await bench.connect("demo:tacx")
    try await bench.ask(link, control, "a4094f05 33ffffffff 144f ff 00")
    #expect(bench.rider.load == .grade(Grade(percent: 2.44)))
    try await bench.ask(link, control, "a4094f05 31ffffffffff2003 0a")
    #expect(bench.rider.load == .power(Power(watts: 200)))
    for page in ["46ffffffff013601", "46ffffffff014701", "018000ffffffffff"] {
      try await link.write(bytes: [UInt8](hex: "a4094f05\(page)00") ?? [], to: control)
    }
    let messages = try await bench.wait(10).map(\.bytes)
    #expect(messages.allSatisfy { $0.count == 13 && $0.reduce(0, ^) == 0 })
    #expect(Set(messages.map { $0[4] }) == [1, 2, 16, 25, 54, 71])
    #expect(messages.contains { $0[4...11].hex == "47310100ffff2003" })
  }
}

@Test func theWahooWantsUnlockingAndSimulationMode() async throws {
  let exchanges: [(String, TrainerTarget?)] = [
    ("42 c800", nil), ("20 ee fc", nil), ("42 c800", .power(Power(watts: 200))),
    ("46 0088", .power(Power(watts: 200))), ("43 d020 2800 fe01", .grade(Grade(percent: 0))),
    ("46 0088", .grade(Grade(percent: 6.25))), ("40 0000", .resistance(fraction: 1)),
  ]
  try await Bench.run { bench in
    let link = try await bench.connect("demo:wahoo")
    for (request, load) in exchanges {
      try await bench.ask(link, Characteristic.wahooControlPoint.uuid, request)
      #expect(bench.rider.load == load)
    }
  }
}

@Test func countersGiveTheRidersCadenceAndSpeed() async throws {
  @Sendable func rate<Count>(_ events: [Revolutions<Count>?], ticksPerSecond: Double) throws
    -> Double
  {
    let (first, last) = (try #require(events[2]), try #require(events[events.count - 1]))
    return Double(last.count - first.count) * ticksPerSecond
      / Double(last.eventTicks - first.eventTicks)
  }
  try await Bench.run { bench in
    for id in ["demo:speed-cadence", "demo:wahoo"] { try await bench.connect(id) }
    let packets = try await bench.wait(30)
    let sensor = try packets.values(of: .speedCadenceMeasurement)
    let trainer = try packets.values(of: .cyclingPowerMeasurement)
    #expect(abs(try rate(sensor.map(\.crank), ticksPerSecond: 1024) * 60 - 88) < 1)
    #expect(abs(try rate(sensor.map(\.wheel), ticksPerSecond: 1024) * 2.105 - 8.3) < 0.1)
    #expect(abs(try rate(trainer.map(\.wheel), ticksPerSecond: 2048) * 2.105 - 8.3) < 0.1)
  }
}

@Test func thePowerMeterZeroes() async throws {
  try await Bench.run { bench in
    let link = try await bench.connect("demo:power")
    #expect(try await bench.ask(link, 0x2A66, "05") == ["200502"])
    try await bench.ask(link, 0x2A66, "0c")
    #expect(try await bench.wait(3).hex(of: 0x2A66) == ["200c010c00"])
  }
}

/// Concept2's pace for 202.5 W is 2:00, over 500 m on a rower and 1000 m on the bike.
@Test(arguments: [("demo:rower", 120.0), ("demo:bikeerg", 60.0)])
func thePM5sPaceFitsItsPower(id: String, secondsPer500: Double) async throws {
  try await Bench.run { bench in
    bench.rider.effort = Power(watts: 202.5)
    try await bench.wait(10)
    let link = try await bench.connect(id)
    let packets = try await bench.wait(130)
    let split = try #require(try packets.values(of: .pm5AdditionalSplit).first)
    #expect(abs(Double(split.paceDeciseconds) / 10 - secondsPer500) < 0.5)
    #expect(try packets.values(of: .pm5Multiplexed).isEmpty)
    try await link.write([0xF1, 0x76, 4, 0x13, 2, 1, 2, 0x60, 0xF2], to: .pm5Commands)
    let ending = try await bench.wait(2)
    #expect(try ending.values(of: .pm5Answers) == [[0xF1, 0x81, 0x81, 0xF2]])
    #expect(try ending.values(of: .pm5Summary).map { $0.elapsedCentiseconds / 100 } == [130])
  }
}

/// The pause after a terminate, if there is one, the piece's metres, and the length that then shows.
@Test(
  arguments: [(nil, 2000, 0), (0.5, 2000, 0), (2.5, 2000, 2000), (2.5, 99, 0)]
    as [(Double?, UInt32, UInt32)])
func thePM5AcknowledgesWorkoutsThatItDrops(pause: Double?, metres: UInt32, shown: UInt32)
  async throws
{
  try await Bench.run { bench in
    let link = try await bench.connect("demo:rower")
    try await bench.wait(5)
    if let pause {
      try await link.write(PM5.Workout.termination.bytes, to: .pm5Commands)
      try await bench.wait(pause)
    }
    let workout = PM5.Workout.single(.distance(metres: metres), split: .distance(metres: 100))
    for piece in workout.frames.flatMap(\.pieces) { try await link.write(piece, to: .pm5Commands) }
    let packets = try await bench.wait(4)
    #expect(try packets.values(of: .pm5Answers).map { $0[1] & 0x30 } == [0])
    #expect(try packets.values(of: .pm5GeneralStatus).last?.workoutLength == shown)
  }
}

@Test func thePM5MultiplexesWhatHasNoSubscriber() async throws {
  try await Bench.run { bench in
    let (general, multiplexed) = (Characteristic.pm5GeneralStatus, Characteristic.pm5Multiplexed)
    try await bench.connect("demo:rower", to: [general.uuid, multiplexed.uuid])
    let ids = try await bench.wait(6).hex(of: multiplexed.uuid).map { String($0.prefix(2)) }
    #expect(Set(ids) == ["32", "33", "35", "36"])
  }
}
