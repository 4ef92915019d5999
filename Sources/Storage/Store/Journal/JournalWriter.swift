import Dispatch
import WatthouseSystemCalls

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
  /// What the database has, and its file. If that file goes, all of it is pending again.
  private var saved: (runs: [JournalEntry.Run], file: Files.Identity?) = ([], nil)
  private var hasLostDatabase = false
  /// The last of these has all of `pending`, unless `isRescued` is false.
  private var rescueFiles: [RescueFile] = []
  private var isRescued = false
  private var isRetryDue = false

  var queue: DispatchQueue { connection.queue }

  init(rideId: String, header: RideHeader, store: Store) {
    (self.rideId, self.header, self.store) = (rideId, header, store)
    // Short enough that a second which meets a long write is in a rescue file before the next.
    connection = Connection(to: store.folder, busyTimeout: .milliseconds(400))
    pending = JournalEntry(header: header)
  }

  /// Takes over an interrupted ride, with what it left in rescue files. Call it before any commit.
  func resume(
    lock: FolderLock?, stored: [JournalEntry.Run], rescued: JournalEntry, from files: [RescueFile]
  ) {
    saved = (stored, store.folder.databaseFile)
    (self.lock, rescueFiles, hasSamples) = (lock, files, true)
    pending.runs = rescued.runs
  }

  func commit(_ entry: JournalEntry) -> (RideJournal.Outcome, warning: String?) {
    header = entry.header ?? header
    hasSamples = hasSamples || !entry.runs.isEmpty
    pending.append(entry)
    guard hasSamples else { return (.empty, store.warning) }
    startAgain(unlessSavedIn: store.folder.databaseFile)
    guard !pending.isEmpty else { return (.saved, lossWarning) }
    // With a rescue file under way, the new second must not wait behind a failing database.
    if isRescued, !entry.isEmpty { isRescued = rescueFiles.last?.append(entry) == true }
    do {
      try save()
      return (.saved, lossWarning)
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
    saved.runs = []
  }

  private var lossWarning: String? {
    guard hasLostDatabase else { return nil }
    return "the database in \(store.path) was removed or replaced during the ride. The ride is "
      + "saved whole in the new one. For the earlier history, restore a backup after the ride."
  }

  private func startAgain(unlessSavedIn file: Files.Identity?) {
    guard !saved.runs.isEmpty, saved.file != file else { return }
    var whole = JournalEntry(header: header, runs: saved.runs)
    whole.append(pending)
    (pending, saved, isRescued, hasLostDatabase) = (whole, ([], nil), false, true)
  }

  private func save() throws {
    try connection.write { database in
      startAgain(unlessSavedIn: connection.file)
      if lock?.isVisible == false { lock = nil }
      // The lock comes before the row, or another process would take the ride for a dead one.
      if lock == nil { lock = FolderLock(.ride(id: rideId), in: store.folder) }
      guard lock != nil else { throw store.folder.obstacle ?? StoreError.busy(folder: store.path) }
      try database.apply(pending, toRide: rideId)
    }
    store.noteSuccessfulWrite()
    if pending.isFinal { store.announceFinished(rideId) }
    if !saved.runs.isEmpty, !pending.runs.isEmpty {
      saved.runs[saved.runs.count - 1].checkpoint = nil
    }
    // A finished ride is the history's, which may delete or replace it.
    if pending.isFinal { saved.runs = [] } else { saved.runs += pending.runs }
    saved.file = connection.file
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
