import FitnessDevices
import FitnessSimulator
import Testing
import Training
import WatthouseBasics
import WatthouseEndpoints
import WatthouseHTTPServer
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore

@testable import WatthouseRideService

/// Sessions with only a heart rate strap.
@Suite struct StrapTests {
  private let both: [(kind: DeviceKind, id: String, rssi: Int)] = [
    (.trainer, "air:bike", -50), (.heartRate, "air:strap", -50),
  ]

  private func start(_ body: JSON, in program: TestProgram) async throws -> RideHost.Running {
    let id = try #require(try await program.send(.post, "/api/rides", body).json["id"].string)
    return try #require(await program.host.running[id])
  }

  @Test func startsWithABeatLeavesTheTrainerFreeAndAgreesWithTheHistory() async throws {
    let program = try TestProgram()
    let (id, samples) = try await program.run(with: both) {
      await program.host.pool.wake(1)
      try await program.wait(10)
      let ride = try await start(["sport": "running"], in: program)
      try await program.wait(90)
      #expect(await program.inUse() == ["air:strap"])
      await ride.session.perform(.stop)
      let result = await ride.result()
      #expect(await program.inUse() == ["air:bike", "air:strap"])

      let status = result.status.json
      let saved = try await program.read {
        try $0.record(id: result.id).json(for: $0.athlete(id: 1))
      }
      #expect(saved["sport"].string == "running" && saved["name"].string == "Running")
      #expect(saved["average_power_w"] == .null && saved["ftp_w"] == .null)
      for key in ["energy_kcal", "load"] {
        let (live, kept) = (try #require(status[key].double), try #require(saved[key].double))
        #expect(live > 0 && abs(live - kept) <= 0.55, "\(key)")
      }
      let zoned = status["heart_rate"]["zones_s"].elements.compactMap(\.int).reduce(0, +)
      #expect(zoned > 85 && zoned == status["elapsed_s"].int)
      return (result.id, result.activity.samples)
    }
    let capture = try program.capture(of: id)
    #expect(try capture.rideSetup()?.setup.heartRateProfile == nil)
    #expect(try await TestProgram.replay(capture) == samples)
  }

  @Test(arguments: [["air:strap"], ["air:strap", "air:bike"]])
  func namedDevicesMakeAStrapSessionOnlyIfAllAreStraps(named: [String]) async throws {
    let program = try TestProgram(named: named)
    try await program.run(with: [both[1]]) {
      let ride = try await start([:], in: program)
      try await program.wait(10)
      await ride.session.perform(.stop)
      let activity = await ride.result().activity
      #expect(activity.samples.isEmpty == (named.count == 2))
      #expect(activity.sport == (named.count == 2 ? .cycling : .generic))
    }
  }

  @Test func aCyclistsStrapDoesNotStartTheRide() async throws {
    let program = try TestProgram()
    try await program.run(with: [both[1]]) {
      await program.host.pool.wake(1)
      try await program.wait(10)
      let ride = try await start([:], in: program)
      try await program.wait(10)
      let status = await ride.session.live.status
      #expect(status.state == .waiting && status.heartRate != nil)
    }
  }

  @Test func aRideThatGoesWithoutItsMachineIsNotSavedAsCycling() async throws {
    let program = try TestProgram()
    try await program.run(with: [both[1]]) {
      await program.host.pool.wake(1)
      try await program.wait(10)
      let ride = try await start([:], in: program)
      await ride.session.perform(.resume)
      try await program.wait(10)
      await ride.session.perform(.stop)
      let id = await ride.result().id
      let saved = try await program.read { try $0.record(id: id).summary }
      #expect(saved.sport == .generic && saved.name == "Heart rate session")
    }
  }

  @Test func timesRoundsWithNoStrapAtAll() async throws {
    let program = try TestProgram()
    try await program.run {
      let rounds: JSON = ["count": 2, "round_s": 20, "rest_s": 10]
      let ride = try await start(["rounds": rounds], in: program)
      await ride.session.perform(.resume)
      var places: [String] = []
      for seconds in [5.0, 15, 15, 15, 15] {
        try await program.wait(seconds)
        let round = try #require(await ride.session.live.status.byHeartRate?.round)
        places.append("\(round.phase.rawValue) \(round.number)/\(round.count)")
      }
      #expect(places == ["get_ready 0/2", "round 1/2", "rest 1/2", "round 2/2", "recover 2/2"])
      let activity = await ride.result().activity
      #expect(activity.name == "2 rounds of 0:20" && activity.sport == .boxing)
      #expect(activity.samples.count == 120)
    }
    let history = Router(HistoryEndpoints(HistoryService(store: program.store)).routes)
    let laps = try await history.send(.get, "/api/activities/last").json["intervals"].elements
    let (rounds, works) = (laps.map { $0["round"].int }, laps.map { $0["is_work"].bool })
    #expect(rounds == [nil, 1, nil, 2, nil])
    #expect(works == [false, true, false, true, false])
  }

  @Test func aMorningReadingSetsTheRestingRateAndIsNoActivity() async throws {
    let program = try TestProgram()
    program.wallOffset.withLock { $0 = Double(CalendarDay.today.localTime(at: 25_000)) }
    program.simulator.rider.steadyHeartRate = HeartRate(beatsPerMinute: 52)
    try await program.run(with: [both[1]]) {
      let cancelled = try await start(["morning_reading": true], in: program)
      try await program.wait(100)
      _ = try await program.host.finish(cancelled.session.id)
      #expect(try await program.read { try $0.morningReadings(athleteId: 1) }.isEmpty)
      _ = try await start(["morning_reading": true], in: program).result()
    }
    let history = Router(HistoryEndpoints(HistoryService(store: program.store)).routes)
    func get(_ path: String) async throws -> JSON { try await history.send(.get, path).json }
    let readings = try await get("/api/heart-rate")["readings"].elements
    #expect(readings.map { $0["resting_heart_rate_bpm"].int } == [52])
    #expect(try await get("/api/athletes/1")["resting_heart_rate_bpm"].int == 52)
    #expect(try await get("/api/activities")["activities"].elements.isEmpty)

    _ = try await history.send(.delete, "/api/morning-readings/\(CalendarDay.today)")
    #expect(try await get("/api/athletes/1")["resting_heart_rate_bpm"] == .null)
  }

  @Test(
    arguments: [
      (50, 60, "Your resting heart rate is as usual."),
      (58, 60, "Your resting heart rate is higher than usual."),
      (50, 35, "Your variability is lower than usual."),
    ] as [(Double, Double, String)])
  func setsAReadingBesideTheUsual(bpm: Double, rmssd: Double, says: String) async throws {
    let store = try TestProgram().store
    let values: [(Double, Double)] = [(bpm, rmssd), (49, 62), (51, 58), (50, 64), (50, 56)]
    try await store.write { records in
      for (age, value) in values.enumerated() {
        let reading = MorningReading(restingBpm: value.0, rmssdMs: value.1, isDoubtful: false)
        try records.add(
          DatedReading(reading, on: CalendarDay.today.advanced(by: -age)), athleteId: 1)
      }
    }
    let report = try await HistoryService(store: store).heartRateReport(athleteId: 1, isDemo: false)
    #expect(report.json["sentence"].string?.hasPrefix(says) == true)
  }

  @Test(arguments: [
    (#"{"sport": "chess"}"#, "running"),
    (#"{"rounds": {"count": 0, "round_s": 60, "rest_s": 0}}"#, "1 to 99"),
    (#"{"rounds": {"count": 99, "round_s": 3600, "rest_s": 0}}"#, "24 hours"),
    (#"{"morning_reading": true, "workout_id": "1"}"#, "no workout"),
  ])
  func refuses(body: String, says: String) async throws {
    let program = try TestProgram()
    let answer = try await program.run {
      try await program.send(.post, "/api/rides", JSON(parsing: body.utf8))
    }
    #expect(answer.status == 400 && answer.json["error"].string?.contains(says) == true)
  }
}
