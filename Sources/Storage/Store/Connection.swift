import Dispatch
import WatthouseSQLite
import WatthouseSystemCalls

/// A database connection with a thread of its own. It connects when it is first used, and again
/// after a fault or once its file is gone, so that it carries on when the disk is mended.
///
/// Its state is touched only on `queue`, which is why it can be `Sendable`.
final class Connection: @unchecked Sendable {
  let queue = DispatchQueue(label: "store")
  private let folder: DataFolder
  private let busyTimeout: Duration
  private var database: Database?
  private var use: FolderLock?
  /// The database file that it has open.
  private(set) var file: Files.Identity?

  init(to folder: DataFolder, busyTimeout: Duration) {
    self.folder = folder
    self.busyTimeout = busyTimeout
  }

  /// Runs `work` on the connection's thread.
  func perform<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws
    -> Value
  {
    try await withCheckedThrowingContinuation { continuation in
      queue.async { continuation.resume(with: Result(catching: work)) }
    }
  }

  // The rest must be called on `queue`.

  func write<Value>(_ body: (Database) throws -> Value) throws -> Value {
    try withDatabase { database in
      try database.transaction(writing: true) {
        // A newer program may have migrated the file since it was opened.
        try Schema.version(of: database)
        return try body(database)
      }
    }
  }

  func read<Value>(_ body: (Database) throws -> Value) throws -> Value {
    try withReadableDatabase { database in
      try database.transaction(writing: false) { try body(database) }
    }
  }

  /// Falls back on what can be read where the database cannot be opened as usual.
  func withReadableDatabase<Value>(_ body: (Database) throws -> Value) throws -> Value {
    do {
      try withDatabase { _ in }
    } catch let fault as StoreError {
      if case .newerVersion = fault { throw fault }
      return try explained { try body(folder.connectForReading(after: fault)) }
    }
    return try withDatabase(body)
  }

  func withDatabase<Value>(_ body: (Database) throws -> Value) throws -> Value {
    try explained {
      // SQLite would go on writing to a file that has been removed, and all of that would be lost.
      if let database, file != folder.databaseFile {
        database.keepLogOnClose()
        disconnect()
      }
      if let database { return try body(database) }
      folder.create()
      use = FolderLock(.use, in: folder)
      if use == nil, FolderLock.isTaken(.use, in: folder) {
        throw StoreError.busy(folder: folder.path)
      }
      let opened = try folder.connect(busyTimeout: busyTimeout)
      (database, file) = (opened, folder.databaseFile)
      return try body(opened)
    }
  }

  func disconnect() {
    database = nil
    use = nil
  }

  private func explained<Value>(_ work: () throws -> Value) throws -> Value {
    do {
      return try work()
    } catch {
      guard let fault = folder.fault(behind: error) else { throw error }
      disconnect()
      throw fault
    }
  }
}
