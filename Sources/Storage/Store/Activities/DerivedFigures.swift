import Training
import WatthouseSQLite

/// What is worked out from an activity's samples once, so that no list or chart has to read them.
struct DerivedFigures: Sendable {
  let summary: ActivitySummary
  let efforts: [BestEffort]
  let isTotalsOnly: Bool
  let hasPositions: Bool
  let heartRates: [UInt8]?
  let profile: [UInt8]?

  init(_ activity: Activity) {
    let power = Series(.power, of: activity.samples)
    let heartRate = Series(.heartRate, of: activity.samples)
    let profile = EffortProfile(samples: activity.samples, power: power, heartRate: heartRate)
    summary = ActivitySummary(activity)
    efforts = power.bestEfforts()
    isTotalsOnly = activity.samples.isEmpty && activity.totals != nil
    hasPositions = profile.hasPositions
    heartRates =
      heartRate.values.isEmpty ? nil : ProfileCoding.bytes(of: Histogram(heartRate.values))
    self.profile = activity.samples.isEmpty ? nil : ProfileCoding.bytes(of: profile)
  }
}

extension Database {
  func save(_ figures: DerivedFigures, of id: String) throws {
    let (summary, before) = (figures.summary, try record(id: id))
    let measures = [
      summary.distanceMetres, summary.averageWatts, summary.maxWatts, summary.weightedWatts,
      summary.workKilojoules, summary.averageHeartRateBpm, summary.maxHeartRateBpm,
      summary.averageCadenceRpm, summary.rmssdMilliseconds, summary.ascentMetres,
      summary.statedKilocalories,
    ]
    try run(
      """
      UPDATE activity SET listed_at = ifnull(\(summary.start), listed_at),
        duration_s = \(summary.durationSeconds), moving_s = \(summary.movingSeconds),
        powered_s = \(summary.poweredSeconds), is_totals_only = \(figures.isTotalsOnly),
        heart_rates = \(figures.heartRates),
        (distance_m, average_power_w, max_power_w, weighted_power_w, work_kj,
          average_heart_rate_bpm, max_heart_rate_bpm, average_cadence_rpm, rmssd_ms, ascent_m,
          stated_kcal)
        = (\(list: measures))
      WHERE id = \(id)
      """)
    if let erg = summary.erg { try save(erg, of: id) }
    try run("DELETE FROM effort_profile WHERE activity_id = \(id)")
    if let profile = figures.profile {
      try run("INSERT INTO effort_profile VALUES (\(id), \(profile))")
    }
    let after = try record(id: id)
    try save(figures.efforts, of: after)
    try settleRecordings(around: after)
    let hasMoved = before.listedAt != after.listedAt || before.endsAt > after.endsAt
    if hasMoved { try settleRecordings(around: before) }
  }

  /// Only an activity that counts has best efforts.
  func save(_ efforts: @autoclosure () throws -> [BestEffort], of record: ActivityRecord) throws {
    try run("DELETE FROM best_effort WHERE activity_id = \(record.id)")
    guard record.counts else { return }
    for effort in try efforts() where effort.watts > 0 {
      try run(
        """
        INSERT INTO best_effort VALUES (\(record.id), \(effort.seconds), \(record.athleteId),
          \(record.summary.sport), \(effort.watts), \(record.listedAt))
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
