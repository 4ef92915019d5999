import BLECore
import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore

/// Rides and devices over HTTP.
package struct RideService: Sendable {
  let host: RideHost
  let workout: @Sendable (String) async throws -> Workout
  /// The athletes as last read, so that a ride can start while the database fails.
  private let athletes = Locked<[Int?: Athlete]>([:])

  /// `workout` finds one by its id.
  package init(host: RideHost, workout: @escaping @Sendable (String) async throws -> Workout) {
    self.host = host
    self.workout = workout
  }

  package var routes: [Route] { rideRoutes + deviceRoutes }

  /// Runs until it is cancelled, and then leaves the running rides so that they can be resumed.
  /// `onRadioProblem` hears why Bluetooth cannot be used at the start.
  package func run(onRadioProblem: @escaping @Sendable (String) -> Void = { _ in }) async {
    if let problem = await host.pool.probeRadio() { onRadioProblem(problem) }
    if let events = host.events {
      for await _ in events.openPageCounts() { await host.pool.noteActivity() }
    }
    await host.pool.radios.clock.spawn { await host.close() }.value
  }

  func athlete(of request: Request) async throws -> Athlete {
    let id = try request.integer("athlete_id") ?? (try? request.json())?["athlete_id"].int
    do {
      let athlete = try await host.pool.radios.clock.withTimePaused {
        try await host.store.read { try $0.athlete(id: id) }
      }
      athletes.withLock { $0[id] = athlete }
      return athlete
    } catch  where host.store.fault != nil {
      return athletes.withLock { $0[id] } ?? .standIn(id: id)
    }
  }
}
