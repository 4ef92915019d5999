import WatthouseCommandTable
import WatthouseEndpoints
import WatthouseHistoryService
import WatthouseReflexService
import WatthouseRideService
import WatthouseRoadService
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTransferService
import WatthouseWorkoutService

/// The parts that `serve` runs, one for each area.
struct Services: Sendable {
  let host: RideHost
  private(set) var routes: [WatthouseRouting.Route] = []
  private(set) var eventKinds: [Field] = []
  /// Each runs until it is cancelled. The service exits once all have returned.
  private(set) var jobs: [@Sendable () async -> Void] = []

  init(_ invocation: Invocation, store: Store, events: EventHub) async throws {
    // Rides and devices
    let setup = try invocation.serviceRadioSetup()
    host = invocation.rideHost(setup: setup, store: store, events: events)
    let rides = RideService(host: host) {
      try await WorkoutLibrary(store).workout(id: $0)
    }
    routes += RideEndpoints(rides).routes + DeviceEndpoints(rides).routes
    routes += ButtonEndpoints(rides).routes
    eventKinds += RideEndpoints.events + DeviceEndpoints.events + ButtonEndpoints.events
    jobs.append {
      await rides.run { problem in
        Console.note("Only demo devices can be used for now. \(problem)")
      }
    }

    // History
    let history = HistoryService(store: store) { database, id in
      try CaptureFolder(dataFolder: store.path).files(ofAthlete: id, in: database)
        + [database.intervalsKeyFile(athleteId: id, in: store)].compactMap { $0 }
    }
    routes += HistoryEndpoints(history).routes
    jobs.append(history.rereader.run)

    // What the web app remembers
    routes += ScreenEndpoints(store: store, events: events).routes
    eventKinds += ScreenEndpoints.events

    // Workouts
    routes += WorkoutEndpoints(store: store).routes

    // Ergs
    routes += ErgEndpoints(store: store).routes

    // The coach
    routes += CoachEndpoints(store: store).routes

    // Roads
    routes += RoadEndpoints(store: store).routes
    let towns = TownFetcher(
      store: store, streetsURL: environmentVariable("WATTHOUSE_STREETS_URL"),
      terrainURL: environmentVariable("WATTHOUSE_TERRAIN_URL"), version: Watthouse.version)
    routes += TownEndpoints(towns).routes

    // Reflex
    let reflex = await ReflexService(
      store: store, events: events, real: setup.radios.real,
      demo: setup.radios.demo, board: try invocation.wiredBoard(), straps: BoxerStraps(host: host))
    routes += ReflexEndpoints(reflex, store: store).routes
    eventKinds += ReflexEndpoints.events
    jobs.append(reflex.run)

    // Import and export
    let intervals = IntervalsClient(
      base: environmentVariable("WATTHOUSE_INTERVALS_URL") ?? "https://intervals.icu/api/v1",
      version: Watthouse.version)
    let transfer = TransferService(store: store, events: events, intervals: intervals)
    routes += TransferEndpoints(transfer, store: store).routes
    eventKinds += TransferEndpoints.events
    jobs.append(transfer.run)
  }
}
