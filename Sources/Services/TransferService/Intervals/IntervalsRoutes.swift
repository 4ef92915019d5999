import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseRouting
import WatthouseStore
import WatthouseWorkoutService

/// The routes that connect an athlete to intervals.icu and read the day's plan. None returns the key.
actor IntervalsRoutes {
  private struct Plan {
    let account: IntervalsAccount
    let day: CalendarDay
    let fetched: ContinuousClock.Instant
    let workouts: [IntervalsClient.Planned]
  }

  private static let statusFields: [Field] = [
    .boolean("connected", "Whether a key was given"),
    .string("name", "The key's owner"),
    .boolean(
      "needs_key", "Whether the key was refused, or was not in the backup that was restored"),
    .integer("waiting", "The rides in the queue"),
    .integer("sent", "The rides that were uploaded"),
    .array(
      "refused", "The rides that intervals.icu would not take, each with `id`, `name` and `error`"),
    .string("problem", "Why the queue is waiting"),
  ]

  private let store: Store
  private let client: IntervalsClient
  private let queue: UploadQueue
  /// By athlete, so that each visit to the home page is not a call out.
  private var plans: [Int: Plan] = [:]

  init(store: Store, client: IntervalsClient, queue: UploadQueue) {
    self.store = store
    self.client = client
    self.queue = queue
  }

  nonisolated var routes: [Route] {
    [
      statusRoute(.get, "", "Read the state of the connection to intervals.icu") { _, _ in },
      statusRoute(
        .put, "", "Connect to intervals.icu. Rides that finish from now on are uploaded",
        body: .json([.string("key", "The athlete's API key").required])
      ) { try await self.connect(athleteId: $1, key: $0.json()["key"].string?.trimmed ?? "") },
      statusRoute(.delete, "", "Forget the key, and stop uploading") {
        try await IntervalsAccount.disconnect(athleteId: $1, in: self.store)
      },
      statusRoute(.post, "/retry", "Try the waiting and the refused uploads again now") {
        try await self.queue.retry(athleteId: $1)
      },
      Route(
        .get, "/api/intervals/today", "List today's planned workouts", query: [.athleteId],
        returns: .json(
          "The plan, which is empty without a connection",
          [
            .array(
              "workouts", "Each has `event_id`, `name`, and a workout's summary or an `error`"),
            .string("problem", "Why the plan could not be read"),
          ])
      ) { request in
        do {
          return .json(["workouts": try await self.planned(for: request).map(\.json)])
        } catch let error as IntervalsError {
          return .json(["workouts": [JSON](), "problem": "\(error)"])
        }
      },
      Route(
        .post, "/api/intervals/today/{event_id}",
        "Add a planned workout to the library, to ride it",
        query: [.athleteId], returns: .json("The workout", [.string("workout_id", "Its id")])
      ) { request in
        let id = try request.pathInteger("event_id")
        let planned = try await self.planned(for: request).first { $0.eventId == id }
        guard let workout = try? planned?.workout.get() else {
          throw APIError.notFound("that workout is no longer planned for today")
        }
        return .json(["workout_id": try await WorkoutLibrary(self.store).add(workout).id])
      },
    ]
  }

  /// A route that acts for an athlete, and answers with the connection's state.
  private nonisolated func statusRoute(
    _ method: Route.Method, _ path: String, _ summary: String, body: Route.Body = .none,
    action: @escaping @Sendable (Request, Int) async throws -> Void
  ) -> Route {
    Route(
      method, "/api/intervals" + path, summary, query: [.athleteId], body: body,
      returns: .json("The connection", Self.statusFields)
    ) { [store, queue] request in
      let id = try await store.athlete(of: request).id
      try await action(request, id)
      guard let account = try await IntervalsAccount.of(athleteId: id, in: store) else {
        return .json(["connected": false])
      }
      let own: JSON = [
        "connected": true, "name": account.name, "needs_key": account.key(in: store) == nil,
      ]
      return .json(own.merging(try await queue.status(of: account, athleteId: id)))
    }
  }

  private func connect(athleteId: Int, key: String) async throws {
    guard (1...200).contains(key.utf8.count) else {
      throw APIError.badRequest(
        "give the API key from Developer Settings on intervals.icu's settings page")
    }
    let name = try await client.owner(key: key)
    try await IntervalsAccount.connect(athleteId: athleteId, name: name, key: key, in: store)
    try await queue.retry(athleteId: athleteId)
  }

  private func planned(for request: Request) async throws -> [IntervalsClient.Planned] {
    let (id, day) = (try await store.athlete(of: request).id, CalendarDay.today)
    guard let account = try await IntervalsAccount.of(athleteId: id, in: store) else { return [] }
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

extension IntervalsClient.Planned {
  fileprivate var json: JSON {
    switch workout {
    case .success(let workout): workout.json.merging(["event_id": eventId])
    case .failure(let error): ["event_id": eventId, "name": name, "error": error.cause]
    }
  }
}
