import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseCommandTable
import WatthouseRideService
import WatthouseStore
import WatthouseSystemCalls

/// Runs one ride with the terminal as its screen and its keys.
struct TerminalRide: Sendable {
  private let host: RideHost
  private let clock: any Timeline
  private let isBridged: Bool
  private let display: RideDisplay
  private let keys = Broadcaster<String>(limit: 64)

  init(_ invocation: Invocation, setup: RadioSetup, store: Store, isBridged: Bool) {
    host = invocation.rideHost(setup: setup, store: store, events: nil)
    clock = setup.clock
    self.isBridged = isBridged
    display = RideDisplay()
  }

  /// Gives `nil` if the pedals never turned. Cancelling the task ends the ride and saves it.
  func run(
    athleteId: Int, waitsForDevices: Bool,
    start: @Sendable (RideHost) async throws -> RideHost.Running
  ) async throws -> RideResult? {
    do {
      let result = try await Console.withKeys(keys.send) { () -> RideResult? in
        var startsAtOnce = false
        if waitsForDevices { startsAtOnce = await !waitForDevices(of: athleteId) }
        guard !Task.isCancelled else { return nil }
        let ride = try await start(host)
        if startsAtOnce, await ride.session.live.status.byHeartRate?.isAlone != true {
          await ride.session.perform(.resume)
        }
        if isBridged { await startBridge(for: athleteId) }
        return await follow(ride)
      }
      await host.close()
      return result?.outcome == .empty ? nil : result
    } catch {
      await host.close()
      throw error
    }
  }

  private func startBridge(for athleteId: Int) async {
    do { try await host.pool.startBridge(athleteId: athleteId) } catch {
      Console.warn("the ride goes on without the bridge: \(error)")
    }
  }

  /// Waits until the devices are ready, or a key says to go without. Returns whether any of them can
  /// tell when the pedals turn.
  private func waitForDevices(of athleteId: Int) async -> Bool {
    let pool = host.pool
    await pool.wake(athleteId)
    let pressed = keys.subscribe()
    try? await race {
      for await _ in await pool.updates() {
        let standing = await pool.standing(of: athleteId)
        display.show(waitingFor: standing.devices, problem: standing.problem)
        if standing.isReady { return }
      }
    } against: {
      for await key in pressed where key == " " { return }
    }
    return await pool.standing(of: athleteId).tellsMotion
  }

  private func follow(_ ride: RideHost.Running) async -> RideResult {
    let (session, pressed) = (ride.session, keys.subscribe())
    // The screen goes by real time. But it visits the session on the ride's clock, since virtual time
    // would run on while an outside thread held the session.
    let screen = Task.detached {
      repeat {
        await clock.spawn { display.show(await session.live) }.value
      } while (try? await Task.sleep(for: .milliseconds(500))) != nil
    }
    let keyboard = clock.spawn {
      for await key in pressed {
        if let command = await session.live.status.command(for: key) {
          await session.perform(command)
        }
      }
    }
    let result = await withTaskCancellationHandler {
      await ride.result()
    } onCancel: {
      clock.spawn { await session.perform(.stop) }
    }
    screen.cancel()
    keyboard.cancel()
    display.close()
    return result
  }
}
