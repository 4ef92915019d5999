import BLECore
import Training
import WatthouseCommandTable
import WatthouseRideService
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

private enum RideFlag {
  static let workout = Flag("workout", "FILE", help: "A workout: ZWO, ERG, MRC, FIT or plain text")
  static let route = Flag("route", "FILE", help: "A route, or a past ride: GPX, TCX or FIT")
  static let ftp = Flag("ftp", "W", help: "The FTP for this ride (default: the athlete's)")
  static let mass = Flag("mass", "KG", help: "The rider's mass (default: the athlete's)")
  static let sport = Flag(
    "sport", "SPORT", help: "Train with only a strap, in a sport like running")
  static let seconds = Flag("seconds", "N", help: "End after this much riding")
  static let resume = Flag("resume", help: "Carry on the latest interrupted ride")
  static let bridge = Flag("bridge", help: "Offer the devices to other apps too")
}

extension Command {
  static var ride: Command {
    Command(
      "ride", summary: "Ride in the terminal",
      details: """
        It waits for the devices, starts the clock when the pedals turn, and saves the ride when \
        the workout or the route ends, or on Ctrl-C. With no --device, it uses the remembered \
        ones, and the nearest of each other kind.

        Keys: \(RideDisplay.keyHelp)
        """,
      flags: [
        RideFlag.workout, RideFlag.route, .device, .athlete, RideFlag.ftp, RideFlag.mass,
        RideFlag.sport, RideFlag.seconds, RideFlag.resume, RideFlag.bridge, .speed, .antStick,
      ]
    ) { invocation in
      let limit = try invocation.number(RideFlag.seconds, in: 1...1e7).map { Int($0.rounded(.up)) }
      let run = invocation.has(RideFlag.resume) ? resumeRide : startRide
      guard let (result, athlete, store) = try await run(invocation, limit) else {
        return Console.note("The clock never started, so there is nothing to save.")
      }
      try await report(result, of: athlete, in: store, invocation)
    }
  }
}

private typealias Ridden = (result: RideResult, athlete: Athlete, store: Store)

private func startRide(_ invocation: Invocation, limit: Int?) async throws -> Ridden? {
  let ftp = try invocation.number(RideFlag.ftp, in: 20...2000).map(Power.init)
  let mass = try invocation.number(RideFlag.mass, in: 10...400).map(Mass.init)
  let workout = try invocation.string(RideFlag.workout).map { path in
    try Workout(fileBytes: try Files.read(path, limit: WorkoutFormat.maximumBytes), name: path) {
      Console.warn("\(path): \($0)")
    }
  }
  let store = try invocation.openStoreForRide()
  var request = RideRequest(athlete: try await invocation.rider(in: store))
  (request.workout, request.ftp, request.mass, request.limitSeconds) = (workout, ftp, mass, limit)
  if let path = invocation.string(RideFlag.route) {
    request.course = try await courseChoice(ofRoute: path, in: store)
  }
  try request.useStrap(
    sport: invocation.string(RideFlag.sport), rounds: nil, isMorningReading: false)
  if let workout, ftp == nil, workout.steps.contains(where: { $0.target?.unit == .ftp }),
    Discipline.all.allSatisfy({ request.athlete.ftp(for: $0.sport) == nil })
  {
    let (bike, rower) = (Athlete.assumedFTP, Athlete.assumedFTP(for: .rowing))
    Console.note(
      "No FTP is set, so \(bike.watts.text(places: 0)) W is assumed, or "
        + "\(rower.watts.text(places: 0)) W on a rower. --ftp sets it.")
  }
  if invocation.string(.speed) == "max", workout == nil, request.course == nil, limit == nil,
    invocation.strings(.device).allSatisfy(\.isDemoDevice)
  {
    throw UsageError("at --speed max a free ride would never end: add --seconds")
  }

  let result = try await invocation.withRadioSetup { [request] setup in
    // A service that waits to carry on this athlete's last ride lets go of it for this one.
    let isReal = setup.replay == nil && setup.radios.real != nil
    let hold = store.hold(isReal ? [.rider(request.athlete.id)] : [])
    defer { hold.release() }
    return try await TerminalRide(
      invocation, setup: setup, store: store, isBridged: invocation.has(RideFlag.bridge)
    )
    .run(
      athleteId: request.athlete.id, waitsForDevices: setup.replay == nil && request.strap == nil
    ) {
      try await $0.start(request)
    }
  }
  return result.map { ($0, request.athlete, store) }
}

