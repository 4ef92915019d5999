import BLECore
import FitnessDevices
import WatthouseStore

/// What an athlete can do on the devices page.
extension DevicePool {
  func use(_ id: String, isInUse: Bool, athleteId: Int) async throws {
    await load(athleteId)
    if isInUse, kits[athleteId]?.uses(id) != true { await store.askToRelease(.machine(id)) }
    await wake(athleteId)
    guard isInUse else { return try await change(athleteId) { $0.forget(id) } }
    guard let kit = kits[athleteId], kit.sees(id) || kit.uses(id) else {
      throw StoreError.conflict(
        "demo devices and real ones do not mix: switch the demo on or off first")
    }
    do { try radios.checkId(id) } catch { throw StoreError.invalid("\(error)") }
    if let other = ride(using: id), other != kit.ride?.id {
      throw StoreError.conflict("that device is in another ride: choose another")
    }
    guard kit.inUse.count < Kit.limit else {
      throw StoreError.invalid("\(Kit.limit) devices are in use: forget one first")
    }
    let device = known(id)
    try await change(athleteId) { $0.use(device) }
  }

  func setDemo(_ isOn: Bool, athleteId: Int) async throws {
    await load(athleteId)
    guard isOn != (kits[athleteId]?.demoRider != nil) else { return }
    await store.askToRelease(.rider(athleteId))
    guard kits[athleteId]?.ride == nil else {
      throw StoreError.conflict(
        "a ride cannot change between demo devices and real ones: end it first")
    }
    guard radios.real != nil else {
      throw StoreError.conflict("the service runs with demo devices only: start it without --demo")
    }
    if isOn {
      await startDemo(for: athleteId)
    } else {
      kits[athleteId] = kits[athleteId].map { Kit(remembered: $0.remembered, stored: $0.stored) }
    }
    await wake(athleteId)
  }

  func setInRange(_ isInRange: Bool, device id: String) async throws {
    guard id.isDemoDevice, open[id] != nil else {
      throw StoreError.invalid("only a demo device that is in use can be moved out of range")
    }
    open[id]?.isInRange = isInRange
    await radios.simulator.setInRange(isInRange, device: id)
    publish()
  }

  func settings(of id: String) -> DeviceSettings {
    settings[settingsKey(of: id)] ?? DeviceSettings()
  }

  /// The device's address, unless that changes.
  func settingsKey(of id: String) -> String {
    known(id).hasPrivateAddress == true ? id : open[id]?.status.id ?? id
  }

  func store(_ new: DeviceSettings, of id: String) async throws {
    guard let device = open[id] else {
      throw StoreError.notFound("that device is not in use: add it first")
    }
    let key = settingsKey(of: id)
    settings[key] = new
    await device.device.update(new)
    reconcile()
    try await store.write { try $0.store(new, of: key) }
  }

  func store(antKey key: String) async throws {
    let key = key.filter { !$0.isWhitespace }
    guard key.isEmpty || [UInt8](hex: key)?.count == 8 else {
      throw StoreError.invalid("the ANT+ network key has 16 hexadecimal digits")
    }
    try await store.write { try $0.store(antKey: key.isEmpty ? nil : [UInt8](hex: key)?.hex) }
    hasAntKey = !key.isEmpty
    publish()
  }

  /// A spin-down if the device offers one, or else a zero offset.
  func calibrate(_ id: String) throws {
    guard let entry = open[id], entry.status.state == .ready else {
      throw StoreError.conflict("\(DeviceError.notConnected)")
    }
    guard
      let kind = [Calibration.spinDown, .zeroOffset].first(
        where: entry.status.calibrations.contains)
    else { throw StoreError.conflict("\(DeviceError.unsupported("a calibration"))") }
    guard entry.calibration?.state != "running" else {
      throw StoreError.conflict("\(DeviceError.busy)")
    }
    show(calibration: "running", "Starting", of: id)
    let task = clock.spawn {
      do {
        for try await step in await entry.device.calibrate(kind) {
          let state = if case .finished = step { "done" } else { "running" }
          await self.show(calibration: state, step.description, of: id)
        }
      } catch {
        await self.show(calibration: "failed", "\(error)", of: id)
      }
    }
    open[id]?.tasks = [entry.tasks[0], task]
  }

  private func show(calibration state: String, _ message: String, of id: String) {
    open[id]?.calibration = (state, message)
    publish()
  }
}
