import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseStore

/// A ride's hold on its athlete's devices.
struct RideClaim {
  let devices: AsyncStream<[AssignedDevice]>.Continuation
  var session: RideSession?
}

extension DevicePool {
  /// How far an athlete's devices are from being ready to ride.
  package struct Readiness: Sendable {
    package let devices: [DeviceStatus]
    /// Why Bluetooth cannot be used.
    package let problem: String?
    package let isReady: Bool
    /// Whether any can tell when the pedals turn.
    package let tellsMotion: Bool
  }

  /// Named devices must all be ready. Of others, one that tells when the pedals turn is enough.
  package func standing(of athleteId: Int) -> Readiness {
    let chosen = household[athleteId] ?? AthleteDevices()
    let devices = chosen.inUse.compactMap { links[$0.id]?.status }
    let movers = devices.filter { KnownDevice($0).tellsMotion }
    let isReady =
      chosen.isNamed
      ? devices.allSatisfy { $0.state == .ready }
      : choosing[athleteId] == nil && movers.contains { $0.state == .ready }
    return Readiness(
      devices: devices, problem: nearby.problem, isReady: isReady, tellsMotion: !movers.isEmpty)
  }

  /// Yields now, and after each change.
  package func updates() -> AsyncStream<Void> { changes.subscribe(first: [()]) }

  /// Gives a ride the athlete's devices, or these ones, and then each change to them. A refusal
  /// leaves the athlete's choice as it was.
  ///
  /// `ridden` has the names by which a device is found if its address has changed.
  func claim(
    for athleteId: Int, ride rideId: String, devices ids: [String] = [], ridden: [KnownDevice] = [],
    isStrapOnly: Bool = false
  ) async throws -> (inUse: [KnownDevice], changes: AsyncStream<[AssignedDevice]>) {
    if ids.isEmpty, claims[athleteId] == nil {
      await wake(athleteId)
    } else {
      await load(athleteId)
    }
    guard var chosen = household[athleteId], claims[athleteId] == nil else {
      throw Refusal.conflict("this athlete is training already: finish that first")
    }
    if !ids.isEmpty {
      chosen.name(
        ids.map(known).map { device in
          device.name == nil ? ridden.first { $0.id == device.id } ?? device : device
        })
    }
    // Another app may be riding the machine through the bridge.
    if isStrapOnly, bridge.athleteId != athleteId { chosen.setMachinesAside() }
    let taken = chosen.inUse.filter { household.ride(using: $0.id) != nil }
    if let machine = taken.first(where: \.isMachine) {
      throw Refusal.conflict(
        "someone else is on \(machine.name ?? machine.id): choose another machine")
    }
    if !ids.isEmpty { choosing.removeValue(forKey: athleteId)?.cancel() }
    chosen.inUse.removeAll(where: taken.contains)
    (chosen.rideId, chosen.isAwake) = (rideId, true)
    household[athleteId] = chosen
    let (changes, continuation) = AsyncStream<[AssignedDevice]>.makeStream(
      bufferingPolicy: .bufferingNewest(1))
    claims[athleteId] = RideClaim(devices: continuation)
    reconcile()
    return (chosen.inUse, changes)
  }

  func adopt(_ session: RideSession) { claims[session.athleteId]?.session = session }

  /// Once the clock runs, no scan adds a device, and those that it chose are remembered.
  func rideHasStarted(_ athleteId: Int) async {
    guard radios.replay == nil else { return }
    let ridden = (household[athleteId]?.inUse ?? []).compactMap { device -> KnownDevice? in
      guard let status = links[device.id]?.status, status.state == .ready else { return nil }
      return device.hasPrivateAddress == true ? device : KnownDevice(status)
    }
    choosing.removeValue(forKey: athleteId)?.cancel()
    try? await change(athleteId) { $0.remember(ridden: ridden) }
  }

  func release(_ athleteId: Int) {
    claims.removeValue(forKey: athleteId)?.devices.finish()
    household[athleteId]?.rideId = nil
    household[athleteId]?.takeMachinesBack()
    // The devices of a resumed ride were named for that ride alone.
    household[athleteId]?.isNamed = !radios.named.isEmpty
    reconcile()
    restartIdleTimer()
  }
}
