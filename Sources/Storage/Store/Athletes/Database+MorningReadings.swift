import Training
import WatthouseBasics
import WatthouseSQLite

/// An athlete's reading of one day.
package struct DatedReading: Hashable, Sendable {
  package let day: CalendarDay
  package let reading: MorningReading
  /// The session that took it. One from an export has none.
  package var rideId: String?
  /// Whether a simulated strap gave it. Such readings are kept apart, and change nothing else.
  package var isDemo = false

  package init(_ reading: MorningReading, on day: CalendarDay) {
    (self.reading, self.day) = (reading, day)
  }

  fileprivate var restingRate: Athlete.Measurement {
    Athlete.Measurement(.restingHeartRate, reading.restingBpm, day: day)
  }
}

extension DatedReading: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("day", "The local day", \.day)
    fields.include(\.reading)
    fields.add("ride_id", "The session that took it", \.rideId)
  }
}

extension Database {
  /// Oldest first.
  package func morningReadings(athleteId: Int, isDemo: Bool = false, from: CalendarDay? = nil)
    throws
    -> [DatedReading]
  {
    try rows(
      """
      SELECT day, resting_bpm, rmssd_ms, is_doubtful, ride_id FROM morning_reading
      WHERE athlete_id = \(athleteId) AND is_demo = \(isDemo) AND day >= ifnull(\(from), day)
      ORDER BY day
      """
    ) { row in
      let reading = try MorningReading(restingBpm: row[1], rmssdMs: row[2], isDoubtful: row[3])
      var dated = try DatedReading(reading, on: row[0])
      (dated.rideId, dated.isDemo) = (try row[4], isDemo)
      return dated
    }
  }

  /// Takes the place of that day's reading. A real one is the resting heart rate from its day on.
  package func add(_ dated: DatedReading, athleteId: Int) throws {
    if !dated.isDemo { try record(dated.restingRate, athleteId: athleteId) }
    try save(dated, athleteId: athleteId)
  }

  /// Keeps a reading, and leaves the resting heart rate as it is.
  package func save(_ dated: DatedReading, athleteId: Int) throws {
    let reading = dated.reading
    guard (20...250).contains(reading.restingBpm), (0...2000).contains(reading.rmssdMs ?? 0) else {
      throw StoreError.invalid("a reading needs 20 to 250 bpm, and an RMSSD of up to 2,000 ms")
    }
    try run(
      """
      REPLACE INTO morning_reading VALUES (\(athleteId), \(dated.isDemo), \(dated.day),
        \(reading.restingBpm), \(reading.rmssdMs), \(reading.isDoubtful), \(dated.rideId))
      """)
  }

  /// Removes a reading, and the resting heart rate that it set unless that has been corrected.
  package func removeMorningReading(on day: CalendarDay, athleteId: Int, isDemo: Bool) throws {
    let found = try morningReadings(athleteId: athleteId, isDemo: isDemo, from: day).first
    guard let found, found.day == day else {
      throw StoreError.notFound("the athlete has no reading on that day")
    }
    if !isDemo, try athlete(id: athleteId, on: day...day).measurements.contains(found.restingRate) {
      try remove(found.restingRate, athleteId: athleteId)
    }
    try run(
      """
      DELETE FROM morning_reading
      WHERE athlete_id = \(athleteId) AND is_demo = \(isDemo) AND day = \(day)
      """)
  }
}
