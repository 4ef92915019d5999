import WatthouseReflexService
import WatthouseRideService
import WatthouseStore

/// A boxer's heart rate is recorded as any other session with only a strap is.
struct BoxerStraps: StrapRecorder {
  let host: RideHost

  func strap(of athleteId: Int) async throws -> String? {
    try await host.rememberedStrap(of: athleteId)
  }

  func startSession(for athlete: Athlete, on strap: String?) async throws -> String {
    var request = RideRequest(athlete: athlete)
    try request.useStrap(sport: "boxing", rounds: nil, isMorningReading: false)
    // Naming it keeps a scan from choosing the strap of the boxer who stands nearest.
    request.devices = strap.map { [$0] } ?? []
    return try await host.start(request).session.live.id
  }

  func resumeSession(_ id: String) async throws { _ = try await host.resume(id) }
  func heartRate(inSession id: String) async -> Double? { await host.heartRate(inRide: id) }
  func finishSession(_ id: String) async throws { _ = try await host.finish(id) }
}
