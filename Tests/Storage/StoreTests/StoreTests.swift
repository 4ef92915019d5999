import Testing
import Training

@testable import WatthouseStore

@Suite struct StoreTests {
  let store: Store
  init() throws { store = try Home().open() }

  @Test func addsAnActivityOnce() async throws {
    let file = OriginalFile(name: "a.fit", bytes: [1, 2, 3])
    let (id, _) = try await store.add(steadyRide(), original: file)
    let cases: [(Activity, isNew: Bool)] = [
      (steadyRide(), false), (steadyRide(start: noon + 1, seconds: 59), false),
      (steadyRide(watts: 250), true), (steadyRide(seconds: 600), true),
      (steadyRide(start: noon + 60), true), (steadyRide(start: nil), true),
      (steadyRide(start: nil), false), (steadyRide(start: nil, watts: 201), true),
    ]
    var added: [Bool] = []
    for (activity, _) in cases { added.append(try await store.add(activity).isNew) }
    #expect(added == cases.map(\.isNew))
    #expect(try await store.read { try $0.activity(id: id) } == steadyRide())
    #expect(try await store.read { try $0.originalFile(of: id) } == file)
    #expect(try await store.read { try $0.record(id: id).summary } == ActivitySummary(steadyRide()))
  }

  @Test func pagesThroughActivitiesOfTheSameSecond() async throws {
    var ids: [String] = []
    for watts in [100.0, 200, 300] {
      let id = try await store.add(steadyRide(watts: watts)).id
      try await store.write { database in
        var record = try database.record(id: id)
        record.isSeparate = true
        try database.update(record)
      }
      ids.append(id)
    }
    let middle = ids[1]
    #expect(try await store.read { try $0.record(id: "last").id } == ids[2])
    #expect(try await store.read { try $0.records(before: middle).map(\.id) } == [ids[0]])
  }

  @Test func undoesADeletion() async throws {
    let (id, _) = try await store.add(steadyRide())
    let efforts = try await store.count("best_effort")
    try await store.write { try $0.deleteActivity(id: id) }
    #expect(try await store.history().isEmpty)
    #expect(try await store.count("best_effort") == 0)
    try await store.write { try $0.undeleteActivity(id: id) }
    #expect(try await store.history().map(\.id) == [id])
    #expect(try await store.count("best_effort") == efforts)
  }

  @Test func judgesARideByTheFTPOfItsDay() async throws {
    let day = CalendarDay(local: noon)
    let athlete = try await store.write { database in
      for (offset, watts) in [(-100, 200.0), (0, 250), (1, 300)] {
        try database.record(.init(.ftp, watts, day: day.advanced(by: offset)), athleteId: 1)
      }
      try database.record(.init(.ftp, 150, sport: .rowing, day: day), athleteId: 1)
      return try database.athlete(id: nil)
    }
    let ftps = [-200, -1, 0, 5].map { athlete.ftp(on: day.advanced(by: $0))?.watts }
    #expect(ftps == [200, 200, 250, 300] && athlete.ftp(for: .running) == nil)
    try await store.add(steadyRide(seconds: 3600, watts: 250))
    #expect(try await store.history()[0].load(of: athlete)?.load == 100)
  }

  @Test func keepsNamesAsText() async throws {
    let name = "Zoë'); DROP TABLE athlete; --"
    let id = try await store.write { try $0.save(Athlete(name: " \(name) ")).id }
    #expect(try await store.read { try $0.athlete(named: name.uppercased()).id } == id)
    for refused in [name.lowercased(), " ", String(repeating: "x", count: 101)] {
      await #expect(throws: StoreError.self) {
        try await store.write { try $0.save(Athlete(name: refused)) }
      }
    }
  }

  @Test func removesAnAthleteWithAllThatIsTheirs() async throws {
    let id = try await store.write { try $0.save(Athlete(name: "Ada")).id }
    try await store.add(steadyRide(), athleteId: id)
    try await store.write { database in
      try database.setSetting("devices", to: ["a"], athleteId: id)
      try database.setSetting("devices", to: ["b"])
      try database.removeAthlete(id: id)
    }
    #expect(try await store.count("sample_run") == 0)
    let settings: [[String]?] = try await store.read {
      [try $0.setting("devices", athleteId: id), try $0.setting("devices")]
    }
    #expect(settings == [nil, ["b"]])
    await #expect(throws: StoreError.self) { try await store.write { try $0.removeAthlete(id: 1) } }
  }

  @Test func keepsNothingOfAWriteThatThrows() async throws {
    _ = try? await store.write { database in
      try database.save(Athlete(name: "Ada"))
      try database.record(.init(.ftp, -1), athleteId: 1)
    }
    #expect(try await store.count("athlete") == 1)
  }
}
