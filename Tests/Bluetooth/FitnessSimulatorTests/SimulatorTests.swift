import BLECore
import FitnessProfiles
import FitnessSimulator
import FitnessUnits
import Testing
import WatthouseBasics
import WatthouseReflex
import WatthouseTestSupport

extension Bench {
  func scan() async throws -> Set<String> {
    try await radio.scan(timeout: .seconds(1)).reduce(into: []) { $0.insert($1.id) }
  }

  /// The trainer's power and cadence after this long.
  func riding(after seconds: Double) async throws -> (watts: Int, rpm: Int) {
    let packet = try #require(try await wait(seconds).values(of: .indoorBikeData).last)
    return (Int(packet.powerWatts ?? -1), Int(packet.cadenceHalvesPerMinute ?? .max) / 2)
  }
}

@Test func aSecondRidersDevicesAreFoundOnlyByIDUntilTheRiderIsAdded() async throws {
  try await Bench.run { bench in
    let link = try await bench.connect("DEMO:Trainer:2")
    let ids = Set(DeviceKind.allCases.map { "demo:\($0.rawValue)" } + ["demo:skierg"])
    #expect(try await bench.scan() == ids)
    let second = await bench.simulator.addRider()
    #expect(try await bench.scan().count == 2 * ids.count)
    for request in ["00", "05 c800"] { try await bench.ask(link, 0x2AD9, request) }
    #expect(second.load == .power(Power(watts: 200)) && bench.rider.load == nil)
  }
}

@Test(arguments: [
  "demo:", "demo:bike", "demo:zwift", "demo:trainer:0", "demo:trainer:100", "demo:trainer:2:3",
])
func namesTheKindsForAnUnknownID(id: String) async throws {
  try await Bench.run { bench in
    let error = await errorThrown(BluetoothError.self) { try await bench.connect(id) }
    #expect(error?.description.contains("heart-rate, power") == true)
  }
}

@Test func theRiderFollowsTheLoadStallsAndStops() async throws {
  try await Bench.run { bench in
    let link = try await bench.connect("demo:trainer")
    #expect((144...156).contains(try await bench.riding(after: 1).watts))
    for request in ["00", "05 2c01"] { try await bench.ask(link, 0x2AD9, request) }
    #expect((170...270).contains(try await bench.riding(after: 0.6).watts))
    #expect((288...312).contains(try await bench.riding(after: 5).watts))
    bench.rider.activity = .stalling
    #expect(try await bench.riding(after: 8).rpm < 40)
    try await bench.ask(link, 0x2AD9, "05 6400")
    #expect(try await bench.riding(after: 8).rpm > 75)
    bench.rider.activity = .stopped
    #expect(try await bench.riding(after: 2) == (0, 0))
  }
}

@Test func aRunRepeatsExactlyAndItsBeatsAddUpToItsLength() async throws {
  let runs = Locked<[[HeartRateMeasurement]]>([])
  for _ in 0..<2 {
    try await Bench.run { bench in
      try await bench.connect("demo:heart-rate")
      let packets = try await bench.wait(120).values(of: .heartRateMeasurement)
      runs.withLock { $0.append(packets) }
    }
  }
  let (first, second) = runs.withLock { ($0[0], $0[1]) }
  #expect(first == second && first.count == 120)
  #expect(first[0].beatsPerMinute + 30 < first[119].beatsPerMinute)
  #expect(abs(first.flatMap(\.rrIntervals).reduce(.zero, +).inSeconds - 119) < 1)
}

@Test func aSteadyStrapFallsSilentSendsRubbishAndLeaves() async throws {
  try await Bench.run { bench in
    let id = "demo:heart-rate"
    bench.rider.steadyHeartRate = HeartRate(beatsPerMinute: 60)
    let link = try await bench.connect(id)
    #expect(try await bench.wait(3).hex(of: 0x2A37).suffix(2) == ["163c0004", "163c0004"])
    await bench.simulator.inject(.silence(.seconds(5)), device: id)
    await bench.simulator.inject(.packet(Packet(0x2A37, bytes: [1])), device: id)
    #expect(try await bench.wait(5).hex(of: 0x2A37) == ["01"])
    #expect(try await bench.wait(2).count == 2)
    await bench.simulator.setInRange(false, device: id)
    #expect(try await !bench.scan().contains(id) && link.inbox.isClosed)
    await bench.simulator.setInRange(true, device: id)
    try await bench.connect(id)
    #expect(try await bench.wait(2).count == 2)
  }
}

@Test(arguments: DeviceKind.simulated)
func noWriteCanTrapASimulatedDevice(kind: DeviceKind) async throws {
  try await Bench.run { bench in
    var random = SeededRandom(seed: 11)
    let link = try await bench.connect("demo:\(kind.rawValue)")
    let valid = [
      "00", "05ffff", "110000ff7f2833", "20eefc", "42ffff", "a4094f0531ffffffffffffff00",
    ]
    for (uuid, access) in link.attributes.characteristics.sorted(by: { $0.key < $1.key })
    where access.isWritable {
      for round in 0..<200 {
        let seed = [UInt8](hex: valid[round % valid.count]) ?? []
        try? await link.write(bytes: round < valid.count ? seed : random.damaging(seed), to: uuid)
        try await bench.wait(0.05)
      }
    }
    #expect(try await !bench.wait(2).isEmpty || kind == .reflex)
  }
}

@Test func theBoxerMostlyHits() async throws {
  try await Bench.run { bench in
    let drill = try Drill(
      targets: (0..<250).map { $0 % 6 }, intervalsMs: (0..<250).map { _ in 800 })
    let responses = Locked<[StepResponse]>([])
    try await Coach.run(DrillPlan(drill), seed: 0, on: nil, radio: bench.radio) { event in
      if case .report(.step(let response)) = event { responses.withLock { $0.append(response) } }
    }
    let all = responses.withLock { $0 }
    #expect(Set(all.map(\.outcome)).count == 4 && DrillScore(all).hits > 200)
  }
}
