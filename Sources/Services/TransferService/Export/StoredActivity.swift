import Training
import WatthouseFileDecoding
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// An activity of the history, with all that writing it as a file takes.
package struct StoredActivity: Sendable {
  package let record: ActivityRecord
  package let activity: Activity
  private let ftp: Power?

  /// The id may be `last`.
  package init(id: String, in store: Store) async throws {
    (record, activity, ftp) = try await store.read { database in
      let record = try database.record(id: id)
      let athlete = try database.athlete(id: record.athleteId)
      return (record, try database.activity(id: record.id), record.ftp(of: athlete))
    }
  }

  package func bytes(as format: RideFormat) async throws -> [UInt8] {
    try await offload {
      try format.write(activity, ftp: ftp, utcOffset: LocalTime.offset(at: record.listedAt))
    }
  }

  /// Like `2024-01-31 Sweet spot.fit`.
  package func fileName(as format: RideFormat) -> String {
    "\(record.day) \((activity.name ?? activity.sport.rawValue).prefix(80)).\(format.rawValue)"
  }
}
