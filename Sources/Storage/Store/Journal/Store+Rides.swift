import Training
import WatthouseBasics
import WatthouseSQLite

/// An interrupted ride, taken up again.
package struct ResumedRide: Sendable {
  package let journal: RideJournal
  package let header: RideHeader
  /// The one that came with the last sample.
  package let checkpoint: String
  package let samples: [Sample]
}

extension Store {
  /// Starts a ride's journal. The ride is in the history from its first sample.
  package func beginRide(_ header: RideHeader, id: String = ActivityRecord.makeID()) -> RideJournal
  {
    RideJournal(
      writer: JournalWriter(
        rideId: id, header: header, store: self))
  }

  /// The rides that can be resumed, newest first, of one athlete or of all.
  package func interruptedRides(athleteId: Int? = nil) async throws -> [ActivityRecord] {
    await recoverRides()
    let unfinished = try await read {
      try $0.records(
        where: """
          id IN (SELECT activity_id FROM ride_checkpoint) AND +deleted_at IS NULL
          ORDER BY +listed_at DESC, rowid DESC
          """)
    }
    return unfinished.filter { $0.athleteId == athleteId ?? $0.athleteId && !isLive($0.id) }
  }

  /// The rides that a process is running now, from their first sample.
  package func liveRides() async throws -> [ActivityRecord] {
    try await read { try $0.records(where: "state = 'riding'") }.filter { isLive($0.id) }
  }

  /// Takes up an interrupted ride. Only one process can.
  package func resumeRide(_ id: String) async throws -> ResumedRide {
    await recoverRides()
    let lock = try claim(id)
    // While the disk is still failing, the ride's last seconds may be only in rescue files.
    let files = rescue.abandonedFiles().filter { $0.rideId == id }
    var rescued = JournalEntry()
    let entries = files.compactMap { $0.read() }
    for entry in entries.sorted(by: {
      $0.runs.last?.lastSecond ?? 0 < $1.runs.last?.lastSecond ?? 0
    }) {
      rescued.append(entry)
    }
    let stored = try await read { [hasEnded = rescued.isFinal] database in
      let record = try database.record(id: id)
      let saved = try database.row(
        """
        SELECT json, checkpoint FROM ride_header JOIN ride_checkpoint USING (activity_id)
        WHERE activity_id = \(id)
        """
      ) { (header: try $0[0] as String, checkpoint: try $0[1] as String) }
      guard let saved, !hasEnded else {
        throw StoreError.conflict("ride \(id) has ended: start a new one")
      }
      var header = try JSON.decode(RideHeader.self, from: saved.header.utf8)
      // These may have been edited since the ride stopped.
      (header.name, header.athleteId) = (record.summary.name, record.athleteId)
      var samples: [Sample] = []
      var runs = try database.rows(
        "SELECT first_second, samples FROM sample_run WHERE activity_id = \(id) ORDER BY 1"
      ) { row in
        let (first, bytes) = (try row[0] as Int, try row[1] as [UInt8])
        try SampleCoding.decode(bytes, onto: &samples)
        return JournalEntry.Run(
          firstSecond: first, lastSecond: samples.last?.second ?? first, samples: bytes)
      }
      if !runs.isEmpty { runs[runs.count - 1].checkpoint = saved.checkpoint }
      return (header: header, checkpoint: saved.checkpoint, samples: samples, runs: runs)
    }
    var (header, checkpoint, samples) = (stored.header, stored.checkpoint, stored.samples)
    for run in rescued.runs where run.lastSecond > samples.last?.second ?? .min {
      try? SampleCoding.decode(run.samples, onto: &samples)
      checkpoint = run.checkpoint ?? checkpoint
    }
    if let newer = rescued.header { (header.devices, header.pause) = (newer.devices, newer.pause) }
    let writer = JournalWriter(rideId: id, header: header, store: self)
    writer.resume(lock: lock, stored: stored.runs, rescued: rescued, from: files)
    let journal = RideJournal(writer: writer)
    await journal.flush()
    return ResumedRide(journal: journal, header: header, checkpoint: checkpoint, samples: samples)
  }

  /// Finishes an interrupted ride as it stands.
  package func closeRide(_ id: String) async throws {
    await recoverRides()
    let lock = try claim(id)
    defer { withExtendedLifetime(lock) {} }
    let wasOpen = try await write { database in
      guard try database.record(id: id).state != .finished else { return false }
      try database.finishRide(id)
      return true
    }
    if wasOpen { announceFinished(id) }
  }

  /// Marks rides whose process has died as interrupted, and takes in rescue files. It is cheap
  /// when there are none. What a failing disk prevents is left for the next call.
  package func recoverRides() async {
    if fault != nil, fault != .damaged(folder: path) {
      // This changes nothing, but shows whether the disk has been mended.
      _ = try? await write { try $0.execute("PRAGMA application_id = \(Schema.applicationID)") }
    }
    let isDue = try? await read { database in
      try !self.deadRides(in: database).isEmpty || !self.rescue.abandonedFiles().isEmpty
    }
    guard isDue == true else { return }
    try? await notingFaults { try await writer.perform(recover) }
  }

  /// Must be called on the writer's queue.
  @Sendable func recover() throws {
    let files = rescue.abandonedFiles().filter { !isLive($0.rideId) }
    let entries = files.compactMap { file in file.read().map { (file: file, entry: $0) } }
    guard try !writer.withDatabase(deadRides).isEmpty || !entries.isEmpty else { return }
    try writer.write { database in
      // A ride can have a file in each place, and takes nothing more once it is finished.
      for (file, entry) in entries.sorted(by: { !$0.entry.isFinal && $1.entry.isFinal }) {
        try database.apply(entry, toRide: file.rideId)
      }
      for id in try deadRides(in: database) {
        try database.run("UPDATE activity SET state = 'interrupted' WHERE id = \(id)")
        try database.save(DerivedFigures(try database.activity(id: id)), of: id)
      }
    }
    for (file, entry) in entries {
      file.remove()
      if entry.isFinal { announceFinished(file.rideId) }
    }
  }

  private func isLive(_ id: String) -> Bool { FolderLock.isTaken(.ride(id: id), in: folder) }

  private func deadRides(in database: Database) throws -> [String] {
    try database.rows("SELECT id FROM activity WHERE state = 'riding'") { try $0[0] as String }
      .filter { !isLive($0) }
  }

  /// `nil` where the lock file cannot be written. The journal then takes the lock when it can.
  private func claim(_ id: String) throws -> FolderLock? {
    if let lock = FolderLock(.ride(id: id), in: folder) { return lock }
    guard !isLive(id) else { throw StoreError.conflict("ride \(id) is going on: end it first") }
    return nil
  }
}
