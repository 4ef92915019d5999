import Testing
import WatthouseBasics
import WatthouseSQLite
import WatthouseSystemCalls

@testable import WatthouseStore

@Suite struct JournalTests {
  let home: Home
  init() throws { home = try Home() }

  @Test func isInTheHistoryFromItsFirstSample() async throws {
    let (store, other) = (try home.open(), try home.open())
    let journal = store.beginRide(rideHeader())
    #expect(await journal.flush() == .empty)
    journal.append(seconds: 0..<3)
    await journal.flush()
    let record = try await other.history().first
    #expect(record?.state == .riding && record?.summary.durationSeconds == 2)
    #expect(try await other.interruptedRides().isEmpty)
    await #expect(throws: StoreError.self) { try await other.resumeRide(journal.id) }
    #expect(await journal.finish() == .saved)
  }

  @Test func resumesWhereItStopped() async throws {
    let first = try home.open().beginRide(rideHeader())
    first.append(seconds: 0..<40)
    await first.suspend()

    let store = try home.open()
    let interrupted = try await store.interruptedRides()
    #expect(
      interrupted.map(\.state) == [.interrupted] && interrupted[0].summary.workKilojoules == 8)
    let ride = try await store.resumeRide(first.id)
    #expect(
      ride.header == rideHeader() && ride.checkpoint == "after 39" && ride.samples.count == 40)
    #expect(try await store.interruptedRides().isEmpty)

    var finished = store.finishedRides().makeAsyncIterator()
    ride.journal.append(seconds: 100..<110)
    await ride.journal.finish()
    #expect(await finished.next() == first.id)
    let history = try await store.history()
    #expect(history.map(\.state) == [.finished] && history[0].summary.movingSeconds == 50)
    #expect(try await store.count("sample_run") == 1)
  }

  @Test func closesAnInterruptedRideForGood() async throws {
    let store = try home.open()
    let journal = store.beginRide(rideHeader(origin: .demo))
    journal.append(seconds: 0..<5)
    await journal.suspend()
    try await store.closeRide(journal.id)
    #expect(try await store.history().map(\.state) == [.finished])
    #expect(try await store.count("best_effort") == 0)
    await #expect(throws: StoreError.self) { try await store.resumeRide(journal.id) }
  }

  @Test func putsSecondsOnDiskWhileAnotherProgramHoldsTheDatabase() async throws {
    let store = try home.open()
    let journal = store.beginRide(rideHeader())
    journal.append(seconds: 0..<5)
    await journal.flush()
    let other = try Database(path: home.databasePath, busyTimeout: .seconds(5))
    try other.execute("BEGIN IMMEDIATE")
    journal.append(seconds: 5..<10)
    let outcome = await journal.flush()
    let rescuePath = home.path + "/rescue/" + (try Files.list(home.path + "/rescue")).joined()
    #expect(outcome == .rescued(path: rescuePath))
    try other.execute("ROLLBACK")
    #expect(await journal.finish() == .saved)
    #expect(try await store.samples(of: journal.id) == (0..<10).map { sample($0) })
    #expect(Files.status(rescuePath) == nil)
  }

  @Test func ridesWithoutADataFolderAndSavesOnceThereIsOne() async throws {
    try Files.write([], to: home.path)
    let store = try home.open()
    #expect(store.fault == .readOnly(folder: home.path))
    #expect(try await store.read { try $0.athlete(named: nil).name } == "Rider")
    let journal = store.beginRide(rideHeader())
    journal.append(seconds: 0..<10)
    #expect(await journal.finish() != .saved)
    #expect(journal.warning?.contains("watthouse-rescue") == true)

    Files.remove(home.path)
    #expect(await journal.finish() == .saved)
    #expect(journal.warning == nil && store.warning == nil)
    #expect(try await store.history().map(\.state) == [.finished])
  }

  @Test func keepsARideInMemoryWhenNothingCanBeWritten() async throws {
    try Files.write([], to: home.path)
    let store = try Store(folder: home.path, spareFolders: [])
    let journal = store.beginRide(rideHeader())
    journal.append(seconds: 0..<10)
    #expect(await journal.flush() == .inMemory)
    Files.remove(home.path)
    journal.append(seconds: 10..<11)
    #expect(await journal.finish() == .saved)
    #expect(try await store.samples(of: journal.id).count == 11)
  }

  @Test func outlivesARestoreThatIsUnderWayWhenItBegins() async throws {
    let store = try home.open()
    var restoring = FolderLock(.noRides, in: store.folder)
    let journal = store.beginRide(rideHeader())
    journal.append(seconds: 0..<5)
    #expect(await journal.flush() != .saved)
    #expect(restoring != nil)
    #expect(try await store.history().isEmpty)
    restoring = nil
    #expect(await journal.finish() == .saved)
    #expect(try await store.samples(of: journal.id).count == 5)
  }

  @Test func takesInARescueFileWhoseLastLineIsCut() async throws {
    _ = try home.open()
    func entry(_ second: Int) throws -> String {
      let run = JournalEntry.Run(
        firstSecond: second, lastSecond: second, samples: SampleCoding.encode([sample(second)]),
        checkpoint: "after \(second)")
      return "\n" + (try JSON.encode(JournalEntry(header: rideHeader(), runs: [run])))
    }
    try Files.createFolder(home.path + "/rescue")
    let text = try entry(0) + entry(1) + entry(1) + entry(2).dropLast(9)
    try Files.write(Array(text.utf8), to: home.path + "/rescue/abc.jsonl")
    let ride = try await home.open().resumeRide("abc")
    #expect(ride.samples == [sample(0), sample(1)] && ride.checkpoint == "after 1")
    #expect(Files.status(home.path + "/rescue") == nil)
  }
}
