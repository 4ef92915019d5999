import Training
import WatthouseBasics
import WatthouseEndpoints
import WatthouseHTTPServer
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport

/// The routes over an empty store.
struct HistoryClient {
  let store: Store
  private let router: Router

  init() throws {
    store = try Store(folder: TemporaryFolder().path, spareFolders: [])
    router = Router(HistoryEndpoints(HistoryService(store: store)).routes)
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
    return try await store.add(
      Activity(start: start, sport: sport, samples: lappedSamples(stretches))
    ).id
  }

  /// Adds a steady recording, at this many seconds after noon on 1 March 2024.
  @discardableResult
  func addSteady(
    _ seconds: Int, watts: Double? = nil, bpm: Double? = nil, at offset: Int = 0,
    sport: Sport = .cycling, statedFTP: Double? = nil
  ) async throws -> String {
    let samples = steadySamples(0..<seconds, watts: watts, bpm: bpm)
    var activity = Activity(start: firstOfMarch + offset, sport: sport, samples: samples)
    activity.statedFTP = statedFTP.map(Power.init(watts:))
    return try await store.add(activity).id
  }

  /// Records a ride through the journal, as a session does.
  @discardableResult
  func ride(
    _ samples: [Sample], start: Int = firstOfMarch, origin: ActivityRecord.Origin = .real,
    workout: Workout? = nil, rampTestWatts: Double? = nil
  ) async throws -> String {
    let ftp = try await store.read { try $0.athlete(id: 1).ftp(on: CalendarDay(local: start)) }
    var header = RideHeader(
      athleteId: 1, name: workout?.name, start: start, origin: origin, ftp: ftp, setup: "")
    header.plan = workout.map { PlannedWorkout($0, ftp: ftp ?? Athlete.assumedFTP) }
    header.rampTestWatts = rampTestWatts
    let journal = store.beginRide(header)
    journal.append(contentsOf: samples, checkpoint: "")
    await journal.finish()
    return journal.id
  }

  func activity(_ id: String) async throws -> JSON { try await get("/api/activities/" + id) }

  /// The ids in the list.
  func listed(_ query: String = "") async throws -> [String] {
    try await get("/api/activities?" + query)["activities"].elements.compactMap { $0["id"].string }
  }
}

/// Local noon.
let firstOfMarch = CalendarDay(number: 19783).localTime(at: 43200)

func steadySamples(_ seconds: Range<Int>, watts: Double?, bpm: Double? = nil, target: Double? = nil)
  -> [Sample]
{
  seconds.map { second in
    var sample = Sample(second: second)
    (sample.watts, sample.heartRateBpm, sample.targetWatts) = (watts, bpm, target)
    return sample
  }
}

func lappedSamples(_ stretches: [(seconds: Int, watts: Double)]) -> [Sample] {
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