private func resumeRide(_ invocation: Invocation, limit: Int?) async throws -> Ridden? {
  if let flag = [RideFlag.workout, RideFlag.route, RideFlag.ftp, RideFlag.mass, RideFlag.sport]
    .first(
      where: invocation.has)
  {
    throw UsageError("--resume carries on as the ride was, so it takes no --\(flag.name)")
  }
  let store = try invocation.openStoreForRide()
  let athleteId = invocation.has(.athlete) ? try await invocation.rider(in: store).id : nil
  let record = try await rideToResume(athleteId: athleteId, in: store)
  let (athlete, devices) = try await store.read {
    (try $0.athlete(id: record.athleteId), try $0.activity(id: record.id).devices.map(\.id))
  }
  let result = try await invocation.withRadioSetup(devices: invocation.has(.device) ? nil : devices)
  {
    setup in
    try await TerminalRide(
      invocation, setup: setup, store: store, isBridged: invocation.has(RideFlag.bridge)
    )
    .run(athleteId: athlete.id, waitsForDevices: false) {
      try await $0.resume(record.id, limitSeconds: limit)
    }
  }
  return result.map { ($0, athlete, store) }
}

/// The latest interrupted ride, even if a service has taken it up and still waits for the pedals.
private func rideToResume(athleteId: Int?, in store: Store) async throws -> ActivityRecord {
  let live = try await store.liveRides().filter { $0.athleteId == athleteId ?? $0.athleteId }
  let waiting = live.filter { store.isHeld(.standby($0.id)) }.max { $0.listedAt < $1.listedAt }
  if let waiting {
    let hold = store.hold([.rider(waiting.athleteId)])
    defer { hold.release() }
    for _ in 0..<50 where store.isHeld(.standby(waiting.id)) {
      try await Task.sleep(for: .milliseconds(100))
    }
  }
  let interrupted = try await store.interruptedRides(athleteId: athleteId).filter {
    $0.origin != .replay && $0.id == waiting?.id ?? $0.id
  }
  if let record = interrupted.first { return record }
  throw CommandFailure(
    live.isEmpty
      ? "no ride was interrupted: start one without --resume"
      : "no ride was interrupted, but one is going on in another Watthouse: follow it there")
}

private func report(
  _ result: RideResult, of athlete: Athlete, in store: Store, _ invocation: Invocation
) async throws {
  var outcome = result.outcome
  if outcome != .saved, let warning = result.journal?.warning { Console.warn(warning) }
  if outcome == .inMemory, let journal = result.journal {
    Console.note("Waiting to save it. Ctrl-C gives the ride up.")
    outcome = try await Signals.cancellingOnTermination {
      while await journal.finish() == .inMemory, (try? await Task.sleep(for: .seconds(2))) != nil {}
      return await journal.finish()
    }
  }
  let record = outcome == .saved ? try? await store.read { try $0.record(id: result.id) } : nil
  // The history's figures have the energy from heart rate.
  let judged = record?.judged(for: athlete)
  let summary = judged?.summary ?? ActivitySummary(result.activity)
  let newFTP = result.status.rampTest?.ftp?.watts
  let notes = [
    newFTP.map { "The test puts your FTP at \($0.text(places: 0)) W." },
    record.map { "Saved. To upload it: watthouse export \($0.id) ride.fit" },
  ]
  invocation.emit(
    (judged?.json ?? summary.json).merging(["estimated_ftp_w": newFTP]),
    or: ([summary.text] + notes.compactMap { $0 }).joined(separator: "\n"))
  if outcome == .inMemory { throw CommandFailure("the ride could not be saved anywhere") }
}

extension Invocation {
  /// A failing disk gets a warning, and the ride goes ahead.
  fileprivate func openStoreForRide() throws -> Store {
    let store = try Store(folder: dataFolder)
    if let warning = store.warning { Console.warn(warning) }
    return store
  }

  fileprivate func rider(in store: Store) async throws -> Athlete {
    do {
      return try await store.read { try $0.athlete(named: string(.athlete)) }
    } catch  where store.fault != nil {
      return .standIn(id: nil)
    }
  }
}
