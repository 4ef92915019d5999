import WatthouseBasics
import WatthouseFileDecoding
import WatthouseStore

/// Sends finished rides to intervals.icu, each once.
///
/// The queue is a query: the rides on real devices that finished since the athlete connected, and that
/// are neither sent nor refused. So no crash can come between saving a ride and queueing it, and
/// nothing that was fetched is ever in it. A ride's bytes are stored before they are first sent. If
/// the answer is lost, the retry is the same file, which the service recognises.
struct RideUploader: Sendable {
  /// How often to look for rides that another process finished.
  static let pollInterval = Duration.seconds(300)

  let store: Store
  let client: IntervalsClient
  let events: any EventPublisher

  /// Sends one ride, if one waits.
  func step(for athlete: ConnectedAthlete) async throws -> Duration {
    let waiting = try await store.read {
      try $0.waitingUploads(of: athlete.id, since: athlete.account.since)
    }
    guard let id = waiting.first else { return Self.pollInterval }
    var (remoteId, refusal): (String?, String?) = (nil, nil)
    do {
      let ride = try await StoredActivity(id: id, in: store)
      let fresh = try await ride.bytes(as: .fit)
      let file = try await store.write { try $0.beginUpload(of: id, file: fresh) }
      remoteId = try await client.upload(file, id: id, name: ride.activity.name, key: athlete.key)
    } catch IntervalsError.refused(let cause, _) {
      refusal = cause
    } catch let error as FileError {
      refusal = error.cause
    }
    try await store.write { [remoteId, refusal] records in
      try records.endUpload(of: id, refusal: refusal)
      if let remoteId { try records.markAsOwnUpload(remoteId, athleteId: athlete.id) }
    }
    events.announceChange(athleteId: athlete.id)
    return .zero
  }
}
