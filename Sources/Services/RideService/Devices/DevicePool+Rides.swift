import BLECore
import FitnessDevices
import WatthouseStore

extension DevicePool {
  /// The ride that has this device.
  func ride(using id: String) -> String? {
    kits.values.first { $0.ride != nil && $0.uses(id) }?.ride?.id
  }

  /// How far an athlete's devices are from being ready to ride.
  package struct Standing: Sendable {
    package let devices: [DeviceStatus]
    /// Why Bluetooth cannot be used.
    package let problem: String?
    package let isReady: Bool
    /// Whether any can tell when the pedals turn.
    package let tellsMotion: Bool
  }

  /// Named devices must all be ready. Of others, a strap that sleeps in a drawer holds nothing up.
  package func standing(of athleteId: Int) -> Standing {
    let kit = kits[athleteId] ?? Kit()
    let devices = kit.inUse.compactMap { open[$0.id]?.status }
    let movers = devices.filter { KnownDevice($0).tellsMotion }
    let isReady =
      kit.isNamed
      ? devices.allSatisfy { $0.state == .ready }
      : kit.choosing == nil && movers.contains { $0.state == .ready }
    return Standing(
      devices: devices, problem: radioProblem, isReady: isReady, tellsMotion: !movers.isEmpty)
  }

  /// Ticks now, and after each change.
  package func updates() -> AsyncStream<Void> { changes.subscribe(first: [()]) }

  /// Gives a ride the athlete's devices, or these ones, and then each change to them.
  func claim(
    for athleteId: Int, ride rideId: String, devices ids: [String] = [], ridden: [KnownDevice] = []
  ) async throws -> (
    inUse: [KnownDevice], changes: AsyncStream<[AssignedDevice]>
  ) {
    await load(athleteId)
    guard kits[athleteId]?.ride == nil else {
      throw StoreError.conflict("this athlete is riding already: end that ride first")
    }
    if !ids.isEmpty { name(ids, ridden: ridden, for: athleteId) }
    await wake(athleteId)
    guard var kit = kits[athleteId], kit.ride == nil else {
      throw StoreError.conflict("this athlete is riding already: end that ride first")
    }
    if let taken = kit.inUse.first(where: { $0.isMachine && ride(using: $0.id) != nil }) {
      throw StoreError.conflict(
        "\(taken.name ?? taken.id) is in another ride: choose another machine")
    }
    kit.inUse.removeAll { ride(using: $0.id) != nil }
    let (changes, continuation) = AsyncStream<[AssignedDevice]>.makeStream(
      bufferingPolicy: .bufferingNewest(1))
    kit.ride = (rideId, continuation, nil)
    kits[athleteId] = kit
    reconcile()
    return (kit.inUse, changes)
  }

  /// Closes an athlete's links now, unless a ride or the bridge needs them.
  func disconnect(_ athleteId: Int) {
    guard kits[athleteId]?.ride == nil, openBridge?.athleteId != athleteId else { return }
    kits[athleteId]?.isAwake = false
    reconcile()
  }

  func adopt(_ session: RideSession) { kits[session.athleteId]?.ride?.session = session }

  /// Once the clock runs, no scan adds a device, and those that it chose are remembered.
  func rideHasStarted(_ athleteId: Int) async {
    guard radios.replay == nil else { return }
    let ridden = (kits[athleteId]?.inUse ?? []).compactMap { device -> KnownDevice? in
      guard let status = open[device.id]?.status, status.state == .ready else { return nil }
      return device.hasPrivateAddress == true ? device : KnownDevice(status)
    }
    try? await change(athleteId) { kit in
      kit.choosing.take()?.cancel()
      kit.remember(ridden: ridden)
    }
  }

  func release(_ athleteId: Int) {
    kits[athleteId]?.ride.take()?.devices.finish()
    // The devices of a resumed ride were named for that ride alone.
    kits[athleteId]?.isNamed = !radios.named.isEmpty
    publish()
    noteActivity()
  }
}
