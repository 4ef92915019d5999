import Training
import WatthouseTestSupport

@testable import WatthouseStore

/// 2024-01-01T12:00:00Z.
let noon = 1_704_110_400

func sample(_ second: Int, watts: Double = 200) -> Sample {
  var sample = Sample(second: second)
  sample.watts = watts
  sample.heartRateBpm = 140
  return sample
}

func steadyRide(start: Int? = noon, seconds: Int = 60, watts: Double = 200) -> Activity {
  Activity(name: "Steady", start: start, samples: (0..<seconds).map { sample($0, watts: watts) })
}

func rideHeader(origin: ActivityRecord.Origin = .real) -> RideHeader {
  RideHeader(
    athleteId: 1, name: "Test", start: noon, origin: origin, ftp: Power(watts: 250), setup: "setup")
}

/// A data folder, with a spare folder of its own.
struct Home {
  let root: TemporaryFolder
  var path: String { root.path + "/data" }
  var databasePath: String { path + "/watthouse.sqlite" }

  init() throws { root = try TemporaryFolder() }

  func open() throws -> Store { try Store(folder: path, spareFolders: [root.path]) }
}

extension Store {
  func history() async throws -> [ActivityRecord] { try await read { try $0.records() } }

  func samples(of id: String) async throws -> [Sample] {
    try await read { try $0.activity(id: id).samples }
  }

  func count(_ table: String) async throws -> Int? {
    try await read { try $0.value("SELECT count(*) FROM \(identifier: table)") }
  }
}

extension RideJournal {
  func append(seconds: Range<Int>) {
    for second in seconds { append(sample(second), checkpoint: "after \(second)") }
  }
}
