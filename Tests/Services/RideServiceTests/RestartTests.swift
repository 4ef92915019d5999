import BLECore
import FitnessDevices
import FitnessSimulator
import Testing
import WatthouseRouting
import WatthouseStore

@testable import WatthouseRideService

/// What a service does with the rides that it finds interrupted.
@Suite struct RestartTests {
  typealias Served = (kind: DeviceKind, id: String, rssi: Int)
  let trainer: [Served] = [(.trainer, "air:own", -50)]
  let first: TestProgram

  init() throws { first = try TestProgram() }

  /// Rides for 70 s, into the 240 W step, does `last`, and stops the process.
  private func interrupt(then last: @Sendable (RideSession) async throws -> Void = { _ in })
    async throws -> String
  {
    try await first.run(with: trainer) { () async throws in
      let ride = try await first.start()
      try await first.wait(75)
      try await last(ride.session)
      return ride.session.id
    }
  }

  private func restarted(after seconds: Double, named: [String] = []) throws -> TestProgram {
    let program = try TestProgram(folder: first.store.path, named: named)
    program.wallOffset.withLock { $0 += first.clock.now.inSeconds + seconds }
    return program
  }

  private func list(_ key: String, _ program: TestProgram) async throws -> [String?] {
    try await program.send(.get, "/api/rides").json[key].elements.map { $0["id"].string }
  }

  /// The clock of a Raspberry Pi can be an hour behind at the boot, or in 1970.
  @Test(arguments: [5, 590, -3600, -1_700_000_000] as [Double])
  func carriesOnWhenThePedalsTurn(after seconds: Double) async throws {
    let id = try await interrupt()
    let program = try restarted(after: seconds)
    try await program.run(with: trainer) { () async throws in
      await program.host.resumeRecentRides()
      try await program.wait(15)
      #expect(program.simulator.rider.load == .power(Power(watts: 240)))
      #expect(try await program.send(.post, "/api/rides/\(id)/resume").json["id"].string == id)
      #expect(try await program.send(.post, "/api/rides").status == 409)
      let samples = try await program.host.resume(id).result().activity.samples
      #expect(samples.count == 240)
      #expect(zip(samples, samples.dropFirst()).allSatisfy { $0.second < $1.second })
    }
  }

  @Test func anOlderRideAndADemoRideWaitToBeAsked() async throws {
    let old = try await interrupt()
    let demo = try restarted(after: 0, named: ["demo:trainer"])
    let recent = try await demo.run {
      let ride = try await demo.start()
      try await demo.wait(20)
      return ride.session.id
    }
    let program = try restarted(after: 610)
    try await program.run(with: trainer) { () async throws in
      await program.host.resumeRecentRides()
      #expect(try await list("interrupted", program) == [recent, old])
      #expect(program.air.links(to: "air:own").isEmpty)
    }
  }

  @Test func aLongPauseIsStillARideAndStaysPaused() async throws {
    let id = try await interrupt {
      await $0.perform(.pause)
      try await first.wait(900)
    }
    let program = try restarted(after: 30)
    try await program.run(with: trainer) { () async throws in
      await program.host.resumeRecentRides()
      try await program.wait(30)
      let entry = try await program.send(.get, "/api/rides").json["running"].elements.first
      #expect(entry?["state"].string == "paused" && entry?["is_standing_by"].bool == true)
      #expect(try await program.host.resume(id).result().activity.samples.count == 240)
    }
  }

  @Test func aRiderWhoNeverComesBackLeavesAnInterruptedRideAndNoLink() async throws {
    let id = try await interrupt { await $0.perform(.pause) }
    let program = try restarted(after: 30)
    try await program.run(with: trainer) { () async throws in
      await program.host.resumeRecentRides()
      try await program.wait(595)
      #expect(try await list("running", program) == [id])
      try await program.wait(70)
      #expect(try await list("interrupted", program) == [id])
      #expect(program.air.links(to: "air:own").isEmpty)
    }
  }

  @Test func aClockThatIsSetRightShowsTheRideToBeOld() async throws {
    let id = try await interrupt()
    let program = try restarted(after: -20)
    try await program.run { () async throws in
      await program.host.resumeRecentRides()
      try await program.wait(20)
      #expect(try await list("running", program) == [id])
      program.wallOffset.withLock { $0 += 86_400 }
      try await program.wait(1)
      #expect(try await list("interrupted", program) == [id])
    }
  }

  @Test func givesWayToANewRideWhichThenTakesItsPlace() async throws {
    let older = try await interrupt { await $0.perform(.pause) }
    let second = try restarted(after: 10)
    let newer = try await second.run(with: trainer) {
      await second.host.resumeRecentRides()
      let ride = try await second.start()
      try await second.wait(20)
      #expect(try await list("interrupted", second) == [older])
      return ride.session.id
    }
    let third = try restarted(after: 40)
    try await third.run { () async throws in
      await third.host.resumeRecentRides()
      #expect(try await list("running", third) == [newer])
      #expect(
        try await third.send(.post, "/api/rides/\(newer)/finish").json["activity_id"].string
          == newer)
    }
    let fourth = try restarted(after: 50)
    try await fourth.run { () async throws in
      await fourth.host.resumeRecentRides()
      #expect(try await list("running", fourth) == [])
    }
  }

  @Test func twoAthletesBothCarryOn() async throws {
    let both = trainer + [(.tacx, "air:other", -70)]
    let other = try await first.store.write { try $0.save(Athlete(name: "Other")).id }
    let ids = try await first.run(with: both) {
      var ids: [String] = []
      for athlete in [1, other] {
        ids.append(try await first.start(athlete: athlete).session.id)
        try await first.wait(20)
      }
      return ids
    }
    let program = try restarted(after: 5)
    try await program.run { () async throws in
      await program.host.resumeRecentRides()
      #expect(try await list("running", program) == ids.sorted())
    }
  }

  @Test(arguments: [Hold.Subject.rider(1), .machine("air:own")])
  func leavesAloneWhatAnotherProcessRides(subject: Hold.Subject) async throws {
    let id = try await interrupt()
    let program = try restarted(after: 5)
    try await program.run { () async throws in
      var elsewhere = first.store.hold([subject])
      await program.host.resumeRecentRides()
      #expect(try await list("running", program) == [])
      elsewhere.release()
      await program.host.resumeRecentRides()
      #expect(try await list("running", program) == [id])
      elsewhere = first.store.hold([subject])
      try await program.wait(1)
      #expect(try await list("interrupted", program) == [id])
      elsewhere.release()
    }
  }

  @Test func isResumedOnTheNamedDevicesWhenItIsAskedFor() async throws {
    let id = try await interrupt()
    let program = try restarted(after: 5, named: ["air:new"])
    try await program.run(with: [(.trainer, "air:new", -50)]) { () async throws in
      await program.host.resumeRecentRides()
      try await program.wait(5)
      #expect(await program.inUse() == ["air:own"])
      #expect(try await program.host.resume(id).result().activity.samples.count == 240)
    }
  }

  @Test func aRideKeepsItsAthleteBeforeItsFirstSample() async throws {
    let guest = try await first.store.write { try $0.save(Athlete(name: "Guest")).id }
    try await first.run { () async throws in
      let ride = try await first.start(athlete: guest)
      #expect(first.store.isHeld(.athlete(guest)))
      await ride.session.perform(.stop)
      _ = await ride.result()
      #expect(!first.store.isHeld(.athlete(guest)))
    }
  }
}
