import FitnessUnits
import Testing
import Training
import WatthouseSystemCalls

@testable import WatthouseStore

/// Each released version has a fixture that it wrote, which is never rewritten.
@Suite struct FixtureTests {
  private func schema(of store: Store) async throws -> [String?] {
    try await store.read { database in
      try database.rows("SELECT sql FROM sqlite_schema ORDER BY name") { try $0[0] as String? }
    }
  }

  @Test(arguments: [1, 2])
  func opensTheDatabaseOfVersion(_ version: Int) async throws {
    let folder = #filePath.dropLast("FixtureTests.swift".count) + "Fixtures"
    let home = try Home()
    try Files.createFolder(home.path)
    try Files.write(try Files.read("\(folder)/version-\(version).sqlite"), to: home.databasePath)
    let store = try home.open()
    let (migrated, new) = (try await schema(of: store), try await schema(of: Home().open()))
    #expect(migrated == new, "The tables changed with no migration")

    let ada = try await store.read { try $0.athlete(named: "Ada") }
    #expect(ada.ftp() == Power(watts: 250) && ada.mass() == Mass(kilograms: 61.5))
    // Each fixture holds all that the one before it does.
    let history = try await store.history().suffix(3)
    #expect(history.map(\.state) == [.interrupted, .finished, .finished])
    let imported = try #require(history.last)
    #expect(imported.summary.start == noon && imported.summary.workKilojoules == 15)
    let watts = try await store.samples(of: imported.id).map(\.watts)
    #expect(watts == (0..<60).map { $0 % 2 == 0 ? 200 : 300 })
    #expect(try await store.read { try $0.originalFile(of: imported.id)?.name } == "noon.tcx")
    guard version >= 2 else { return }

    let rower = try await store.read { try $0.athlete(named: "Rower") }
    #expect(rower.chosenAreas == [.ergs])
    let pieces = try await store.read { try $0.ergResults(of: rower.id, on: .rower, isDemo: true) }
    #expect(pieces.map(\.metres) == [500] && pieces.map(\.seconds) == [132.9])
    let plan = try await store.read { try $0.plan(athleteId: rower.id) }
    #expect(plan?.eventName == "Regatta" && plan?.minutes == [0, 60, 0, 45, 0, 90, 0])
  }
}
