import BLECore
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// After a crash, a ride resumes by itself and stands by until its rider carries on. Nobody has
/// asked for it yet, so it gives way to whatever needs its athlete, its machine or its record, and
/// is then an interrupted ride as before.
extension RideHost {
  /// How long after an interruption a ride resumes by itself, and how long it then stands by.
  static let standbySeconds = 600

  struct Standby: Sendable {
    let ride: RecentRide
    /// Whether the command line names other devices than those that the ride was on.
    let isOnUnnamedDevices: Bool
    let hold: Hold
    let watch: Task<Void, Never>

    func end() {
      watch.cancel()
      hold.release()
    }
  }

  /// Takes up the rides on real devices that were just interrupted, which lightens their load.
  package func resumeRecentRides() async {
    guard radios.real != nil, radios.replay == nil else { return }
    store.onRequestToRelease { [weak self] in await self?.setAsideStandbys(holding: $0) }
    var recent: [RecentRide] = []
    do {
      recent = try await radios.clock.withTimePaused {
        [store, now = Int(saturating: wallClock())] in
        try await store.ridesInterrupted(within: Self.standbySeconds, of: now)
      }
    } catch {
      Console.note("watthouse: warning: cannot look for an interrupted ride: \(error)")
    }
    for ride in recent where !ride.header.exclusiveSubjects.contains(where: store.isHeld) {
      do { try await standBy(ride) } catch {
        Console.note("watthouse: warning: ride \(ride.id) cannot carry on by itself: \(error)")
      }
    }
  }

  /// Someone has asked for the ride, so it stays, and is no longer paused.
  func endStandby(of id: String) async {
    guard let standby = standbys[id], let session = running[id]?.session else { return }
    if standby.isOnUnnamedDevices { return await setAside(id) }
    standbys.removeValue(forKey: id)?.end()
    if await session.ride.state == .paused { await session.perform(.resume) }
    announce(standby.ride, as: .resumed)
  }

  /// Sets aside the rides that stand in the way of one on these devices, or on the athlete's own.
  func clearStandbys(for athleteId: Int, devices ids: [String]) async {
    guard !standbys.isEmpty else { return }
    await setAsideStandbys(holding: .athlete(athleteId))
    if ids.isEmpty { await pool.wake(athleteId) }
    let own = await pool.devices(of: athleteId).map(\.id)
    for id in ids.isEmpty ? own : ids { await setAsideStandbys(holding: .machine(id)) }
  }

  private func standBy(_ ride: RecentRide) async throws {
    // A device may have been named by the start of its name, which only the ride's setup keeps.
    let saved = try JSON.decode(SavedRide.self, from: ride.header.setup.utf8)
    let own = saved.aliases.ids + ride.header.devices.map(\.id)
    let isNamed = radios.named.contains(where: own.contains)
    _ = try await takeUp(
      ride.id, devices: isNamed ? radios.named : [], isPaused: ride.header.pause?.isByRider == true)
    guard running[ride.id] != nil else { return }
    let since = radios.clock.now
    standbys[ride.id] = Standby(
      ride: ride, isOnUnnamedDevices: !isNamed && !radios.named.isEmpty,
      hold: store.hold([.standby(ride.id)]),
      watch: radios.clock.spawn { await self.watch(ride, since: since) })
  }

  private func watch(_ recent: RecentRide, since: Duration) async {
    while (try? await radios.clock.sleep(for: .milliseconds(500))) != nil {
      guard let ride = running[recent.id] else { return }
      if await ride.session.hasRidden {
        standbys.removeValue(forKey: recent.id)?.end()
        return announce(recent, as: .resumed)
      }
      let waited = (radios.clock.now - since).inSeconds
      // A clock that is set right after the boot can show that the ride is an old one after all.
      let age = wallClock() - waited - Double(recent.interruptedAt)
      let isWantedElsewhere = recent.header.exclusiveSubjects.contains(where: ride.hold.shares)
      if isWantedElsewhere || max(waited, age - 5) > Double(Self.standbySeconds) {
        await setAside(recent.id)
        // A trainer may take only one program's link.
        if isWantedElsewhere { await pool.disconnect(recent.header.athleteId) }
      }
    }
  }

  private func setAsideStandbys(holding subject: Hold.Subject?) async {
    for id in standbys.keys {
      guard let held = running[id]?.hold.subjects, subject.map(held.contains) ?? true else {
        continue
      }
      await setAside(id)
    }
  }

  private func setAside(_ id: String) async {
    guard let standby = standbys[id], let ride = running[id],
      await ride.session.interruptUnlessRidden()
    else { return }
    ride.task.cancel()
    await ride.task.value
    announce(standby.ride, as: .interrupted)
  }

  private func announce(_ ride: RecentRide, as state: RideChange.State) {
    events?.publish(.rides, RideChange(id: ride.id, athleteId: ride.header.athleteId, state: state))
  }
}
