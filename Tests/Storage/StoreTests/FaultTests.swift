import Testing
import WatthouseSQLite
import WatthouseSystemCalls

@testable import WatthouseStore

@Suite struct FaultTests {
  let home: Home
  var backupPath: String { home.root.path + "/back up?.sqlite" }
  init() throws { home = try Home() }

  /// Leaves the database closed, with no log beside it.
  private func fill(rides: Int) async throws {
    let store = try home.open()
    for ride in 0..<rides {
      try await store.add(steadyRide(start: noon + ride * 999, seconds: 200))
    }
    try await store.backUp(to: backupPath)
    store.readers.whileDisconnected {}
    try await store.writer.perform { store.writer.disconnect() }
  }

  private func overwrite(_ range: Range<Int>) throws {
    var bytes = try Files.read(home.databasePath)
    for index in range { bytes[index] = 0xAB }
    try Files.write(bytes, to: home.databasePath)
  }

  @Test func refusesANewerDatabaseUntouched() async throws {
    try await fill(rides: 1)
    try Database(path: home.databasePath).execute("PRAGMA user_version = 99")
    let before = try Files.read(home.databasePath)
    #expect(throws: StoreError.newerVersion(99)) { try home.open() }
    #expect(try Files.read(home.databasePath) == before)
  }

  @Test func restoresABackupAndKeepsWhatItReplaces() async throws {
    try await fill(rides: 2)
    let (store, other) = (try home.open(), try home.open())
    let journal = store.beginRide(rideHeader())
    journal.append(seconds: 0..<5)
    await journal.flush()
    await #expect(throws: StoreError.self) { try await other.restore(from: backupPath) }
    await journal.finish()
    let kept = try await other.restore(from: backupPath)
    #expect(try await store.history().count == 2)
    try await store.restore(from: kept)
    #expect(try await other.history().count == 3)
  }

  @Test func backsUpARideInProgressAsOneThatCanResume() async throws {
    let store = try home.open()
    let journal = store.beginRide(rideHeader())
    journal.append(seconds: 0..<5)
    await journal.flush()
    try await store.backUp(to: backupPath)
    let elsewhere = try Home().open()
    try await elsewhere.restore(from: backupPath)
    #expect(try await elsewhere.resumeRide(journal.id).samples.count == 5)
  }

  @Test func refusesWhatIsNoBackup() async throws {
    try await fill(rides: 1)
    let store = try home.open()
    for bytes in [[], Array("hello".utf8), Array(try Files.read(backupPath).dropLast(5000))] {
      let path = try home.root.write(bytes, to: "bad")
      await #expect(throws: StoreError.self) { try await store.restore(from: path) }
    }
    #expect(try await store.history().count == 1)
  }

  @Test func ridesOnADamagedDatabaseAndKeepsTheRideThroughARestore() async throws {
    try await fill(rides: 2)
    try overwrite(0..<200)
    let store = try home.open()
    #expect(store.fault == .damaged(folder: home.path))
    await #expect(throws: StoreError.damaged(folder: home.path)) {
      try await store.backUp(to: backupPath)
    }
    let journal = store.beginRide(rideHeader())
    journal.append(seconds: 0..<5)
    #expect(await journal.finish() != .saved)
    try await store.restore(from: backupPath)
    #expect(await journal.finish() == .saved)
    #expect(try await store.history().count == 3 && store.warning == nil)
  }

  @Test func repairsAroundAnyOneBadPage() async throws {
    let rides = 12
    try await fill(rides: rides)
    let sound = try Files.read(home.databasePath)
    for page in 1..<sound.count / 4096 {
      Files.remove(home.path)
      try Files.createFolder(home.path)
      try Files.write(sound, to: home.databasePath)
      try overwrite(page * 4096..<(page + 1) * 4096)
      let store = try home.open()
      _ = try await store.repair()
      try await store.checkIntegrity()
      // A page of the schema takes all with it. Any other leaves each ride's row or its samples.
      let history = try await store.history()
      #expect(history.count == rides || isSchema(page, in: sound), "page \(page)")
    }
  }

  private func isSchema(_ page: Int, in file: [UInt8]) -> Bool {
    String(decoding: file[page * 4096..<(page + 1) * 4096], as: UTF8.self).contains("CREATE ")
  }
}
