import Training
import WatthouseSQLite
import WatthouseSystemCalls

extension Database {
  /// How many activities have figures from an older version.
  package func countToReread() throws -> Int { try value("SELECT count(*) FROM reread") ?? 0 }

  /// The newest of them.
  package func nextToReread() throws -> String? {
    try value("SELECT activity_id FROM reread ORDER BY rowid DESC LIMIT 1")
  }

  package func isAnyoneRiding() throws -> Bool {
    try value("SELECT EXISTS (SELECT 1 FROM activity WHERE state = 'riding')") == true
  }
}

extension Store {
  /// Brings an activity's figures up to date, in one short transaction that also takes it off the
  /// list, so that a kill loses nothing and repeats nothing.
  ///
  /// - Parameter read: Gives the activities of its original file. With none, its samples stay.
  package func reread(_ id: String, read: @escaping @Sendable (OriginalFile) -> [Activity])
    async throws
  {
    let original = try await self.read { try $0.originalFile(of: id) }
    let fresh = try await offload {
      (original.map(read) ?? []).compactMap { try? PreparedActivity($0) }
    }
    let stored = fresh.isEmpty ? try await storedFigures(of: id) : nil
    try await write { database in
      // Another process may have got there first.
      guard try database.run("DELETE FROM reread WHERE activity_id = \(id)") > 0 else { return }
      if !fresh.isEmpty {
        try database.replace(database.record(id: id), withOneOf: fresh)
      } else if let stored, try database.record(id: id).state != .riding {
        try database.save(stored, of: id)
      }
    }
  }

  /// `nil` for an activity that is damaged or gone, which must not hold up the rest.
  private func storedFigures(of id: String) async throws -> DerivedFigures? {
    let activity = try await read { database -> Activity? in
      do {
        return try database.activity(id: id)
      } catch is SampleCoding.Damage {
        return nil
      } catch StoreError.notFound {
        return nil
      }
    }
    return try await offload { activity.map(DerivedFigures.init) }
  }
}

extension Database {
  /// A file of many activities is kept with the first of them, so the others are found by their start.
  fileprivate func replace(_ record: ActivityRecord, withOneOf fresh: [PreparedActivity]) throws {
    func gap(_ index: Int) -> Int {
      fresh[index].figures.summary.start.map { abs($0 - record.listedAt) } ?? .max
    }
    let own = fresh.indices.min { gap($0) < gap($1) }
    for (index, prepared) in fresh.enumerated() {
      guard let id = index == own ? record.id : try activityWithoutFile(like: prepared, record)
      else { continue }
      // The sport may be the athlete's correction, unless it is none.
      try run(
        "UPDATE activity SET sport = \(prepared.activity.sport) WHERE id = \(id) AND sport = 'generic'"
      )
      try replaceContents(of: id, with: prepared)
      try run("DELETE FROM reread WHERE activity_id = \(id)")
    }
  }

  private func activityWithoutFile(like prepared: PreparedActivity, _ first: ActivityRecord) throws
    -> String?
  {
    guard let start = prepared.figures.summary.start else { return nil }
    return try value(
      """
      SELECT id FROM activity
      WHERE athlete_id = \(first.athleteId) AND listed_at BETWEEN \(start - 5) AND \(start + 5)
        AND origin = 'imported' AND id NOT IN (SELECT activity_id FROM original_file)
      """)
  }
}
