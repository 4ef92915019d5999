import Dispatch

/// The half of a ``RideJournal`` that touches the disk.
///
/// Its state is touched only on `queue`, which is why it can be `Sendable`.
final class JournalWriter: @unchecked Sendable {
  let rideId: String
  private let store: Store
  private let connection: Connection
  private var lock: FolderLock?
  private var header: RideHeader
  private var hasSamples = false
  /// What the database does not have yet.
  private var pending: JournalEntry
  /// The last of these has all of `pending`, unless `isRescued` is false.
  private var rescueFiles: [RescueFile] = []
  private var isRescued = false
  private var isRetryDue = false

  var queue: DispatchQueue { connection.queue }

  init(rideId: String, header: RideHeader, store: Store) {
    (self.rideId, self.header, self.store) = (rideId, header, store)
    // Short enough that a second which meets a long write is in a rescue file before the next.
    connection = Connection(to: store.folder, patience: .milliseconds(400))
    pending = JournalEntry(header: header)
  }

  /// Takes over an interrupted ride, with what it left in rescue files. Call it before any commit.
  func resume(lock: FolderLock?, rescued: JournalEntry, from files: [RescueFile]) {
    (self.lock, rescueFiles, hasSamples) = (lock, files, true)
    pending.runs = rescued.runs
  }

  func commit(_ entry: JournalEntry) -> (RideJournal.Outcome, warning: String?) {
    header = entry.header ?? header
    hasSamples = hasSamples || !entry.runs.isEmpty
    pending.append(entry)
    guard hasSamples else { return (.empty, store.warning) }
    guard !pending.isEmpty else { return (.saved, nil) }
    // With a rescue file under way, the new second must not wait behind a failing database.
    if isRescued, !entry.isEmpty { isRescued = rescueFiles.last?.append(entry) == true }
    do {
      try save()
      return (.saved, nil)
    } catch {
      if !isRescued { rescue() }
      let fault = error as? StoreError
      let isBusy = fault == .busy(folder: store.path)
      if let fault, !isBusy { store.fault = fault }
      guard isRescued, let path = rescueFiles.last?.path else {
        return (.inMemory, "\(error). The ride is only in memory, so keep Watthouse running.")
      }
      let warning = "\(error). The ride is kept in \(path), and will join the history."
      return (.rescued(path: path), isBusy ? nil : warning)
    }
  }

  /// A paused or finished ride appends nothing, so something else has to try again.
  func retryLater(_ attempt: @escaping @Sendable () -> Void) {
    guard !isRetryDue else { return }
    isRetryDue = true
    queue.asyncAfter(deadline: .now() + 5) {
      self.isRetryDue = false
      attempt()
    }
  }

  func close() {
    connection.disconnect()
    lock = nil
  }

  private func save() throws {
    try connection.write { database in
      // The lock comes before the row, or another process would take the ride for a dead one.
      if lock == nil { lock = FolderLock(.ride(id: rideId), in: store.folder) }
      guard lock != nil else { throw store.folder.obstacle ?? StoreError.busy(folder: store.path) }
      try database.apply(pending, toRide: rideId)
    }
    store.noteSuccessfulWrite()
    if pending.isFinal { store.announceFinished(rideId) }
    pending = JournalEntry()
    for file in rescueFiles { file.remove() }
    (rescueFiles, isRescued) = ([], false)
  }

  /// Writes all that is pending to the first place that takes it.
  private func rescue() {
    // The database may be replaced before it is written again, so the ride must stand alone.
    pending.header = header
    for folder in store.rescue.paths {
      let earlier = rescueFiles.first { $0.folder == folder }
      guard let file = earlier ?? RescueFile(rideId: rideId, in: folder) else {
        continue
      }
      if file.append(pending) {
        rescueFiles = rescueFiles.filter { $0 !== file } + [file]
        isRescued = true
        return
      }
      if earlier == nil { file.removeIfEmpty() }
    }
  }
}
