import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport

/// The routes over an empty store.
struct Service {
  let store: Store
  private let router: Router

  init() throws {
    store = try Store(folder: TemporaryFolder().path, spareFolders: [])
    router = Router(HistoryService(store: store).routes)
  }

  func get(_ target: String) async throws -> JSON { try await send(.get, target).json }

  @discardableResult
  func send(_ method: Route.Method, _ target: String, _ body: String = "") async throws -> Response
  {
    try await router.send(method, target, body: Array(body.utf8))
  }

  /// Adds a ride with a lap for each stretch, at this many seconds into a local day.
  @discardableResult
  func add(
    _ stretches: [(seconds: Int, watts: Double)], on day: String, at time: Int = 43200,
    sport: Sport = .cycling
  ) async throws -> String {
    let start = CalendarDay(day).map { $0.localStart + time }
    return try await store.add(Activity(start: start, sport: sport, samples: samples(stretches))).id
  }
}

func samples(_ stretches: [(seconds: Int, watts: Double)]) -> [Sample] {
  var samples: [Sample] = []
  for (lap, stretch) in stretches.enumerated() {
    for _ in 0..<stretch.seconds {
      var sample = Sample(second: samples.count)
      (sample.lap, sample.watts, sample.targetWatts, sample.heartRateBpm) = (
        lap, stretch.watts, 200, 150
      )
      samples.append(sample)
    }
  }
  return samples
}

extension JSON {
  /// One number from each element of a list.
  func numbers(_ key: String) -> [Double?] { elements.map { $0[key].double } }
}
