import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseStore
import WatthouseSystemCalls
import WatthouseWorkoutService

/// Connects athletes to intervals.icu, and keeps in step with it. Nothing here returns the key.
package struct IntervalsService: Sendable {
  /// Each waits alone after a failure, so that a ride that won't go up keeps none from coming down.
  let jobs: (uploads: IntervalsJob, activities: IntervalsJob, plan: IntervalsJob)
  private let store: Store
  private let client: IntervalsClient
  private let activityFetcher: ActivityFetcher
  private let planFetcher: PlanFetcher
  private let start = ContinuousClock.now

  init(store: Store, client: IntervalsClient, events: any EventPublisher) {
    let uploader = RideUploader(store: store, client: client, events: events)
    let activities = ActivityFetcher(store: store, client: client, events: events)
    let plans = PlanFetcher(store: store, client: client, events: events)
    self.store = store
    self.client = client
    (activityFetcher, planFetcher) = (activities, plans)
    jobs = (
      IntervalsJob(store: store, events: events, lockName: "upload.lock") { athlete, _ in
        try await uploader.step(for: athlete)
      },
      IntervalsJob(store: store, events: events, lockName: "fetch.lock") {
        try await activities.step(for: $0, at: $1)
      },
      IntervalsJob(store: store, events: events, lockName: nil) {
        try await plans.step(for: $0, at: $1)
      }
    )
  }

  private var allJobs: [IntervalsJob] { [jobs.uploads, jobs.activities, jobs.plan] }
  private var now: Duration { start.duration(to: .now) }

  /// Works until the task is cancelled.
  func run() async {
    let finished = store.finishedRides()
    await withDiscardingTaskGroup { group in
      group.addTask { for await _ in finished { jobs.uploads.wake() } }
      for job in allJobs { group.addTask { await job.run { now } } }
    }
  }

  /// Makes all work due, for one athlete or for all.
  func startAfresh(athleteId: Int? = nil) async {
    await activityFetcher.listAgain(athleteId: athleteId)
    await planFetcher.readAgain(athleteId: athleteId)
    for job in allJobs { await job.retry(athleteId: athleteId) }
  }

  /// Tests a key and keeps it. A new key for an account that was there keeps the rides that wait.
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
    try await store.write { records in
      try records.save(account, athleteId: athleteId)
      // The key may be another person's.
      try records.forgetUnfetched(athleteId: athleteId)
    }
    old?.forgetKey(in: store)
    try await retry(athleteId: athleteId)
  }

  /// Forgets the key and the plan. What was fetched stays in the history.
  package func disconnect(athleteId: Int) async throws {
    try await store.intervalsAccount(athleteId: athleteId)?.forgetKey(in: store)
    try await store.write { records in
      try records.removeIntervalsAccount(athleteId: athleteId)
      try records.forgetUnfetched(athleteId: athleteId)
      try records.replaceScheduledWorkouts(with: [], athleteId: athleteId)
    }
    await startAfresh(athleteId: athleteId)
  }

  /// Syncs now, with what was refused or has failed.
  package func retry(athleteId: Int) async throws {
    try await store.write { records in
      try records.forgetRefusedUploads(athleteId: athleteId)
      try records.forgetFailedFetches(athleteId: athleteId)
    }
    await startAfresh(athleteId: athleteId)
  }

  package func status(athleteId: Int) async throws -> IntervalsStatus {
    var problems: [String?] = []
    for job in allJobs { problems.append(await job.problem(athleteId: athleteId)) }
    let problem = problems.compactMap { $0 }.first
    let times = await activityFetcher.times(athleteId: athleteId)
    return try await store.read { records in
      guard let account = try records.intervalsAccount(athleteId: athleteId) else {
        return IntervalsStatus()
      }
      return try IntervalsStatus(
        connection: .init(
          name: account.name, needsKey: account.key(in: store) == nil,
          waiting: records.waitingUploads(of: athleteId, since: account.since).count,
          sent: records.sentUploadCount(athleteId: athleteId),
          refused: records.refusedUploads(athleteId: athleteId), problem: problem,
          fetching: records.fetchProgress(athleteId: athleteId), times: times))
    }
  }

  /// Reads the plan again unless that was just done, or has just failed. The stored plan is given
  /// either way.
  package func plan(for span: IntervalsPlan.Span, athleteId: Int) async throws -> IntervalsPlan {
    await planFetcher.readAgainIfStale(athleteId: athleteId, at: now)
    await jobs.plan.work(athleteId: athleteId, at: now)
    var problem = await jobs.plan.problem(athleteId: athleteId)
    if let account = try await store.intervalsAccount(athleteId: athleteId),
      account.key(in: store) == nil
    {
      problem = "\(IntervalsError.keyRefused)"
    }
    let workouts = try await store.read {
      try $0.scheduledWorkouts(athleteId: athleteId, days: span.days)
    }
    return IntervalsPlan(
      workouts: workouts.filter { span == .week || $0.isRideOrRow }, problem: problem)
  }

  /// Adds a planned ride or row to the library, and returns its id there.
  package func addToLibrary(eventId: Int, of span: IntervalsPlan.Span, athleteId: Int) async throws
    -> String
  {
    func find(in workouts: [ScheduledWorkout]) -> Workout? {
      workouts.first { $0.eventId == eventId && $0.isRideOrRow }?.workout
    }
    // The stored plan comes first, so that starting never waits for the network.
    var workout = find(
      in: try await store.read { try $0.scheduledWorkouts(athleteId: athleteId, days: span.days) })
    if workout == nil {
      workout = find(in: try await plan(for: span, athleteId: athleteId).workouts)
    }
    guard let workout else {
      throw Refusal.notFound(
        "that workout is no longer planned for \(span == .today ? "today" : "this week")")
    }
    return try await WorkoutLibrary(store).add(workout).id
  }
}
