import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseStore
import WatthouseSystemCalls

/// Brings an athlete's activities from intervals.icu: it lists them into a queue in the database, and
/// fetches those that wait, newest first.
actor ActivityFetcher {
  /// Unix times, for people.
  struct Times: Sendable {
    var checked: Int?
    var pausedUntil: Int?
  }

  private struct Schedule {
    var nextList = Duration.zero
    /// Only a full list shows old activities that have just reached the service.
    var nextFullList = Duration.zero
    var nextFetch = Duration.zero
    var times = Times()
  }

  static let listInterval = Duration.seconds(900)
  private static let fullListInterval = Duration.seconds(86_400)
  private static let recentDays = 30
  /// An activity at which the service fails this often is set aside.
  static let mostFailures = 5

  private let store: Store
  private let client: IntervalsClient
  private let events: any EventPublisher
  /// By athlete.
  private var schedules: [Int: Schedule] = [:]

  init(store: Store, client: IntervalsClient, events: any EventPublisher) {
    self.store = store
    self.client = client
    self.events = events
  }

  func times(athleteId: Int) -> Times { schedules[athleteId]?.times ?? Times() }

  /// Makes a full list due, for one athlete or for all.
  func listAgain(athleteId: Int?) {
    for id in athleteId.map({ [$0] }) ?? Array(schedules.keys) {
      schedules[id]?.nextList = .zero
      schedules[id]?.nextFullList = .zero
    }
  }

  /// Lists the activities if that is due, or else fetches one.
  func step(for athlete: ConnectedAthlete, at now: Duration) async throws -> Duration {
    let schedule = schedules[athlete.id] ?? Schedule()
    do {
      if schedule.nextList <= now {
        try await list(for: athlete, schedule: schedule, at: now)
      } else if let listed = try await store.read({ try $0.nextFetch(athleteId: athlete.id) }) {
        guard schedule.nextFetch <= now else {
          return min(schedule.nextFetch, schedule.nextList) - now
        }
        schedules[athlete.id]?.times.pausedUntil = nil
        try await fetch(listed, for: athlete)
      } else {
        return schedule.nextList - now
      }
    } catch {
      // Listing first means that an activity is blamed only while the service works.
      schedules[athlete.id]?.nextList = .zero
      if schedule.nextFullList <= now { schedules[athlete.id]?.nextFullList = .zero }
      throw error
    }
    let unixNow = Int(LocalTime.unixNow)
    let pause = await client.limiter.takePause(key: athlete.key, unixNow: unixNow)
    // A pause that is running is not made longer by the lists that go on meanwhile.
    if pause == nil || schedule.nextFetch <= now {
      schedules[athlete.id]?.nextFetch = now + .seconds(pause ?? 0)
      schedules[athlete.id]?.times.pausedUntil = pause.map { unixNow + $0 }
    }
    events.announceChange(athleteId: athlete.id)
    return .zero
  }

  private func list(for athlete: ConnectedAthlete, schedule: Schedule, at now: Duration)
    async throws
  {
    let isFull = schedule.nextFullList <= now
    // Set before the call, so that a request to list again that comes meanwhile holds.
    schedules[athlete.id, default: schedule].nextList = now + Self.listInterval
    if isFull { schedules[athlete.id]?.nextFullList = now + Self.fullListInterval }
    let oldest = isFull ? CalendarDay(number: 1) : CalendarDay.today.advanced(by: -Self.recentDays)
    let activities = try await client.activities(since: oldest, key: athlete.key)
    try await store.write { records in
      guard try athlete.isStillConnected(in: records) else { return }
      try records.queueFetches(activities, athleteId: athlete.id)
    }
    schedules[athlete.id]?.times.checked = Int(LocalTime.unixNow)
  }

  private func fetch(_ listed: IntervalsActivity, for athlete: ConnectedAthlete) async throws {
    var problem: String?
    do {
      let download = try await ActivityDownload(listed, client: client, key: athlete.key)
      try await save(download, for: athlete)
    } catch let error as IntervalsError {
      switch error {
      case .keyRefused, .unavailable: throw error
      case .refused: break
      case .denied, .failed:
        let failures = try await store.write {
          try $0.countFetchFailure(of: listed.id, athleteId: athlete.id)
        }
        guard failures >= Self.mostFailures else { throw error }
      }
      problem = "\(error)"
    } catch let error as FileError {
      problem = error.cause
    } catch StoreError.invalid(let cause) {
      problem = cause
    }
    try await store.write { [problem] records in
      guard try athlete.isStillConnected(in: records) else { return }
      try records.endFetch(of: listed.id, athleteId: athlete.id, problem: problem)
    }
  }

  private func save(_ download: ActivityDownload, for athlete: ConnectedAthlete) async throws {
    let isWanted = try await store.read { records in
      guard try athlete.isStillConnected(in: records) else { return false }
      // Adding would bring a deleted activity back, which only the user should do.
      return try download.start.map {
        try !records.hasDeletedActivity(startingAt: $0, athleteId: athlete.id)
      } ?? true
    }
    guard isWanted else { return }
    _ = try await store.add(
      download.activity, as: download.details, athleteId: athlete.id, original: download.original)
  }
}
