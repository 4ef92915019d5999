import BLECore
import FitnessDevices
import WatthouseBasics
import WatthouseStore

/// The devices' settings and calibrations.
extension DevicePool {
  /// The stored ones, with the athlete's mass.
  func settings(of id: String, for athlete: AthleteDevices) -> DeviceSettings {
    var settings = storedSettings[settingsKey(of: id)] ?? DeviceSettings()
    settings.riderMass = athlete.riderMass ?? DeviceSettings().riderMass
    return settings
  }

  /// The device's address, unless that changes.
  func settingsKey(of id: String) -> String {
    known(id).hasPrivateAddress == true ? id : links[id]?.status.id ?? id
  }

  package func store(_ settings: DeviceSettings, of id: String) async throws {
    guard links[id] != nil else {
      throw Refusal.notFound("that device is not in use: add it first")
    }
    let key = settingsKey(of: id)
    storedSettings[key] = settings
    reconcile()
    try await store.write { try $0.store(settings, of: key) }
  }

  /// An empty key removes the stored one.
  package func store(antKey key: String) async throws {
    let key = key.filter { !$0.isWhitespace }
    guard key.isEmpty || [UInt8](hex: key)?.count == 8 else {
      throw Refusal.invalid("the ANT+ network key has 16 hexadecimal digits")
    }
    try await store.write { try $0.store(antKey: key.isEmpty ? nil : [UInt8](hex: key)?.hex) }
    hasAntKey = !key.isEmpty
    publish()
  }

  /// Starts a spin-down if the device offers one, or else a zero offset.
  package func calibrate(_ id: String) throws {
    guard let entry = links[id], entry.status.state == .ready else {
      throw DeviceError.notConnected
    }
    let offered = [Calibration.spinDown, .zeroOffset].filter(entry.status.calibrations.contains)
    guard let kind = offered.first else { throw DeviceError.unsupported("a calibration") }
    guard entry.calibration?.stage != .running else { throw DeviceError.busy }
    show(.running, "Starting", of: id)
    links[id]?.calibrating = clock.spawn {
      do {
        for try await step in await entry.device.calibrate(kind) {
          let stage: CalibrationState.Stage = if case .finished = step { .done } else { .running }
          await self.show(stage, step.description, of: id)
        }
      } catch {
        await self.show(.failed, "\(error)", of: id)
      }
    }
  }

  private func show(_ stage: CalibrationState.Stage, _ message: String, of id: String) {
    links[id]?.calibration = CalibrationState(stage: stage, message: message)
    publish()
  }
}

extension DeviceError: ClassifiedError {
  package var kind: FailureKind { .conflict }
}
