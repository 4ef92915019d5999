import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// An athlete who is connected, and has a key.
struct ConnectedAthlete: Sendable {
  let id: Int
  let account: IntervalsAccount
  let key: String

  /// False once the athlete has disconnected, or a backup has given the id to someone else.
  func isStillConnected(in records: Records) throws -> Bool {
    try records.intervalsAccount(athleteId: id) == account
  }
}

/// One kind of work with intervals.icu, done a step at a time for each connected athlete. After a
/// failure, that athlete's work waits longer each time.
actor IntervalsJob {
  /// Does what is due at a time, and returns how long it is until more may be.
  typealias Step = @Sendable (ConnectedAthlete, _ now: Duration) async throws -> Duration

  private struct Failure {
    var count: Int
    var until: Duration
    var problem: String
  }

  /// The wait while the database can't be read, or another process is doing the job.
  private static let blockedWait = Duration.seconds(300)

  private let store: Store
  private let events: any EventPublisher
  private let lockName: String?
  private let step: Step
  private let (wakeUps, waker) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
  /// By athlete.
  private var failures: [Int: Failure] = [:]

  /// - Parameter lockName: A file to lock, for a job that only one of the services that share a
  ///   data folder may do at a time.
  init(store: Store, events: any EventPublisher, lockName: String?, step: @escaping Step) {
    self.store = store
    self.events = events
    self.lockName = lockName
    self.step = step
  }

  /// Works until the task is cancelled. With no athlete connected, it has no timer.
  func run(now: @Sendable () -> Duration) async {
    var alarm: Task<Void, any Error>?
    wake()
    for await _ in wakeUps {
      alarm?.cancel()
      guard !Task.isCancelled, let wait = await work(at: now()) else { continue }
      alarm = Task {
        try await Task.sleep(for: wait)
        wake()
      }
    }
    alarm?.cancel()
  }

  nonisolated func wake() { waker.yield() }

  /// Ends the wait after a failure, of one athlete or of all.
  func retry(athleteId: Int?) {
    if let athleteId { failures[athleteId] = nil } else { failures = [:] }
    wake()
  }

  /// Why an athlete's work is waiting.
  func problem(athleteId: Int) -> String? { failures[athleteId]?.problem }

  /// Takes a step for each athlete, and returns how long to wait before the next.
  func work(at now: Duration) async -> Duration? {
    guard let athletes = try? await store.read({ try $0.athletes() }) else {
      return Self.blockedWait
    }
    var waits: [Duration?] = []
    for athlete in athletes { waits.append(await work(athleteId: athlete.id, at: now)) }
    return waits.compactMap { $0 }.min()
  }

  @discardableResult
  func work(athleteId id: Int, at now: Duration) async -> Duration? {
    guard let account = try? await store.intervalsAccount(athleteId: id),
      let key = account.key(in: store)
    else { return nil }
    if let failure = failures[id], failure.until > now { return failure.until - now }
    let lock = lockName.flatMap { FileLock(path: "\(store.path)/\($0)") }
    defer { withExtendedLifetime(lock) {} }
    guard lock != nil || lockName == nil else { return Self.blockedWait }
    do {
      let wait = try await step(ConnectedAthlete(id: id, account: account, key: key), now)
      if failures.removeValue(forKey: id) != nil { events.announceChange(athleteId: id) }
      return wait
    } catch is CancellationError {
      return .zero
    } catch {
      // A key that is refused is never tried again.
      if error as? IntervalsError == .keyRefused { account.forgetKey(in: store) }
      let count = failures[id]?.count ?? 0
      var seconds = min(30 << min(count, 7), 3600)
      if case .unavailable(_, let asked?) = error as? IntervalsError { seconds = asked }
      failures[id] = Failure(count: count + 1, until: now + .seconds(seconds), problem: "\(error)")
      events.announceChange(athleteId: id)
      return .seconds(seconds)
    }
  }
}

extension EventPublisher {
  func announceChange(athleteId: Int) { publish(.intervals, IntervalsChange(athleteId: athleteId)) }
}
