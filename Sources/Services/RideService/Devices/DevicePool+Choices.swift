import BLECore
import FitnessDevices
import FitnessSimulator
import WatthouseBasics
import WatthouseStore

/// An athlete's choice of devices.
extension DevicePool {
  /// Connects and remembers a device, or forgets it.
  package func use(_ id: String, isInUse: Bool, athleteId: Int) async throws {
    guard (1...300).contains(id.utf8.count) else {
      throw Refusal.invalid("\"device\" must have 1 to 300 characters")
    }
    await load(athleteId)
    if isInUse, household[athleteId]?.uses(id) != true { await store.askToRelease(.machine(id)) }
    await wake(athleteId)
    guard isInUse else { return try await change(athleteId) { $0.forget(id) } }
    guard let chosen = household[athleteId], chosen.sees(id) || chosen.uses(id) else {
      throw Refusal.conflict(
        "demo devices and real ones do not mix: switch the demo on or off first")
    }
    try Refusal.blamingInput { try radios.checkId(id) }
    if let other = household.ride(using: id), other != chosen.rideId {
      throw Refusal.conflict("someone else is training with that device: choose another")
    }
    try await claims[athleteId]?.session?.admit(known(id))
    guard chosen.inUse.count < AthleteDevices.limit else {
      throw Refusal.invalid("\(AthleteDevices.limit) devices are in use: forget one first")
    }
    let device = known(id)
    if let lock = device.vendorLock { throw Refusal.conflict(lock.description) }
    try await change(athleteId) { $0.use(device) }
  }

  /// Swaps an athlete's devices for simulated ones, or back.
  package func setDemo(_ isOn: Bool, athleteId: Int) async throws {
    await load(athleteId)
    guard isOn != (household[athleteId]?.demoRider != nil) else { return }
    await store.askToRelease(.rider(athleteId))
    guard claims[athleteId] == nil else {
      throw Refusal.conflict(
        "demo devices and real ones cannot be swapped while you train: finish first")
    }
    guard radios.real != nil else {
      throw Refusal.conflict("the service runs with demo devices only: start it without --demo")
    }
    if isOn { await startDemo(for: athleteId) } else { household[athleteId]?.leaveDemo() }
    await wake(athleteId)
  }

  func startDemo(for athleteId: Int) async {
    let rider = household.freeDemoRider(for: athleteId)
    choosing.removeValue(forKey: athleteId)?.cancel()
    household[athleteId]?.enterDemo(asRider: rider)
    await radios.simulator.addRiders(upTo: rider)
    clock.spawn { await self.scan(self.radios.demo, for: .seconds(1)) }
  }

  /// Makes a simulated device drop out, or return.
  package func setInRange(_ isInRange: Bool, device id: String) async throws {
    guard id.isDemoDevice, links[id] != nil else {
      throw Refusal.invalid("only a demo device that is in use can be moved out of range")
    }
    links[id]?.isInRange = isInRange
    await radios.simulator.setInRange(isInRange, device: id)
    publish()
  }
}
