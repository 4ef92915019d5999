import Training
import WatthouseBasics
import WatthouseStore
import WatthouseSystemCalls

/// Keeps a copy of the coming week's planned workouts, so that they are there with no network.
actor PlanFetcher {
  static let readInterval = Duration.seconds(3600)
  /// A page that asks for the plan gets one that is at most this old, if the service answers.
  static let freshness = Duration.seconds(120)
  private static let mostWorkouts = 200

  private let store: Store
  private let client: IntervalsClient
  private let events: any EventPublisher
  /// When each athlete's plan was last read.
  private var readAt: [Int: Duration] = [:]

  init(store: Store, client: IntervalsClient, events: any EventPublisher) {
    self.store = store
    self.client = client
    self.events = events
  }

  /// Makes a reading due, for one athlete or for all.
  func readAgain(athleteId: Int?) {
    if let athleteId { readAt[athleteId] = nil } else { readAt = [:] }
  }

  func readAgainIfStale(athleteId: Int, at now: Duration) {
    if let last = readAt[athleteId], now - last >= Self.freshness { readAt[athleteId] = nil }
  }

  func step(for athlete: ConnectedAthlete, at now: Duration) async throws -> Duration {
    if let last = readAt[athlete.id], now - last < Self.readInterval {
      return last + Self.readInterval - now
    }
    let days = IntervalsPlan.Span.week.days
    let listed = try await client.events(on: days, key: athlete.key)
    let workouts = try await offload {
      listed.prefix(Self.mostWorkouts).compactMap(\.scheduledWorkout).sorted { $0.day < $1.day }
    }
    let hasChanged = try await store.write { records in
      guard try athlete.isStillConnected(in: records),
        try records.scheduledWorkouts(athleteId: athlete.id, days: days) != workouts
      else { return false }
      try records.replaceScheduledWorkouts(with: workouts, athleteId: athlete.id)
      return true
    }
    readAt[athlete.id] = now
    if hasChanged { events.announceChange(athleteId: athlete.id) }
    return Self.readInterval
  }
}
