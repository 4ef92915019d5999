import Dispatch
import Training
import WatthouseSQLite
import WatthouseSystemCalls

extension Store {
  /// Writes a copy of everything as one SQLite file. Rides go on meanwhile.
  package func backUp(to path: String) async throws {
    try Self.checkOutput(path, dataFolder: folder.path)
    let connection = Connection(to: folder, busyTimeout: .seconds(30))
    try await connection.perform {
      defer { connection.disconnect() }
      try self.copy(from: connection, to: path)
    }
  }

  /// Replaces everything with a backup, and returns the file that keeps what was there before.
  @discardableResult
  package func restore(from path: String) async throws -> String {
    // Its latest changes are in the log, which a backup is read without.
    guard !Files.isSame(path, folder.databasePath) else {
      throw StoreError.invalid("this is the database itself: choose a backup")
    }
    await askToRelease(nil)
    return try await writer.perform { [self] in
      let kept = try replaceDatabase(with: try Self.openBackup(at: path))
      fault = nil
      try recover()
      return kept
    }
  }

  private func replaceDatabase(with backup: Database) throws -> String {
    // A ride that begins meanwhile goes to a rescue file, and so outlives the replacement.
    guard let lock = FolderLock(.noRides, in: folder) else {
      let cause =
        isHeld(.imports) ? "an import is going on: let it finish" : "a ride is going on: end it"
      throw folder.obstacle ?? StoreError.conflict("\(cause) before you restore a backup")
    }
    defer { withExtendedLifetime(lock) {} }
    var kept = unusedPath(for: "before-restore")
    do {
      try writer.withDatabase { try $0.checkIntegrity() }
      try copy(from: writer, to: kept)
    } catch StoreError.damaged {
      kept = try setDatabaseAside()
    }
    try writer.withDatabase { database in
      try database.replaceContents(with: backup)
      try Schema.migrate(database)
    }
    return kept
  }

  /// Reads every page of the database, and throws if one is damaged.
  package func checkIntegrity() async throws {
    try await notingFaults {
      try await readers.perform { try $0.withDatabase { try $0.checkIntegrity() } }
    }
  }

  /// Moves the database and its log out of the way, and puts in the file that `replacement` makes.
  /// Must be called on the writer's queue.
  func setDatabaseAside(replacement: (() throws -> String)? = nil) throws -> String {
    writer.disconnect()
    return try readers.whileDisconnected {
      guard let lock = FolderLock(.soleUse, in: folder) else {
        throw folder.obstacle
          ?? StoreError.conflict("another Watthouse is using \(path): stop it, and then try again")
      }
      defer { withExtendedLifetime(lock) {} }
      let (new, aside) = (try replacement?(), unusedPath(for: "damaged"))
      for suffix in ["", "-wal"] where !Files.isMissing(folder.databasePath + suffix) {
        try Files.rename(folder.databasePath + suffix, to: aside + suffix)
      }
      Files.removeFile(folder.databasePath + "-shm")
      if let new { try Files.rename(new, to: folder.databasePath) }
      try? Files.synchronize(path)
      return aside
    }
  }

  private func copy(from connection: Connection, to path: String) throws {
    // A reader would get an empty stand-in for a database that cannot be opened.
    do { try connection.withDatabase { _ in } } catch StoreError.readOnly, StoreError.full {}
    let partial = path + ".partial"
    Files.removeFile(partial)
    defer { Files.removeFile(partial) }
    // It holds keys, so it is private from the start.
    do { try Files.createPrivateFile(partial) } catch {
      throw SystemError("cannot write \(path)", code: error.code)
    }
    try connection.withReadableDatabase { database in
      do {
        // The prefix stops a name that begins with "file:" from being taken for an address.
        try database.run("VACUUM INTO \(partial.hasPrefix("/") ? partial : "./" + partial)")
      } catch let error as SQLiteError where error.cause != .damaged {
        throw StoreError.invalid("cannot write \(path): \(error)")
      }
    }
    try Files.synchronize(partial)
    try Files.rename(partial, to: path)
  }

  private static func openBackup(at path: String) throws -> Database {
    do {
      let backup = try Database(path: path, access: .immutable)
      try backup.execute("PRAGMA trusted_schema = OFF")
      guard try backup.value("PRAGMA application_id") == Schema.applicationID,
        try Schema.version(of: backup) > 0
      else { throw StoreError.invalid("this is not a Watthouse backup: choose another file") }
      try backup.checkIntegrity()
      return backup
    } catch let error as SQLiteError {
      throw StoreError.invalid(
        error.cause == .damaged
          ? "this is not a Watthouse backup, or it is damaged: choose another file"
          : "the backup cannot be read: \(error)")
    }
  }

  private func unusedPath(for purpose: String) -> String {
    let stem = "\(path)/\(purpose)-\(CalendarDay.today)"
    var (candidate, number) = (stem + ".sqlite", 1)
    while Files.status(candidate) != nil {
      number += 1
      candidate = "\(stem)-\(number).sqlite"
    }
    return candidate
  }
}
