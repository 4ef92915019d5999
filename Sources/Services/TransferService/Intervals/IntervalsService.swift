import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseStore
import WatthouseSystemCalls
import WatthouseWorkoutService

/// Connects athletes to intervals.icu and reads the day's plan. Nothing here returns the key.
package actor IntervalsService {
  private struct Plan {
    let account: IntervalsAccount
    let day: CalendarDay
    let fetched: ContinuousClock.Instant
    let workouts: [ScheduledWorkout]
  }

  nonisolated let queue: UploadQueue
  private let store: Store
  private let client: IntervalsClient
  /// By athlete, so that each visit to the home page is not a call out.
  private var plans: [Int: Plan] = [:]

  init(store: Store, client: IntervalsClient, events: any EventPublisher) {
    self.store = store
    self.client = client
    queue = UploadQueue(store: store, client: client, events: events)
  }

  /// Tests a key and keeps it. A new key for an account that was there keeps its queue.
  package func connect(athleteId: Int, key: String) async throws {
    let key = key.trimmed
    guard (1...200).contains(key.utf8.count) else {
      throw Refusal.invalid(
        "give the API key from Developer Settings on intervals.icu's settings page")
    }
    let name = try await client.owner(key: key)
    let old = try await store.intervalsAccount(athleteId: athleteId)
    let account = IntervalsAccount(name: name, since: old?.since ?? Int(LocalTime.unixNow))
    try await account.saveKey(key, in: store)
    try await store.write { try $0.save(account, athleteId: athleteId) }
    old?.forgetKey(in: store)
    try await retry(athleteId: athleteId)
  }

  package func disconnect(athleteId: Int) async throws {
    try await store.intervalsAccount(athleteId: athleteId)?.forgetKey(in: store)
    try await store.write { try $0.removeIntervalsAccount(athleteId: athleteId) }
  }

  package func retry(athleteId: Int) async throws { try await queue.retry(athleteId: athleteId) }

  package func status(athleteId: Int) async throws -> IntervalsStatus {
    let problem = await queue.problem(athleteId: athleteId)
    return try await store.read { [store] records in
      guard let account = try records.intervalsAccount(athleteId: athleteId) else {
        return IntervalsStatus()
      }
      return try IntervalsStatus(
        connection: .init(
          name: account.name, needsKey: account.key(in: store) == nil,
          waiting: records.waitingUploads(of: athleteId, since: account.since).count,
          sent: records.sentUploadCount(athleteId: athleteId),
          refused: records.refusedUploads(athleteId: athleteId), problem: problem))
    }
  }

  package func today(athleteId: Int) async throws -> IntervalsPlan {
    do {
      return IntervalsPlan(workouts: try await planned(athleteId: athleteId))
    } catch let error as IntervalsError {
      return IntervalsPlan(workouts: [], problem: "\(error)")
    }
  }

  /// Adds a planned workout to the library, and returns its id there.
  package func addToLibrary(eventId: Int, athleteId: Int) async throws -> String {
    let planned = try await planned(athleteId: athleteId).first { $0.eventId == eventId }
    guard let workout = try? planned?.workout.get() else {
      throw Refusal.notFound("that workout is no longer planned for today")
    }
    return try await WorkoutLibrary(store).add(workout).id
  }

  private func planned(athleteId id: Int) async throws -> [ScheduledWorkout] {
    let day = CalendarDay.today
    guard let account = try await store.intervalsAccount(athleteId: id) else { return [] }
    let known = plans[id].flatMap { $0.account == account && $0.day == day ? $0 : nil }
    if let known, known.fetched.duration(to: .now) < .seconds(120) { return known.workouts }
    do {
      let workouts = try await account.withKey(in: store) { @Sendable [client] in
        try await client.planned(on: day, key: $0)
      }
      plans[id] = Plan(account: account, day: day, fetched: .now, workouts: workouts)
      return workouts
    } catch IntervalsError.unavailable where known != nil {
      return known?.workouts ?? []
    }
  }
}
