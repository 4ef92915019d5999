import Glibc
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseRouting
import WatthouseSQLite
import WatthouseStore
import WatthouseSystemCalls

/// Sends finished rides to intervals.icu, each once.
///
/// The queue is a query: the rides on real devices that finished since the athlete connected, and that
/// the `upload` table does not have as sent or refused. So no crash can come between saving a ride and
/// queueing it. A ride's bytes are stored before they are first sent. If the answer is lost, the retry
/// is the same file, which the service recognises.
actor UploadQueue {
  private struct Setback {
    var count: Int
    var until: Duration
    var problem: String
  }

  /// How often to look for rides that another process finished.
  static let pollInterval = Duration.seconds(300)

  private let store: Store
  private let client: IntervalsClient
  private let events: EventHub
  private let (wakeUps, waker) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
  /// By athlete.
  private var setbacks: [Int: Setback] = [:]

  init(store: Store, client: IntervalsClient, events: EventHub) {
    self.store = store
    self.client = client
    self.events = events
  }

  /// Works until the task is cancelled. With no athlete connected, it has no timer.
  func run() async {
    let (finished, waker, start) = (store.finishedRides(), waker, SuspendingClock.now)
    await withDiscardingTaskGroup { group in
      group.addTask { for await _ in finished { waker.yield() } }
      var alarm: Task<Void, any Error>?
      waker.yield()
      for await _ in wakeUps {
        alarm?.cancel()
        guard let wait = await work(at: start.duration(to: .now)) else { continue }
        alarm = Task {
          try await Task.sleep(for: wait)
          waker.yield()
        }
      }
      alarm?.cancel()
    }
  }

  /// Tries an athlete's rides again at once, the refused ones too.
  func retry(athleteId: Int) async throws {
    try await store.write {
      try $0.run(
        """
        DELETE FROM upload WHERE state = 'refused'
          AND activity_id IN (SELECT id FROM activity WHERE athlete_id = \(athleteId))
        """)
    }
    setbacks[athleteId] = nil
    wake()
  }

  nonisolated func wake() { waker.yield() }

  func status(of account: IntervalsAccount, athleteId: Int) async throws -> JSON {
    let counts = try await store.read { database -> JSON in
      let own: SQL = "FROM upload JOIN activity ON id = activity_id WHERE athlete_id = \(athleteId)"
      let refused = try database.rows(
        "SELECT id, name, problem \(own) AND upload.state = 'refused' AND deleted_at IS NULL LIMIT 100"
      ) { row -> JSON in
        ["id": try row[0] as String, "name": try row[1] as String?, "error": try row[2] as String?]
      }
      return [
        "waiting": try database.waitingUploads(of: athleteId, since: account.since).count,
        "sent": try database.value(
          "SELECT count(*) \(own) AND upload.state = 'sent'", as: Int.self),
        "refused": refused,
      ]
    }
    return counts.merging(["problem": setbacks[athleteId]?.problem])
  }

  /// Sends all that is due, and returns how long to wait before the next try.
  func work(at now: Duration) async -> Duration? {
    guard let athletes = try? await store.read({ try $0.athletes() }) else {
      return Self.pollInterval
    }
    var waits: [Duration] = []
    for id in athletes.map(\.id) {
      guard let account = try? await IntervalsAccount.of(athleteId: id, in: store),
        account.key(in: store) != nil
      else { continue }
      if setbacks[id]?.until ?? now <= now { await work(for: account, athleteId: id, at: now) }
      waits.append(setbacks[id].map { $0.until - now } ?? Self.pollInterval)
    }
    return waits.min()
  }

  private func work(for account: IntervalsAccount, athleteId: Int, at now: Duration) async {
    // Two services can share a data folder, and only one may send.
    let lock = open("\(store.path)/upload.lock", O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    defer { close(lock) }
    guard flock(lock, LOCK_EX | LOCK_NB) == 0 else {
      setbacks[athleteId] = nil
      return
    }
    do {
      let waiting = try await store.read {
        try $0.waitingUploads(of: athleteId, since: account.since)
      }
      for id in waiting {
        try await send(id, account: account)
        setbacks[athleteId] = nil
        events.publish("intervals", ["athlete_id": athleteId])
      }
      setbacks[athleteId] = nil
    } catch {
      let count = setbacks[athleteId]?.count ?? 0
      var seconds = min(30 << min(count, 7), 3600)
      if case .unavailable(_, let asked?) = error as? IntervalsError { seconds = asked }
      setbacks[athleteId] = Setback(
        count: count + 1, until: now + .seconds(seconds), problem: "\(error)")
      events.publish("intervals", ["athlete_id": athleteId])
    }
  }

  private func send(_ id: String, account: IntervalsAccount) async throws {
    var problem: String?
    do {
      let ride = try await StoredActivity(id: id, in: store)
      let fresh = try await ride.bytes(as: .fit)
      let file: [UInt8]? = try await store.write {
        try $0.value(
          """
          INSERT INTO upload (activity_id, state, file) VALUES (\(id), 'waiting', \(fresh))
          ON CONFLICT DO UPDATE SET attempts = attempts + 1 RETURNING file
          """)
      }
      try await account.withKey(in: store) { @Sendable [client] key in
        try await client.upload(file ?? fresh, id: id, name: ride.activity.name, key: key)
      }
    } catch IntervalsError.refused(let cause) {
      problem = cause
    } catch let error as FileError {
      problem = error.cause
    }
    try await store.write { [problem] in
      let state = problem == nil ? "sent" : "refused"
      try $0.run(
        "REPLACE INTO upload (activity_id, state, problem) VALUES (\(id), \(state), \(problem))")
    }
  }
}

extension Database {
  /// Those that have failed come last, so that one ride can't hold up the rest.
  fileprivate func waitingUploads(of athleteId: Int, since: Int) throws -> [String] {
    try rows(
      """
      SELECT id FROM activity LEFT JOIN upload ON activity_id = id
      WHERE athlete_id = \(athleteId) AND origin = 'real' AND activity.state = 'finished'
        AND finished_at >= \(since) AND deleted_at IS NULL AND ifnull(upload.state, 'waiting') = 'waiting'
      ORDER BY ifnull(attempts, 0), listed_at
      """
    ) { try $0[0] }
  }
}
