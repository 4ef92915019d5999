import WatthouseSQLite
import WatthouseSystemCalls

/// The files of a data folder, and the ways to open its database.
struct DataFolder: Sendable {
  let path: String

  var databasePath: String { path + "/watthouse.sqlite" }
  var lockPath: String { path + "/watthouse.lock" }
  var databaseFile: Files.Identity? { Files.identity(of: databasePath) }

  /// Creates the folder and its parents. It holds keys, so only its owner may enter.
  func create() { try? Files.createFolder(path, mode: 0o700) }

  /// A connection to the database, which is created or migrated if need be.
  func connect(busyTimeout: Duration) throws -> Database {
    let database = try Database(path: databasePath, busyTimeout: busyTimeout)
    do {
      try Schema.version(of: database)
    } catch let error as StoreError {
      if hasLog { database.keepLogOnClose() }
      throw error
    }
    try useLog(database, busyTimeout: busyTimeout)
    // FULL syncs the log at each commit, so that a commit outlives a power cut.
    try database.execute(
      """
      PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF;
      PRAGMA cache_size = -400; PRAGMA journal_size_limit = 8000000
      """)
    try Schema.migrate(database)
    return database
  }

  /// What can be read when ``connect(busyTimeout:)`` fails: the database as it stands, or, if there
  /// is none, an empty one, so that a ride can still start.
  func connectForReading(after fault: StoreError) throws -> Database {
    if fault != .damaged(folder: path), size(of: databasePath) > 0 {
      var database = try Database(path: databasePath, access: hasLog ? .readOnly : .immutable)
      if (try? database.value("PRAGMA user_version", as: Int.self)) == nil {
        // With no room for the log's index on disk, this mode keeps it in memory.
        database = try Database(path: databasePath)
        try database.execute("PRAGMA locking_mode = EXCLUSIVE")
      }
      let version = try Schema.version(of: database)
      if version == Schema.migrations.count { return database }
      if version > 0 { throw fault }
    }
    let empty = try Database(path: nil)
    try Schema.migrate(empty)
    return empty
  }

  /// The fault of the disk or the file behind an error, if there is one.
  func fault(behind error: any Error) -> StoreError? {
    if case .newerVersion = error as? StoreError { return error as? StoreError }
    if error is SampleCoding.Damage { return .damaged(folder: path) }
    guard let error = error as? SQLiteError else { return nil }
    switch error.cause {
    case .statement: return nil
    case .damaged: return .damaged(folder: path)
    case .busy: return .busy(folder: path)
    case .readOnly: return .readOnly(folder: path)
    case .full: return .full(folder: path)
    case .inputOutput: return obstacle ?? .failing(folder: path, reason: "\(error)")
    }
  }

  /// What stops writing, as far as can be told without trying.
  var obstacle: StoreError? {
    let isFileProtected = databaseFile != nil && !Files.isWritable(databasePath)
    if !Files.isWritable(path + "/.") || isFileProtected { return .readOnly(folder: path) }
    return Files.freeBytes(at: path) ?? .infinity < 100_000 ? .full(folder: path) : nil
  }

  private var hasLog: Bool { size(of: databasePath + "-wal") > 0 }

  private func size(of path: String) -> Int { Files.status(path)?.size ?? 0 }

  /// Two processes that create the database at once can collide here without SQLite waiting.
  private func useLog(_ database: Database, busyTimeout: Duration) throws {
    let deadline = SuspendingClock.now + busyTimeout
    while SuspendingClock.now < deadline {
      do {
        return try database.execute("PRAGMA journal_mode = WAL")
      } catch let error as SQLiteError where error.cause == .busy {
        ThisProcess.block(for: .milliseconds(50))
      }
    }
    try database.execute("PRAGMA journal_mode = WAL")
  }
}
