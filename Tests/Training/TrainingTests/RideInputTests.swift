import Testing
import Training
import WatthouseBasics
import WatthouseTestSupport

@Suite struct RideInputTests {
  @Test func eachValueFallsBackToItsNextSource() {
    var simulation = SimulatedRide(Ride([]), meter: .init(gain: 1.1))
    var sources: [String?] = []
    func note(after change: (inout SimulatedRide) -> Void) {
      change(&simulation)
      simulation.run(5)
      sources.append(simulation.ride.status.sources[.power])
    }
    note { _ in }
    note { $0.silent = ["meter"] }
    note { $0.silent = [] }
    note { $0.command(.source(.power, device: "trainer")) }
    note { $0.silent = ["trainer"] }
    note { $0.silent = ["trainer", "meter"] }
    #expect(sources == ["meter", "trainer", "meter", "trainer", "meter", nil])
  }

  @Test(
    arguments: [(120.0, 0.0, 0.0), (0, nil, 4), (nil, 70, nil)] as [(Double?, Double?, Double?)])
  func anySignOfPedallingStartsTheClock(watts: Double?, rpm: Double?, speed: Double?) {
    var readings = Readings()
    readings.power = watts.map(Power.init)
    readings.cadence = rpm.map(Cadence.init)
    readings.speed = speed.map(Speed.init)
    var ride = Ride([])
    #expect(ride.handle(.readings(readings, from: "trainer"), at: .zero) == [.started])
  }

  @Test func aRowersStepEndsAtTheMonitorsDistance() {
    let piece = Workout.Step(.distance(metres: 100), target: .init(125, .pace), cadence: 28...30)
    var ride = Ride([piece, piece])
    _ = ride.handle(.device("pm5", kinds: [.rower], capabilities: .init()), at: .zero)
    var samples: [Sample] = []
    for half in 0...200 {
      var readings = Readings()
      readings.speed = Speed(metresPerSecond: 4)
      readings.strokeRate = Cadence(perMinute: 24)
      // The monitor starts again from 0 on the way.
      readings.distance = Distance(metres: Double(half < 30 ? 5000 + 2 * half : 2 * (half - 30)))
      for case .sample(let sample) in ride.handle(
        .readings(readings, from: "pm5"), at: .seconds(half) / 2)
      {
        samples.append(sample)
      }
      guard half == 10 else { continue }
      let status = ride.status.json
      #expect(status["pace_s_per_500m"] == .number(125) && status["stroke_rate_spm"] == .number(24))
      #expect(
        status["target"]["effort"] == .string("on")
          && status["target"]["cadence"] == .string("below"))
    }
    #expect(ride.sport == .rowing && ride.state == .ended)
    #expect(samples.lapRanges.map(\.count) == [26, 25])
  }

  @Test func beatsComeOnceAndFromTheSourceAlone() {
    var simulation = SimulatedRide(Ride([]))
    simulation.run(2.25)
    var pulse = Readings()
    pulse.heartRate = HeartRate(beatsPerMinute: 120)
    pulse.rrIntervals = [.milliseconds(498), .milliseconds(505)]
    simulation.send(.readings(pulse, from: "strap"))
    simulation.send(.readings(pulse, from: "trainer"))
    simulation.run(3)
    #expect(simulation.samples.flatMap(\.rrMilliseconds) == [498, 505])
  }

  private static let commands = [
    #"{"action":"pause"}"#, #"{"action":"resume"}"#, #"{"action":"skip"}"#, #"{"action":"repeat"}"#,
    #"{"action":"lap"}"#, #"{"action":"extend","duration_s":30}"#,
    #"{"action":"intensity","change_percent":-1}"#, #"{"action":"power","power_w":0}"#,
    #"{"action":"gear","change":23}"#, #"{"action":"ceiling","power_w":0}"#,
    #"{"action":"mode","mode":"heart_rate"}"#, #"{"action":"mode","mode":"erg"}"#,
    #"{"action":"option","name":"auto_pause","on":false}"#,
    #"{"action":"source","measure":"power","device":"a"}"#, #"{"action":"steer","choice":"left"}"#,
    #"{"action":"outside","power_w":-32768}"#, #"{"action":"outside"}"#,
  ]

  @Test(arguments: commands)
  func aCommandIsWrittenAsItIsRead(text: String) throws {
    #expect(try RideCommand(json: JSON(parsing: text.utf8)).json.text == text)
  }

  @Test(arguments: [
    ("{}", "\"action\""), (#"{"action":"fly"}"#, "pause, resume"),
    (#"{"action":"gear","gear":25}"#, "\"gear\" must be a number from 1 to 24"),
    (#"{"action":"extend","duration_s":1e300}"#, "\"duration_s\""),
    (#"{"action":"mode","mode":"x"}"#, "erg, resistance, slope, heart_rate"),
  ])
  func aBadCommandNamesItsKey(text: String, words: String) throws {
    let json = try JSON(parsing: text.utf8)
    let error = errorThrown(RideCommandError.self) { try RideCommand(json: json) }
    #expect(error?.description.contains(words) == true)
  }

  @Test(arguments: 1...20 as ClosedRange<UInt64>)
  func noReadingsOrCommandsBreakARide(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let commands = try Self.commands.map { try RideCommand(json: JSON(parsing: $0.utf8)) }
    let numbers: [Double?] = [nil, 0, -1, 3, 90, 250, 250, 2999, 1e300, .nan, -.infinity]
    func number() -> Double? { numbers[random.int(0...numbers.count - 1)] }
    let far = Workout.Step(.distance(metres: 50), target: .init(0, to: 10, .ftp))
    var ride = Ride([.steady(0.1, 0), far, .steady(9, 100)]) { $0.options.carryOn = true }
    var (time, last) = (0, -1)
    for _ in 0..<500 {
      let id = ["a", "b"][random.int(0...1)]
      var readings = Readings()
      readings.power = number().map(Power.init)
      readings.cadence = number().map(Cadence.init)
      readings.speed = number().map(Speed.init)
      readings.distance = number().map(Distance.init)
      readings.heartRate = number().map(HeartRate.init)
      let can = TrainerCapabilities(
        takesPower: seed % 2 == 0, takesResistance: true, takesGrade: seed % 3 == 0,
        resistanceLevels: random.int(-1...3))
      let rare: [RideEvent] = [
        .deviceLost(id), .device(id, kinds: [seed % 5 == 0 ? .rower : .trainer], capabilities: can),
        .command(commands[random.int(0...commands.count - 1)]),
      ]
      let pick = random.int(0...9)
      time += random.int(0...99) == 0 ? 100_000 : random.int(-100...900)
      let event = pick < 3 ? rare[pick] : .readings(readings, from: id)
      for case .sample(let sample) in ride.handle(event, at: .milliseconds(time)) {
        let values = [
          sample.watts, sample.targetWatts, sample.metresPerSecond, sample.distanceMetres,
        ]
        try #require(sample.second > last && values.allSatisfy { (0..<1e6).contains($0 ?? 0) })
        last = sample.second
      }
      _ = ride.status.json
    }
    #expect(
      try JSON.decode(RideCheckpoint.self, from: JSON.encode(ride.checkpoint).utf8)
        == ride.checkpoint)
  }
}
