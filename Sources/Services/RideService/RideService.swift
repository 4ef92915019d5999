import BLECore
import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// The rides and devices of a running service.
package struct RideService: Sendable {
  package let host: RideHost
  private let workout: @Sendable (String) async throws -> Workout
  /// The athletes as last read, so that a ride can start while the database fails.
  private let athletes = Locked<[Int?: Athlete]>([:])

  /// `workout` finds one by its id.
  package init(host: RideHost, workout: @escaping @Sendable (String) async throws -> Workout) {
    self.host = host
    self.workout = workout
  }

  /// Runs until it is cancelled, and then leaves the running rides so that they can be resumed.
  /// `onRadioProblem` is told why Bluetooth cannot be used at the start.
  package func run(onRadioProblem: @escaping @Sendable (String) -> Void = { _ in }) async {
    if let problem = await host.pool.probeRadio() { onRadioProblem(problem) }
    if let events = host.events {
      async let _: Void = host.keepReportingLateRides()
      for await _ in events.openPageCounts() { await host.pool.restartIdleTimer() }
    }
    await host.pool.radios.clock.spawn { await host.close() }.value
  }

  /// With no id, the default athlete.
  package func athlete(id: Int?) async throws -> Athlete {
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

  package func start(_ request: RideRequest, workoutId: String?, race: RaceChoice? = nil)
    async throws -> WholeRide
  {
    var request = request
    if let workoutId { request.workout = try await workout(workoutId) }
    request.race = try await race?.race(over: request.workout, in: host.store)
    return await (try await host.start(request)).session.whole
  }

  package func session(ofRide id: String) async throws -> RideSession {
    guard let ride = await host.running[id] else {
      throw Refusal.notFound("no such ride is running: look for it in the history")
    }
    return ride.session
  }

  /// The running rides are listed even while the database fails.
  package func rides() async -> RideList {
    var list = RideList(running: await host.entries())
    do {
      list.interrupted = try await host.store.interruptedRides().map(InterruptedRide.init)
    } catch {
      list.warning = "cannot look for interrupted rides: \(error)"
    }
    return list
  }

  package func capturePath(ofActivity id: String) throws -> String {
    guard let path = CaptureFolder(dataFolder: host.store.path).file(of: id),
      Files.status(path) != nil
    else {
      throw Refusal.notFound(
        "this activity has no capture: it was imported, or newer captures have taken its room")
    }
    return path
  }
}
