import BLECore
import FitnessDevices
import WatthouseStore

extension Radio {
  /// The devices for a command that keeps its own links: those that are named, or else the first
  /// athlete's usual ones, for which it scans until there is one. Each has its stored settings.
  package func devices(named: [String], store: Store?) async throws -> [(
    id: String, settings: DeviceSettings
  )] {
    let stored = try? await clock.withTimePaused {
      try await store?.read { try $0.deviceRecords(athleteId: try $0.athlete(id: nil).id) }
    }
    var chosen = AthleteDevices(remembered: stored?.remembered ?? [])
    while named.isEmpty, chosen.inUse.isEmpty {
      chosen.choose(from: try await fitnessDevices(timeout: .seconds(3)))
      try Task.checkCancellation()
    }
    return (named + chosen.inUse.map(\.id)).map { ($0, stored?.settings[$0] ?? DeviceSettings()) }
  }
}
