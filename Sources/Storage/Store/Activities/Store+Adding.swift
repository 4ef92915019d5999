import Training
import WatthouseSQLite
import WatthouseSystemCalls

/// A file as the user brought it.
package struct OriginalFile: Hashable, Sendable {
  package let name: String
  package let bytes: [UInt8]

  package init(name: String, bytes: [UInt8]) {
    self.name = name
    self.bytes = bytes
  }
}

extension Store {
  /// Adds an activity from a file to an athlete's history, unless it is there already.
  ///
  /// One that was deleted comes back. With no athlete, it goes to the default one.
  @discardableResult
  package func add(_ activity: Activity, athleteId: Int? = nil, original: OriginalFile? = nil)
    async throws -> (id: String, isNew: Bool)
  {
    guard !activity.samples.isEmpty else { throw StoreError.invalid("the activity has no samples") }
    // This is the slow part, so it is done before the write lock is taken.
    let (samples, figures) = try await offload {
      (SampleCoding.encode(activity.samples), DerivedFigures(activity))
    }
    guard (0..<253_402_300_800).contains(figures.summary.start ?? 0) else {
      throw StoreError.invalid("the activity's date is not between the years 1970 and 9999")
    }
    return try await write { database in
      let athleteId = try database.athlete(id: athleteId).id
      if let twin = try database.twin(of: figures.summary, samples: samples, athleteId: athleteId) {
        if twin.isDeleted { try database.undeleteActivity(id: twin.id) }
        return (twin.id, twin.isDeleted)
      }
      let id = ActivityRecord.makeID()
      var named = activity
      named.name = activity.name.map { String($0.unicodeScalars.prefix(200)) }
      try database.saveHeading(
        of: named, id: id, athleteId: athleteId, origin: .imported, state: .finished)
      try database.finish(id, samples: samples, figures: figures)
      if let original {
        try database.run(
          "INSERT INTO original_file VALUES (\(id), \(original.name), \(original.bytes))")
      }
      return (id, true)
    }
  }
}

extension Database {
  /// The same activity, even if it came in another format: those round times and drop fields.
  fileprivate func twin(of summary: ActivitySummary, samples: [UInt8], athleteId: Int) throws
    -> ActivityRecord?
  {
    guard let start = summary.start else {
      return try records(
        where: """
          athlete_id = \(athleteId) AND second_zero IS NULL
          AND EXISTS (SELECT 1 FROM sample_run WHERE activity_id = id AND samples = \(samples))
          """
      ).first
    }
    return try records(
      where: """
        athlete_id = \(athleteId) AND listed_at BETWEEN \(start - 5) AND \(start + 5)
        AND abs(duration_s - \(summary.durationSeconds)) <= 10 AND second_zero IS NOT NULL
        """
    ).first { other in
      guard let watts = summary.averageWatts, let theirs = other.summary.averageWatts else {
        return true
      }
      return abs(watts - theirs) <= max(1, watts * 0.02)
    }
  }
}
