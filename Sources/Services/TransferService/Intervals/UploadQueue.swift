import WatthouseBasics
import WatthouseFileDecoding
import WatthouseStore
import WatthouseSystemCalls

/// Sends finished rides to intervals.icu, each once.
///
/// The queue is a query: the rides on real devices that finished since the athlete connected, and that
/// the `upload` table does not have as sent or refused. So no crash can come between saving a ride and
/// queueing it. A ride's bytes are stored before they are first sent. If the answer is lost, the retry
/// is the same file, which the service recognises.
actor UploadQueue {
  private struct Failure {
    var count: Int
    var until: Duration
    var problem: String
  }

  /// How often to look for rides that another process finished.
  static let pollInterval = Duration.seconds(300)

  private let store: Store
  private let client: IntervalsClient
  private let events: any EventPublisher
  private let (wakeUps, waker) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
  /// By athlete.
  private var failures: [Int: Failure] = [:]

  init(store: Store, client: IntervalsClient, events: any EventPublisher) {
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
    try await store.write { try $0.forgetRefusedUploads(athleteId: athleteId) }
    failures[athleteId] = nil
    wake()
  }

  nonisolated func wake() { waker.yield() }

  /// Why an athlete's rides are waiting.
  func problem(athleteId: Int) -> String? { failures[athleteId]?.problem }

  /// Sends all that is due, and returns how long to wait before the next try.
  func work(at now: Duration) async -> Duration? {
    guard let athletes = try? await store.read({ try $0.athletes() }) else {
      return Self.pollInterval
    }
    var waits: [Duration] = []
    for id in athletes.map(\.id) {
      guard let account = try? await store.intervalsAccount(athleteId: id),
        account.key(in: store) != nil
      else { continue }
      if failures[id]?.until ?? now <= now { await work(for: account, athleteId: id, at: now) }
      waits.append(failures[id].map { $0.until - now } ?? Self.pollInterval)
    }
    return waits.min()
  }

  private func work(for account: IntervalsAccount, athleteId: Int, at now: Duration) async {
    // Two services can share a data folder, and only one may send.
    let lock = FileLock(path: "\(store.path)/upload.lock")
    defer { withExtendedLifetime(lock) {} }
    guard lock != nil else {
      failures[athleteId] = nil
      return
    }
    do {
      let waiting = try await store.read {
        try $0.waitingUploads(of: athleteId, since: account.since)
      }
      for id in waiting {
        try await send(id, account: account)
        failures[athleteId] = nil
        events.publish(.intervals, IntervalsChange(athleteId: athleteId))
      }
      failures[athleteId] = nil
    } catch {
      let count = failures[athleteId]?.count ?? 0
      var seconds = min(30 << min(count, 7), 3600)
      if case .unavailable(_, let asked?) = error as? IntervalsError { seconds = asked }
      failures[athleteId] = Failure(
        count: count + 1, until: now + .seconds(seconds), problem: "\(error)")
      events.publish(.intervals, IntervalsChange(athleteId: athleteId))
    }
  }

  private func send(_ id: String, account: IntervalsAccount) async throws {
    var problem: String?
    do {
      let ride = try await StoredActivity(id: id, in: store)
      let fresh = try await ride.bytes(as: .fit)
      let file = try await store.write { try $0.beginUpload(of: id, file: fresh) }
      try await account.withKey(in: store) { @Sendable [client] key in
        try await client.upload(file, id: id, name: ride.activity.name, key: key)
      }
    } catch IntervalsError.refused(let cause) {
      problem = cause
    } catch let error as FileError {
      problem = error.cause
    }
    try await store.write { [problem] in try $0.endUpload(of: id, refusal: problem) }
  }
}
