import WatthouseSQLite

/// The database's tables, and the steps that bring an older database up to date.
enum Schema {
  /// "Watt", which marks the file as this program's.
  static let applicationID = 0x5761_7474

  /// A database's `user_version` is the number of these that it has had. A released step never
  /// changes: add another.
  static let migrations = [
    [history, workouts, roads, reflex, transfer].joined(separator: ";\n"),
    [
      historyVersion2,
      morningReadingsVersion2,
      markAllForRereading,
      transferVersion2,
      workoutsVersion2,
      ergVersion2,
      reflexVersion2,
      coachVersion2,
      roadsVersion2,
    ].joined(separator: ";\n"),
  ]

  /// The database's version. It throws for one that this program must not touch.
  @discardableResult
  static func version(of database: Database) throws -> Int {
    let version = try database.value("PRAGMA user_version", as: Int.self) ?? 0
    guard version <= migrations.count else { throw StoreError.newerVersion(version) }
    return max(0, version)
  }

  /// Takes all missing steps in one transaction, so that a crash leaves the old version whole.
  static func migrate(_ database: Database) throws {
    guard try version(of: database) < migrations.count else { return }
    try database.transaction(writing: true) {
      // Another process may have got there first.
      for step in migrations[try version(of: database)...] { try database.execute(step) }
      try database.execute(
        "PRAGMA application_id = \(applicationID); PRAGMA user_version = \(migrations.count)")
    }
  }
}
