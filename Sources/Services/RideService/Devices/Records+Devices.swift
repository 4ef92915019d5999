import FitnessDevices
import Training
import WatthouseStore

/// What is stored about an athlete's devices.
struct DeviceRecords: Sendable {
  let remembered: [KnownDevice]
  let settings: [String: DeviceSettings]
  let antKey: String?
  let riderMass: Mass?
  let buttonActions: ButtonActions
}

extension Records {
  func deviceRecords(athleteId: Int) throws -> DeviceRecords {
    DeviceRecords(
      remembered: try setting("remembered_devices", athleteId: athleteId) ?? [],
      settings: try deviceSettings(), antKey: try antKey(),
      riderMass: try athlete(id: athleteId).mass(),
      buttonActions: try buttonActions(athleteId: athleteId))
  }

  func remember(_ devices: [KnownDevice], athleteId: Int) throws {
    try setSetting("remembered_devices", to: devices, athleteId: athleteId)
  }

  func store(_ settings: DeviceSettings, of device: String) throws {
    try setSetting("device_settings", to: try deviceSettings().merging([device: settings]) { $1 })
  }

  /// As 16 hexadecimal digits.
  package func antKey() throws -> String? { try setting("ant_key") }

  func store(antKey: String?) throws {
    if let antKey { try setSetting("ant_key", to: antKey) } else { try removeSetting("ant_key") }
  }

  private func deviceSettings() throws -> [String: DeviceSettings] {
    try setting("device_settings") ?? [:]
  }
}
