import BLECore
import FitnessDevices
import Training
import WatthouseStore

extension RideHost {
  /// The heart rate strap that an athlete chose last.
  package func rememberedStrap(of athleteId: Int) async throws -> String? {
    let records = try await radios.clock.withTimePaused { [store] in
      try await store.read { try $0.deviceRecords(athleteId: athleteId) }
    }
    return records.remembered.first { $0.kinds.contains(.heartRate) && !$0.tellsMotion }?.id
  }

  /// In beats a minute. It is `nil` if the ride is not running, or has no pulse at this moment.
  package func heartRate(inRide id: String) async -> Double? {
    await running[id]?.session.live.status.heartRate?.beatsPerMinute
  }
}
