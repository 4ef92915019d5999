import FitnessUnits
import Testing
import Training
import WatthouseBasics
import WatthouseStore
import WatthouseTrainingFiles

@testable import WatthouseRideService

extension TestProgram {
  /// Rows on a monitor that is in the middle of Just Row, as one is after a warm-up.
  fileprivate func row(
    _ text: String, during: @escaping @Sendable (RideSession) async throws -> Void = { _ in }
  )
    async throws -> (result: RideResult, erg: ErgRecord)
  {
    let workout = try WorkoutText(text).workout
    let result = try await run {
      await host.pool.wake(1)
      try await wait(12)
      let ride = try await start(workout: workout)
      try await during(ride.session)
      return await ride.result()
    }
    let erg = try await store.read { try $0.record(id: result.id).summary.erg }
    return (result, try #require(erg))
  }

  fileprivate func wait(on session: RideSession, until isDue: (ErgStatus) -> Bool) async throws
    -> ErgStatus
  {
    for _ in 0..<400 {
      if let erg = await session.live.status.erg, isDue(erg) { return erg }
      try await wait(0.5)
    }
    throw Refusal.notFound("the status never came")
  }
}

@Test func aPieceIsProgrammedRowedAtItsTargetAndRanked() async throws {
  let program = try TestProgram(named: ["demo:rower"])
  let (result, erg) = try await program.row("- 500m 1:50/500m 30spm") { session in
    _ = try await program.wait(on: session) { $0.monitor == .programming }
    #expect(await session.live.status.state == .waiting)
    let live = try await program.wait(on: session) { $0.metres > 250 }
    #expect(live.monitor == .inStep && live.dragFactor == 118 && live.forceNewtons.count == 18)
    #expect(abs(try #require(live.projectedSeconds) - 110) < 3)
    #expect(live.splits.count == 2)
    #expect(await session.live.status.target?.effort == .on)
  }
  #expect(erg.source == .monitor)
  #expect(erg.splits.map(\.metres) == [Double](repeating: 100, count: 5))
  #expect(abs(erg.workSeconds - 110) < 1.5)
  #expect(abs(try #require(erg.rate) - 30) < 2)
  let results = try await program.store.read { try $0.ergResults(of: 1, on: .rower, isDemo: true) }
  #expect(results.map(\.seconds) == [erg.workSeconds])
  #expect(results.bestsSet(by: result.id).map(\.scope) == [.allTime])
  #expect(
    try await program.store.read { try $0.ergResults(of: 1, on: .rower, isDemo: false) }.isEmpty)
}

@Test func intervalsKeepWorkAndRestApartAndReplayTheSame() async throws {
  let program = try TestProgram(named: ["demo:rower"])
  let text = "Sport: rowing\n\n- 100mtr\n- 15s rest\n- 20s\n- 6cal\n- 10s rest"
  let (result, erg) = try await program.row(text) { session in
    let rest = try await program.wait(on: session) { $0.isResting }
    #expect(
      rest.splits.map(\.split.metres) == [100] && rest.targetPace == nil && rest.interval == 1)
    await session.perform(.extend(seconds: 30))
  }
  #expect(erg.splits.map(\.restSeconds) == [15, 0, 0] && erg.splits.allSatisfy(\.isInterval))
  #expect(erg.splits[0].metres == 100 && erg.splits[1].seconds == 20)
  #expect(erg.json["is_from_monitor"].bool == true)
  #expect(erg.splits.last?.kilocalories == 6 && erg.rankedPieces.isEmpty)
  #expect(try await TestProgram.replay(program.capture(of: result.id)) == result.activity.samples)
}

