import Training
import WatthouseFileDecoding
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// An activity of the history, with all that writing it as a file takes.
package struct StoredActivity: Sendable {
  package let activity: Activity
  private let judged: JudgedActivity

  package var record: ActivityRecord { judged.record }

  /// The id may be `last`.
  package init(id: String, in store: Store) async throws {
    (activity, judged) = try await store.read { database in
      let record = try database.record(id: id)
      let athlete = try database.athlete(id: record.athleteId)
      return (try database.activity(id: record.id), record.judged(for: athlete))
    }
  }

  package func bytes(as format: RideFormat) async throws -> [UInt8] {
    try await offload {
      let estimates = HeartRateEstimates(
        of: activity,
        kilocalories: judged.energyKind == .heartRate ? judged.summary.kilocalories : nil,
        load: judged.load?.kind == .heartRate ? judged.load?.load : nil)
      return try format.write(
        activity, ftp: judged.ftp, utcOffset: LocalTime.offset(at: record.listedAt),
        estimates: estimates)
    }
  }

  /// Like `2024-01-31 Sweet spot.fit`.
  package func fileName(as format: RideFormat) -> String {
    "\(record.day) \((activity.name ?? activity.sport.rawValue).prefix(80)).\(format.rawValue)"
  }
}
