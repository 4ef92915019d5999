import Testing
import Training
import WatthouseHistoryService
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTestSupport

@Suite struct RereaderTests {
  @Test func waitsWhileAnyoneRides() async throws {
    let folder = try TemporaryFolder()
    let tests = #filePath.dropLast("API/EndpointsTests/History/RereaderTests.swift".count)
    let fixture = try Files.read("\(tests)Storage/StoreTests/Fixtures/version-1.sqlite")
    try Files.write(fixture, to: folder.path + "/watthouse.sqlite")
    let store = try Store(folder: folder.path, spareFolders: [])
    let rereader = HistoryService(store: store).rereader
    let journal = store.beginRide(
      RideHeader(athleteId: 1, name: nil, start: firstOfMarch, origin: .real, ftp: nil, setup: ""))
    journal.append(contentsOf: steadySamples(0..<5, watts: 200), checkpoint: "")
    await journal.flush()
    #expect(try await rereader.catchUp() == false)
    #expect(try await store.read { try $0.countToReread() } == 3)
    await journal.finish()
    #expect(try await rereader.catchUp())
    #expect(try await store.read { try $0.countToReread() } == 0)
  }
}