@Test func aSkipProgramsTheMonitorAgain() async throws {
  let program = try TestProgram(named: ["demo:rower"])
  let (_, erg) = try await program.row("- 2k\n- 60s rest\n- 100mtr\n- 20s") { session in
    _ = try await program.wait(on: session) { $0.metres > 30 }
    await session.perform(.skip)
    #expect(await session.live.status.erg?.monitor == .programming)
  }
  #expect(erg.splits.count == 3 && erg.splits[1].metres == 100 && erg.splits[2].seconds == 20)
  #expect(erg.source == .monitor)
}

@Test func aDropOutLosesNoneOfAPiece() async throws {
  let program = try TestProgram(named: ["demo:bikeerg"])
  let (_, erg) = try await program.row("- 1km 2:00/1000m") { session in
    _ = try await program.wait(on: session) { $0.metres > 200 }
    await program.simulator.inject(.silence(.seconds(20)), device: "demo:bikeerg")
  }
  #expect(erg.discipline == .bikeErg && erg.workMetres == 1000 && erg.rankedPieces.count == 1)
  #expect(abs(try #require(erg.pace) - 120) < 3)
}

@Test func aWorkoutThatNoMonitorTakesIsTimedByTheRide() async throws {
  let program = try TestProgram(named: ["demo:rower"])
  let (result, erg) = try await program.row("Sport: rowing\n\n2x\n- 50mtr\n- 5s rest")
  #expect(result.status.erg?.monitorProblem?.contains("step 1") == true)
  #expect(erg.source == .ride && erg.splits.map(\.metres) == [50, 50])
}

@Test func aPieceGoesOnAfterACrash() async throws {
  let program = try TestProgram(named: ["demo:rower"])
  let workout = try WorkoutText("Sport: rowing\n\n- 500m").workout
  let id = try await program.run {
    let ride = try await program.start(workout: workout)
    _ = try await program.wait(on: ride.session) { $0.metres > 230 }
    return ride.session.id
  }
  // The second simulator's monitor is in Just Row, as one that has slept is.
  let second = try TestProgram(folder: program.store.path)
  let erg = try await second.run { try await second.host.resume(id).result().activity.erg }
  #expect(erg?.splits.prefix(2).map(\.metres) == [100, 100])
  let metres = try #require(erg).workMetres
  #expect(abs(metres - 500) <= 6, "\(metres)")
  #expect(erg?.rankedPieces.isEmpty == true)
}

@Test func aRowRefusesATrainerAndStaysARow() async throws {
  let program = try TestProgram(named: ["demo:rower"])
  try await program.run {
    let session = try await program.start(workout: nil).session
    try await program.wait(5)
    let (trainer, strap) = (
      KnownDevice(id: "demo:trainer", kinds: [.trainer]),
      KnownDevice(id: "demo:heart-rate", kinds: [.heartRate])
    )
    await #expect(throws: Refusal.self) { try await session.admit(trainer) }
    try await session.admit(strap)
  }
}

@Test func aResultsHeartRateLeavesOutTheRests() async throws {
  let program = try TestProgram(named: ["demo:skierg", "demo:heart-rate"])
  let (result, erg) = try await program.row("- 2m 1:50/500m\n- 3m rest\n- 2m 1:50/500m")
  #expect(erg.discipline == .skiErg)
  let works = erg.splits.compactMap(\.heartRateBpm)
  let bpm = try #require(erg.json["work_heart_rate_bpm"].double)
  try #require(works.count == 2)
  #expect(abs(bpm - (works[0] + works[1]) / 2) <= 0.5)
  #expect(bpm > (ActivitySummary(result.activity).averageHeartRateBpm ?? .infinity) + 10)
}

@Test(arguments: [("2k+5", true), ("2:00/500m", false)])
func aTargetFromNoTwoKIsMarkedAsAGuess(target: String, isGuess: Bool) async throws {
  let program = try TestProgram(named: ["demo:rower"])
  _ = try await program.row("- 100mtr \(target)") { session in
    let live = try await program.wait(on: session) { $0.metres > 20 }
    #expect(live.targetPace != nil && live.isTargetGuessed == isGuess)
  }
}
