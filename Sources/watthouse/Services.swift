import CommandTable
import HistoryService
import RideStore
import RoadService
import WebAPI
import WorkoutService

/// The parts that `serve` runs, one for each area.
struct Services: Sendable {
  private(set) var routes: [Route] = []
  /// Each runs until it is cancelled. The service exits once all have returned.
  private(set) var jobs: [@Sendable () async -> Void] = []

  init(_ invocation: Invocation, store: Store, events: EventHub) async throws {
    // Rides and devices

    // History
    routes += HistoryService(store: store).routes

    // Workouts
    routes += WorkoutService(store: store).routes

    // Roads
    routes += RoadService(store: store).routes

    // Reflex

    // Import and export
  }
}
