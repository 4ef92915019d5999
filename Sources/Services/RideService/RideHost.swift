import BLECore
import FitnessDevices
import FitnessSimulator
import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// Makes the roads that rides are ridden on, and is told how each went.
package protocol CourseSource: Sendable {
  func makeCourse(
    choice: CourseChoice, athleteId: Int, setup: RideSetup, progress: CourseProgress?
  )
    async throws
    -> any Course
  func courseEnded(_ course: any Course, choice: CourseChoice, activityId: String)
    async throws
}

/// Runs the rides of one process, for the web app and the terminal alike.
package actor RideHost {
  package struct Running: Sendable {
    package let session: RideSession
    let isResumed: Bool
    let hold: Hold
    let task: Task<Void, Never>
    fileprivate let outcome: Locked<RideResult?>

    /// Waits for the ride to be saved, even in a cancelled task.
    package func result() async -> RideResult {
      await task.value
      guard let result = outcome.withLock({ $0 }) else { preconditionFailure("the task sets it") }
      return result
    }
  }

  package nonisolated let pool: DevicePool
  nonisolated let store: Store
  nonisolated let events: (any EventPublisher)?
  let radios: Radios
  let courses: (any CourseSource)?
  let wallClock: @Sendable () -> Double
  private(set) var running: [String: Running] = [:]
  var standbys: [String: Standby] = [:]
  /// For each ride that is being resumed, what ends when that is done.
  private var resuming: [String: Broadcaster<Never>] = [:]

  package init(
    radios: Radios, store: Store, events: (any EventPublisher)? = nil, courses: (any CourseSource)?,
    wallClock: @escaping @Sendable () -> Double = { LocalTime.unixNow }
  ) {
    pool = DevicePool(radios: radios, store: store, events: events)
    self.radios = radios
    self.store = store
    self.events = events
    self.courses = courses
    self.wallClock = wallClock
  }

  /// Starts a ride, whose clock waits for the pedals.
  package func start(_ request: RideRequest) async throws -> Running {
    let (id, athlete) = (ActivityRecord.makeID(), request.athlete)
    return try await launch(
      id, athleteId: athlete.id, devices: request.devices, isStrapOnly: request.strap != nil
    ) {
      [radios] devices in
      // A replay is what its capture says.
      let request =
        radios.replay == nil
        ? request.suited(to: devices, areNamed: !radios.named.isEmpty) : request
      let discipline = Self.discipline(of: devices)
      let sport = discipline.sport
      let script = try radios.replay?.capture.rideSetup()
      let isDemo = devices.contains(where: \.id.isDemoDevice)
      var setup = request.setup(for: sport, over: script?.setup)
      if let workout = setup.workout, workout.needsTwoKPace {
        let erg = discipline.paceMetres == nil ? Discipline(sport: workout.sport) : discipline
        // Without the history, the pace is estimated from the FTP.
        let results = try? await self.store.read {
          try $0.ergResults(of: athlete.id, on: erg, isDemo: isDemo)
        }
        if let pace = results?.twoKPace(on: erg, today: .today) {
          setup.workout = try workout.resolving(twoKPace: pace, on: erg)
        }
      }
      var choice = request.course ?? script?.course
      var course: (any Course)?
      do {
        course = try await self.course(choice, athleteId: athlete.id, setup: setup, progress: nil)
      } catch  where request.course == nil {
        Console.note(
          "watthouse: warning: the capture's road is not here, so it rides flat: \(error)")
        choice = nil
      }
      let title = [setup.workout?.name, course?.name].compactMap { $0 }.joined(separator: " on ")
      var header = RideHeader(
        athleteId: athlete.id,
        name: title.isEmpty ? discipline.freeRideName : title,
        start: 0, sport: sport, setting: course == nil ? .indoor : .virtual,
        origin: radios.replay != nil ? .replay : isDemo ? .demo : .real, ftp: setup.ftp, setup: "")
      header.athleteName = athlete.name
      header.describeStrap(of: setup)
      header.plan = setup.workout.map { PlannedWorkout($0, ftp: setup.ftp) }
      let saved = SavedRide(setup: setup, course: choice, aliases: DeviceAliases(devices.map(\.id)))
      return RideStart(
        id: id, header: header, saved: saved, course: course, discipline: discipline,
        isScripted: script != nil)
    }
  }

  private static func discipline(of devices: [KnownDevice]) -> Discipline {
    Discipline.first(among: devices.compactMap { Discipline(kinds: $0.kinds, name: $0.name) })
      ?? .roadBike
  }

  /// Carries on an interrupted ride with the same devices, for `limitSeconds` more if that is given.
  /// A ride that has been resumed already is given as it is.
  package func resume(_ id: String, limitSeconds: Int? = nil) async throws -> Running {
    while let earlier = resuming[id] {
      for await _ in earlier.subscribe() {}
      try Task.checkCancellation()
    }
    resuming[id] = Broadcaster(limit: 1)
    defer { resuming.removeValue(forKey: id)?.finish() }
    await endStandby(of: id)
    if let ride = running[id], ride.isResumed { return ride }
    return try await takeUp(id, devices: radios.named, limitSeconds: limitSeconds)
  }

  /// With no `devices` it uses the ride's own.
  func takeUp(_ id: String, devices: [String], limitSeconds: Int? = nil, isPaused: Bool = false)
    async throws -> Running
  {
    let resumed = try await radios.clock.withTimePaused { [store] in try await store.resumeRide(id)
    }
    let header = resumed.header
    do {
      guard header.origin != .replay else {
        throw StoreError.conflict(
          "a replay cannot be resumed: finish it, and replay the capture again")
      }
      let ids = devices.isEmpty ? header.devices.map(\.id) : devices
      guard header.origin == .demo || (radios.real != nil && !ids.contains(where: \.isDemoDevice))
      else {
        throw StoreError.conflict("this ride was on real devices: resume it without demo ones")
      }
      return try await launch(
        id, athleteId: header.athleteId, devices: ids, ridden: header.devices.map(KnownDevice.init)
      ) { [wallClock] _ in
        var (saved, checkpoint) = try resumed.decoded()
        saved.setup.limitSeconds = limitSeconds
        // The break counts as a pause, unless the clock is so far off that it must be wrong.
        let sinceStart = Int(saturating: wallClock() - Double(header.start))
        if (0...7 * 86_400).contains(sinceStart &- checkpoint.nextSecond) {
          checkpoint.nextSecond = sinceStart
        }
        var start = RideStart(id: id, header: header, saved: saved, resumed: (resumed, checkpoint))
        start.isPaused = isPaused
        let own = Self.discipline(of: header.devices.map(KnownDevice.init))
        start.discipline = own.sport == header.sport ? own : Discipline(sport: header.sport)
        do {
          start.course = try await self.course(
            saved.course, athleteId: header.athleteId, setup: saved.setup,
            progress: checkpoint.courseProgress)
        } catch  where !(error is StoreError) {
          // A failing disk may mend, but a road that is deleted or damaged does not come back.
          start.saved.course = nil
          start.warning = "the ride goes on without its road, as \(error)"
        }
        return start
      }
    } catch {
      await radios.clock.withTimePaused { _ = await resumed.journal.suspend() }
      throw error
    }
  }

  /// The running rides, in order of id.
  package func entries() async -> [RideEntry] {
    var entries: [RideEntry] = []
    for (id, ride) in running.sorted(by: { $0.key < $1.key }) {
      var entry = await ride.session.entry
      entry.isStandingBy = standbys[id] != nil
      entries.append(entry)
    }
    return entries
  }

  /// Leaves the running rides so that they can be resumed, and closes every link.
  package func close() async {
    for standby in standbys.values { standby.watch.cancel() }
    for ride in running.values { ride.task.cancel() }
    for ride in running.values { await ride.task.value }
    await pool.close()
  }

  func course(
    _ choice: CourseChoice?, athleteId: Int, setup: RideSetup, progress: CourseProgress?
  )
    async throws
    -> (any Course)?
  {
    guard let choice else { return nil }
    return try await courses?.makeCourse(
      choice: choice, athleteId: athleteId, setup: setup, progress: progress)
  }

  private func launch(
    _ id: String, athleteId: Int, devices ids: [String] = [], ridden: [KnownDevice] = [],
    isStrapOnly: Bool = false, prepare: @Sendable ([KnownDevice]) async throws -> RideStart
  ) async throws -> Running {
    await clearStandbys(for: athleteId, devices: ids)
    // A replay begins when its devices are looked for, so no virtual time may pass from then on.
    return try await radios.clock.withTimePaused {
      let assigned = try await pool.claim(
        for: athleteId, ride: id, devices: ids, ridden: ridden, isStrapOnly: isStrapOnly)
      do {
        var demoRider: SimulatedRider?
        if let demo = assigned.inUse.first(where: \.id.isDemoDevice) {
          demoRider = await radios.simulator.rider(of: demo.id)
        }
        return await run(
          try await prepare(assigned.inUse), by: demoRider, on: assigned.inUse,
          with: assigned.changes)
      } catch {
        await pool.release(athleteId)
        throw error
      }
    }
  }

  private func run(
    _ start: RideStart, by demoRider: SimulatedRider?, on devices: [KnownDevice],
    with assignments: AsyncStream<[AssignedDevice]>
  ) -> Running {
    var header = start.header
    header.devices += devices.map(\.participant)
    var subjects = header.exclusiveSubjects.union([.athlete(header.athleteId), .activity(start.id)])
    if let id = start.saved.course?.routeId { subjects.insert(.route(id)) }
    if let id = start.saved.course?.cityId { subjects.insert(.city(id)) }
    let hold = store.hold(subjects)
    let surroundings = RideSession.Surroundings(
      store: store, clock: radios.clock, wallClock: wallClock, events: events,
      demoRider: demoRider
    ) { [pool] in await pool.rideHasStarted($0) }
    let session = RideSession(start, in: surroundings)
    let outcome = Locked<RideResult?>(nil)
    let task = radios.clock.spawn { [radios] in
      let replaying = radios.replay.map { replay in
        radios.clock.spawn { await replay.direct(session) }
      }
      await self.pool.adopt(session)
      let result = await session.run(with: assignments)
      replaying?.cancel()
      await self.conclude(result, choice: start.saved.course)
      outcome.withLock { $0 = result }
    }
    let ride = Running(
      session: session, isResumed: start.resumed != nil, hold: hold, task: task, outcome: outcome)
    running[start.id] = ride
    events?.publish(.rides, RideChange(id: start.id, athleteId: header.athleteId, state: .started))
    return ride
  }

  private func conclude(_ result: RideResult, choice: CourseChoice?) async {
    let header = result.header
    let hasEnded = result.status.state == .ended
    if hasEnded, result.outcome == .saved {
      await report(result.course, choice: choice, of: result.id)
    }
    if hasEnded, result.status.byHeartRate?.isMorningReading == true {
      await saveReading(of: result)
    }
    await pool.release(header.athleteId)
    running.removeValue(forKey: result.id)?.hold.release()
    standbys.removeValue(forKey: result.id)?.end()
    guard hasEnded else { return }
    events?.publish(.ride, result.live)
    events?.publish(
      .rides,
      RideChange(id: result.id, athleteId: header.athleteId, state: .ended, end: result.live))
  }
}
