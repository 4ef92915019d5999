import Training
import WatthouseSQLite
import WatthouseSystemCalls

extension Store {
  /// Rebuilds the database from the rows that can still be read, and returns the file that keeps
  /// the damaged one. No other process may be using the folder.
  package func repair() async throws -> String {
    try await writer.perform { [self] in
      let kept = try setDatabaseAside { [folder] in
        let path = folder.databasePath + ".partial"
        for leftover in [path, path + "-journal"] { Files.remove(leftover) }
        let new = try Database(path: path)
        try Schema.migrate(new)
        try new.transaction(writing: true) {
          try new.salvage(from: try Database(path: folder.databasePath, access: .readOnly))
        }
        return path
      }
      fault = nil
      try recover()
      return kept
    }
  }
}

extension Database {
  fileprivate func salvage(from damaged: Database) throws {
    // This lets SQLite read a file that is shorter than its header says.
    try? damaged.execute("PRAGMA writable_schema = ON")
    let tables: [String] = try rows(
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    ) { try $0[0] }
    try run("DELETE FROM athlete")
    for table in tables { try copyRows(of: table, from: damaged) }
    try replaceLostParents()
    try rederiveFigures()
    if (try? damaged.value("PRAGMA user_version")) != Schema.migrations.count {
      try execute(Schema.markAllForRereading)
    }
    try removeOrphans()
  }

  private func copyRows(of table: String, from damaged: Database) throws {
    var failure: (any Error)?
    let columns: [String] = try rows("SELECT name FROM pragma_table_info(\(table))") { try $0[0] }
    func copy(_ values: [SQLValue]) {
      // A row of an older version lacks the last columns.
      let names = columns.prefix(values.count).dropFirst().reduce(
        "\(identifier: columns[0])" as SQL
      ) {
        "\($0), \(identifier: $1)"
      }
      do {
        try run("INSERT OR IGNORE INTO \(identifier: table) (\(names)) VALUES (\(list: values))")
      } catch let error as SQLiteError where error.cause == .statement {
        // The row is too damaged to fit its table.
      } catch {
        failure = error
      }
    }

    if (try? run("SELECT rowid FROM \(identifier: table) LIMIT 0")) == nil {
      try? damaged.forEachRow("SELECT * FROM \(identifier: table)") { copy($0.values) }
    } else {
      // After a bad page, probe row by row for the next good one, and then in growing strides.
      var (next, misses) = (0, 0)
      while misses < 1040 {
        let finished: Void? = try? damaged.forEachRow(
          "SELECT rowid, * FROM \(identifier: table) WHERE rowid >= \(next) ORDER BY rowid"
        ) { row in
          let id: Int = try row[0]
          guard id >= next, id < 1 << 60 else { return }
          (next, misses) = (id + 1, 0)
          copy(Array(row.values.dropFirst()))
        }
        if finished != nil { break }
        misses += 1
        next += 1 << max(0, misses - 1000)
      }
    }
    if let failure { throw failure }
  }

  /// A ride is worth keeping even if its athlete's row, or its own, is gone.
  private func replaceLostParents() throws {
    try execute(
      """
      INSERT INTO athlete (id, name) SELECT DISTINCT athlete_id, 'Athlete ' || athlete_id
        FROM activity WHERE athlete_id NOT IN (SELECT id FROM athlete);
      INSERT INTO athlete (name) SELECT 'Rider' WHERE NOT EXISTS (SELECT 1 FROM athlete)
      """)
    let nameless: [String] = try rows(
      "SELECT DISTINCT activity_id FROM sample_run EXCEPT SELECT id FROM activity"
    ) { try $0[0] }
    for id in nameless {
      // Its best efforts, if they survive, still know whose it was and when.
      let known = try row(
        """
        SELECT athlete_id, start, sport FROM best_effort
        WHERE activity_id = \(id) AND athlete_id IN (SELECT id FROM athlete) LIMIT 1
        """
      ) { (athleteId: try $0[0] as Int, start: try $0[1] as Int, sport: try $0[2] as Sport) }
      try saveHeading(
        of: Activity(name: "Recovered ride", start: known?.start, sport: known?.sport ?? .cycling),
        id: id, athleteId: try athlete(id: known?.athleteId).id, origin: .imported, state: .finished
      )
    }
  }

  private func rederiveFigures() throws {
    let ids: [String] = try rows("SELECT DISTINCT activity_id FROM sample_run") { try $0[0] }
    for id in ids {
      var samples: [Sample] = []
      try forEachRow(
        "SELECT samples FROM sample_run WHERE activity_id = \(id) ORDER BY first_second"
      ) { try? SampleCoding.decode($0[0], onto: &samples) }
      try run("DELETE FROM sample_run WHERE activity_id = \(id)")
      guard let first = samples.first else { continue }
      try run(
        "INSERT INTO sample_run VALUES (\(id), \(first.second), \(SampleCoding.encode(samples)))")
      if let activity = try? activity(id: id) { try save(DerivedFigures(activity), of: id) }
    }
  }

  /// Deleting one orphan can make others, so this repeats until there are none.
  private func removeOrphans() throws {
    var removed: Int
    repeat {
      removed = 0
      let links = try rows(
        """
        SELECT child.name, link."from", link."table", ifnull(link."to", key.name)
        FROM sqlite_schema child, pragma_foreign_key_list(child.name) link,
          pragma_table_info(link."table") key
        WHERE child.type = 'table' AND key.pk = link.seq + 1
        """
      ) { row in try (0..<4).map { try row[$0] as String } }
      for link in links {
        removed += try run(
          """
          DELETE FROM \(identifier: link[0]) WHERE \(identifier: link[1]) IS NOT NULL
          AND \(identifier: link[1]) NOT IN (SELECT \(identifier: link[3]) FROM \(identifier: link[2]))
          """)
      }
    } while removed > 0
  }
}
