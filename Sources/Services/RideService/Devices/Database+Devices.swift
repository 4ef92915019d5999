import FitnessDevices
import WatthouseSQLite
import WatthouseStore

extension Database {
  func deviceRecords(athleteId: Int) throws -> (
    remembered: [KnownDevice], settings: [String: DeviceSettings], antKey: String?
  ) {
    (
      try setting("remembered_devices", athleteId: athleteId) ?? [], try deviceSettings(),
      try antKey()
    )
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
