import Testing
import Training
import WatthouseBasics
import WatthouseSQLite
import WatthouseSystemCalls

@testable import WatthouseStore

/// What becomes of the activities of version 1.
@Suite struct UpgradeTests {
  let home: Home

  init() throws {
    home = try Home()
    let fixture = #filePath.dropLast("UpgradeTests.swift".count) + "Fixtures/version-1.sqlite"
    try Files.createFolder(home.path)
    try Files.write(try Files.read(String(fixture)), to: home.databasePath)
  }

  @Test func readsAnImportAgainOnceAndKeepsTheEdits() async throws {
    var store = try home.open()
    let id = try #require(try await store.history().last).id
    try await store.write { database in
      var record = try database.record(id: id)
      (record.summary.name, record.summary.sport, record.notes) = ("Mine", .rowing, "Knee")
      (record.perceivedEffort, record.ownFTP) = (7, Power(watts: 222))
      try database.update(record)
    }
    let before = try await store.read { try $0.record(id: id) }
    var fresh = steadyRide(start: noon + 30, seconds: 120, watts: 111)
    (fresh.statedFTP, fresh.warnings) = (Power(watts: 240), ["its clock jumped"])

    var steps = 0
    while let next = try await store.read({ try $0.nextToReread() }) {
      try await store.reread(next) { [fresh] _ in [fresh] }
      // Each step stands alone, as after a kill.
      store = try home.open()
      steps += 1
    }
    try await store.reread(id) { _ in [steadyRide(watts: 999)] }
    let after = try await store.read { try $0.record(id: id) }
    #expect(steps == 3 && after.entries == before.entries)
    #expect(after.summary.name == "Mine" && after.summary.sport == .rowing)
    #expect(after.summary.averageWatts == 111 && after.summary.start == noon + 30)
    #expect(try await store.read { try $0.activity(id: id).warnings } == fresh.warnings)
    #expect(try await store.history().allSatisfy { $0.profile != nil })
  }

  @Test func keepsTheSamplesOfAFileThatNoLongerReads() async throws {
    let store = try home.open()
    let record = try #require(try await store.history().last)
    try await store.reread(record.id) { _ in [] }
    let after = try await store.read { try $0.record(id: record.id) }
    #expect(after.summary == record.summary && after.profile?.power.seconds == 60)
  }

  @Test func readsEachActivityOfAMultisportFileAgain() async throws {
    let store = try home.open()
    let first = try #require(try await store.history().last)
    let second = try await store.add(steadyRide(start: noon + 600), athleteId: first.athleteId).id
    try await store.reread(first.id) { _ in
      [steadyRide(watts: 111), steadyRide(start: noon + 601, watts: 222)]
    }
    let watts = try await store.read { database in
      try [first.id, second].map { try database.record(id: $0).summary.averageWatts }
    }
    #expect(watts == [111, 222])
  }

  @Test func repairsADatabaseThatWasTooDamagedToMigrate() async throws {
    let page: Int? = try Database(path: home.databasePath, access: .immutable).value(
      "SELECT rootpage FROM sqlite_schema WHERE name = 'activity_by_time'")
    var bytes = try Files.read(home.databasePath)
    let end = try #require(page) * 4096
    for index in end - 4096..<end { bytes[index] = 0xAB }
    try Files.write(bytes, to: home.databasePath)
    let store = try home.open()
    #expect(store.fault == .damaged(folder: home.path))
    _ = try await store.repair()
    #expect(try await store.history().map(\.state) == [.interrupted, .finished, .finished])
    #expect(try await store.read { try $0.countToReread() } == 3)
  }

  @Test func entriesSurviveBeingWrittenAsJSON() throws {
    var entries = ActivityEntries(notes: "Knee", perceivedEffort: 7, ownFTP: Power(watts: 222))
    entries.test = FTPTest(.twentyMinutes, ftp: Power(watts: 250), isAccepted: true)
    entries.plan = PlannedWorkout(name: "Test")
    entries.plan?.workKilojoules = 700
    #expect(try JSON.decode(ActivityEntries.self, from: JSON.encode(entries).utf8) == entries)
  }
}
