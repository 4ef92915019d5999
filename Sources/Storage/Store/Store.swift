import Dispatch
import Training
import WatthouseBasics
import WatthouseSQLite

/// All that Watthouse keeps, in one SQLite database that several processes can share.
///
/// Queries are methods of `Database`, called inside a transaction:
///
///     let athletes = try await store.read { try $0.athletes() }
package final class Store: Sendable {
  let folder: DataFolder
  let rescue: RescueFolders
  let writer: Connection
  let readers: Readers
  let releaseHandler = Locked<(@Sendable (Hold.Subject?) async -> Void)?>(nil)
  private let lastFault = Locked<StoreError?>(nil)
  private let listeners = Locked<[AsyncStream<String>.Continuation]>([])

  /// Opens or creates the store, and takes in rides that a crash or a disk fault left behind.
  ///
  /// It throws only for a database from a newer version. After any other fault the store still
  /// opens, reads what it can and has a ``warning``, so that a ride can go on.
  /// - Parameter spareFolders: Where a ride may be kept while nothing can be written to `folder`.
  package init(folder path: String, spareFolders: [String] = ["/var/tmp", "/dev/shm"]) throws {
    folder = DataFolder(path: path)
    rescue = RescueFolders(for: folder, spares: spareFolders)
    writer = Connection(to: folder, busyTimeout: .seconds(30))
    readers = Readers(of: folder, busyTimeout: .seconds(30))
    do {
      try writer.queue.sync { try recover() }
      fault = folder.obstacle
    } catch let error as StoreError {
      if case .newerVersion = error { throw error }
      fault = error
    }
  }

  package var path: String { folder.path }

  /// What is wrong with the disk or the database, until a write succeeds or it is repaired.
  package internal(set) var fault: StoreError? {
    get { lastFault.withLock { $0 } }
    set { lastFault.withLock { $0 = newValue } }
  }

  /// ``fault`` in words.
  package var warning: String? { fault?.description }

  /// Runs queries on one state of the database. It never waits for a writer.
  package func read<Value: Sendable>(_ body: @escaping @Sendable (Database) throws -> Value)
    async throws -> Value
  {
    try await notingFaults { try await readers.perform { try $0.read(body) } }
  }

  /// Makes all the changes of `body` durably, or none if it throws. Rides wait for the write lock,
  /// so do slow work such as parsing beforehand.
  @discardableResult
  package func write<Value: Sendable>(_ body: @escaping @Sendable (Database) throws -> Value)
    async throws -> Value
  {
    let value = try await notingFaults { try await writer.perform { try self.writer.write(body) } }
    noteSuccessfulWrite()
    return value
  }

  /// The id of each ride that this process finishes from now on. For those of other processes, see
  /// the `finished_at` column.
  package func finishedRides() -> AsyncStream<String> {
    AsyncStream(bufferingPolicy: .bufferingNewest(64)) { listener in
      listeners.withLock { $0.append(listener) }
    }
  }

  func announceFinished(_ id: String) {
    listeners.withLock { listeners in
      listeners.removeAll { if case .terminated = $0.yield(id) { true } else { false } }
    }
  }

  func noteSuccessfulWrite() {
    lastFault.withLock { if $0 != .damaged(folder: folder.path) { $0 = nil } }
  }

  func notingFaults<Value>(_ work: () async throws -> Value) async throws -> Value {
    do {
      return try await work()
    } catch let error as StoreError {
      switch error {
      case .notFound, .invalid, .conflict, .busy: break
      default: fault = error
      }
      throw error
    }
  }
}
