import Testing
import Training
import WatthouseArchives
import WatthouseBasics
import WatthouseEndpoints
import WatthouseFileDecoding
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTestSupport
import WatthouseTrainingFiles

@testable import WatthouseTransferService

/// The service on an empty data folder, talking to a stand-in.
final class TestService {
  let folder: TemporaryFolder
  let store: Store
  let standIn = StandIn()
  let server: Server
  private(set) var service: TransferService!

  init() throws {
    folder = try TemporaryFolder()
    store = try Store(folder: folder.path + "/data", spareFolders: [])
    let loopback = SocketAddress(host: "127.0.0.1", port: 0)
    server = try Server(listeningOn: loopback, spoolFolder: folder.path) { [standIn] _ in standIn }
    restart()
  }

  deinit { server.stop() }

  func restart() {
    let client = IntervalsClient(
      base: "http://\(server.address)/api/v1", version: "1", spacing: .zero)
    service = TransferService(store: store, events: RecordedEvents(), intervals: client)
  }

  @discardableResult
  func send(_ method: Route.Method, _ target: String, _ body: some Sequence<UInt8> = [UInt8]())
    async throws -> Response
  {
    try await Router(TransferEndpoints(service, store: store).routes).send(
      method, target, body: Array(body))
  }

  func connect() async throws {
    await waitForBusyTests()
    let answer = try await send(.put, "/api/intervals", #"{"key":" example "}"#.utf8)
    try #require(answer.status == 200, "\(answer.json)")
  }

  @discardableResult
  func finishRide(_ origin: ActivityRecord.Origin = .real, name: String = "Ride") async -> String {
    let header = RideHeader(
      athleteId: 1, name: name, start: noon, origin: origin, ftp: nil, setup: "")
    let journal = store.beginRide(header)
    for sample in ride().samples { journal.append(sample, checkpoint: "") }
    _ = await journal.finish()
    return journal.id
  }

  func importing(_ paths: String...) async throws -> ImportReport {
    var importer = Importer(store: store, athleteId: 1)
    try await importer.add(paths.map { ($0, Files.name(of: $0)) })
    return importer.report
  }

  /// Does all of a job's work that is due at this second, and returns how long it then waits.
  @discardableResult
  func work(_ job: IntervalsJob, at seconds: Int) async -> Duration? {
    while true {
      let wait = await job.work(at: .seconds(seconds))
      if wait != .zero { return wait }
    }
  }

  var status: JSON { get async throws { try await send(.get, "/api/intervals").json } }

  var history: [ActivityRecord] { get async throws { try await store.read { try $0.records() } } }
}

let noon = 1_704_110_400

/// A minute at 200 W and 10 m/s.
func ride(day: Int = 0) -> Activity {
  let samples = (0..<60).map { second in
    var sample = Sample(second: second)
    (sample.watts, sample.distanceMetres) = (200, Double(second + 1) * 10)
    return sample
  }
  return Activity(start: noon + day * 86_400, samples: samples)
}

func fit(day: Int = 0) throws -> [UInt8] { try RideFormat.fit.write(ride(day: day)) }

func zipped(_ files: KeyValuePairs<String, [UInt8]>) throws -> [UInt8] {
  let path = try TemporaryFolder().path + "/made.zip"
  let writer = try ZipWriter(path: path)
  for (name, bytes) in files { try writer.add(bytes, name: name) }
  try writer.finish()
  return try Files.read(path)
}
