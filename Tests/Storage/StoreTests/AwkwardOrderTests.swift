import Testing
import WatthouseBasics
import WatthouseSystemCalls

@testable import WatthouseStore

@Suite struct AwkwardOrderTests {
  let home: Home
  var backupPath: String { home.root.path + "/backup.sqlite" }
  init() throws { home = try Home() }

  @Test(arguments: [false, true], [0, 3])
  func aRideOutlivesItsDataFolder(isResumed: Bool, secondsAfter: Int) async throws {
    let store = try home.open()
    var header = rideHeader()
    header.athleteId = try await store.write { try $0.save(Athlete(name: "Guest")).id }
    header.athleteName = "Guest"
    var journal = store.beginRide(header)
    journal.append(seconds: 0..<5)
    await journal.flush()
    if isResumed {
      await journal.suspend()
      journal = try await store.resumeRide(journal.id).journal
    }
    Files.remove(home.path)
    journal.append(seconds: 5..<5 + secondsAfter)
    #expect(await journal.flush() == .saved)
    #expect(journal.warning?.contains("was removed") == true)
    #expect(try await home.open().interruptedRides().isEmpty)
    await journal.suspend()

    let ride = try await home.open().resumeRide(journal.id)
    #expect(ride.samples == (0..<5 + secondsAfter).map { sample($0) })
    #expect(ride.checkpoint == "after \(4 + secondsAfter)")
    let athleteId = ride.header.athleteId
    #expect(try await store.read { try $0.athlete(id: athleteId).name } == "Guest")
  }

  @Test func aRideIsRescuedWholeWhenItsFolderCannotBeMadeAgain() async throws {
    let journal = try home.open().beginRide(rideHeader())
    journal.append(seconds: 0..<5)
    await journal.flush()
    Files.remove(home.path)
    try Files.write([], to: home.path)
    journal.append(seconds: 5..<8)
    guard case .rescued(let path) = await journal.flush() else {
      Issue.record("the ride was not rescued")
      return
    }
    var entry = JournalEntry()
    for line in try Files.read(path).split(separator: UInt8(ascii: "\n")) {
      entry.append(try JSON.decode(JournalEntry.self, from: line))
    }
    #expect(entry.header != nil && entry.runs.first?.firstSecond == 0)
    #expect(entry.runs.last?.lastSecond == 7)
  }

  @Test func whatIsAddedAfterTheFolderHasGoneIsKept() async throws {
    let store = try home.open()
    try await store.add(steadyRide())
    Files.remove(home.path)
    let id = try await store.add(steadyRide(start: noon + 9999)).id
    #expect(try await home.open().history().map(\.id) == [id])
  }

  @Test(arguments: [
    "watthouse.sqlite", "watthouse.sqlite-wal", "watthouse.sqlite-shm", "watthouse.sqlite-journal",
    "watthouse.lock", "token", "intervals-1.key", "captures/a.jsonl", "captures/../watthouse.lock",
  ])
  func noBackupReplacesAFileOfADataFolder(name: String) async throws {
    let elsewhere = try Home()
    let stores = [try home.open(), try elsewhere.open()]
    try Files.createFolder(home.path + "/captures")
    try await stores[0].add(steadyRide())
    for store in stores {
      await #expect(throws: StoreError.self) { try await store.backUp(to: home.path + "/" + name) }
    }
    try await stores[0].backUp(to: home.path + "/backup.sqlite")
    try await stores[0].backUp(to: home.root.path + "/watthouse.sqlite")
    #expect(try await home.open().history().count == 1)
  }

  @Test func aRestoreAndAnImportNeverOverlap() async throws {
    let (store, other) = (try home.open(), try home.open())
    try await store.backUp(to: backupPath)
    let importing = try other.holdForImport()
    let refusal = "an import is going on: let it finish before you restore a backup"
    await #expect(throws: StoreError.conflict(refusal)) {
      try await store.restore(from: backupPath)
    }
    importing.release()
    try await store.restore(from: backupPath)

    let restoring = FolderLock(.noRides, in: store.folder)
    #expect(throws: StoreError.self) { try other.holdForImport() }
    #expect(restoring != nil)
  }

  @Test func whatIsHeldIsRefusedUntilEveryHoldEnds() async throws {
    let (store, other) = (try home.open(), try home.open())
    let holds = [store.hold([.route(1)]), other.hold([.route(1), .athlete(2)])]
    #expect(holds[1].shares(.route(1)) && !holds[1].shares(.athlete(2)))
    #expect(try await store.unlessHeld(.city(1), refusal: "no") { 7 } == 7)
    for hold in holds {
      await #expect(throws: StoreError.conflict("no")) {
        try await store.unlessHeld(.route(1), refusal: "no") {}
      }
      hold.release()
    }
    #expect(try await store.unlessHeld(.route(1), refusal: "no") { 7 } == 7)
  }
}
