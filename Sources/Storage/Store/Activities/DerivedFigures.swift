import Training
import WatthouseSQLite

/// What is worked out from an activity's samples once, so that no list or chart has to read them.
struct DerivedFigures: Sendable {
  let summary: ActivitySummary
  let efforts: [BestEffort]

  init(_ activity: Activity) {
    summary = ActivitySummary(activity)
    efforts = Series(.power, of: activity.samples).bestEfforts()
  }
}

extension Database {
  func save(_ figures: DerivedFigures, of id: String) throws {
    let summary = figures.summary
    let measures = [
      summary.distanceMetres, summary.averageWatts, summary.maxWatts, summary.weightedWatts,
      summary.workKilojoules, summary.averageHeartRateBpm, summary.maxHeartRateBpm,
      summary.averageCadenceRpm, summary.rmssdMilliseconds,
    ]
    try run(
      """
      UPDATE activity SET listed_at = ifnull(\(summary.start), listed_at),
        duration_s = \(summary.durationSeconds), moving_s = \(summary.movingSeconds),
        powered_s = \(summary.poweredSeconds),
        (distance_m, average_power_w, max_power_w, weighted_power_w, work_kj,
          average_heart_rate_bpm, max_heart_rate_bpm, average_cadence_rpm, rmssd_ms)
        = (\(list: measures))
      WHERE id = \(id)
      """)
    try run("DELETE FROM best_effort WHERE activity_id = \(id)")
    let record = try record(id: id)
    guard record.counts else { return }
    for effort in figures.efforts where effort.watts > 0 {
      try run(
        """
        INSERT INTO best_effort VALUES (\(id), \(effort.seconds), \(record.athleteId),
          \(summary.sport), \(effort.watts), \(record.listedAt))
        """)
    }
  }

  /// Leaves an activity finished, with these as its only samples.
  func finish(_ id: String, samples: [UInt8], figures: DerivedFigures) throws {
    for table in ["sample_run", "ride_header", "ride_checkpoint"] {
      try run("DELETE FROM \(identifier: table) WHERE activity_id = \(id)")
    }
    try run("INSERT INTO sample_run VALUES (\(id), 0, \(samples))")
    try run("UPDATE activity SET state = 'finished', finished_at = \(unixNow()) WHERE id = \(id)")
    try save(figures, of: id)
  }
}
