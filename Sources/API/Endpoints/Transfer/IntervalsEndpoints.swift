import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseTransferService

/// The routes that connect an athlete to intervals.icu and read the plan. None returns the key.
struct IntervalsEndpoints {
  let service: IntervalsService
  let store: Store

  var routes: [Route] {
    [
      statusRoute(.get, "", "Read the state of the connection to intervals.icu") { _, _ in },
      statusRoute(
        .put, "",
        "Connect to intervals.icu. Its activities are fetched, and rides that finish from now on are uploaded",
        body: .json(IntervalsKey.self)
      ) { request, athleteId in
        let key = (try? request.decode(IntervalsKey.self))?.key ?? ""
        try await service.connect(athleteId: athleteId, key: key)
      },
      statusRoute(.delete, "", "Forget the key, and stop fetching and uploading") {
        try await service.disconnect(athleteId: $1)
      },
      statusRoute(.post, "/retry", "Sync now, and try again what was refused or failed") {
        try await service.retry(athleteId: $1)
      },
      Route(
        .get, "/api/intervals/today", "List today's planned rides and rows", query: [.athleteId],
        answer: "The plan"
      ) { try await service.plan(for: .today, athleteId: $0.athlete(in: store).id) },
      Route(
        .get, "/api/intervals/week",
        "List the planned workouts of today and the next seven days, of every sport",
        query: [.athleteId], answer: "The plan"
      ) { try await service.plan(for: .week, athleteId: $0.athlete(in: store).id) },
      addingRoute(.today), addingRoute(.week),
    ]
  }

  private func addingRoute(_ span: IntervalsPlan.Span) -> Route {
    Route(
      .post, "/api/intervals/\(span.rawValue)/{event_id}",
      "Add a planned workout to the library, to ride it", query: [.athleteId],
      answer: "The workout"
    ) { request -> IntervalsAddedWorkout in
      IntervalsAddedWorkout(
        id: try await service.addToLibrary(
          eventId: request.pathInteger("event_id"), of: span,
          athleteId: request.athlete(in: store).id))
    }
  }

  /// A route that acts for an athlete, and answers with the connection's state.
  private func statusRoute(
    _ method: Route.Method, _ path: String, _ summary: String, body: Route.Body = .none,
    action: @escaping @Sendable (Request, Int) async throws -> Void
  ) -> Route {
    Route(
      method, "/api/intervals" + path, summary, query: [.athleteId], body: body,
      answer: "The connection"
    ) { request -> IntervalsStatus in
      let id = try await request.athlete(in: store).id
      try await action(request, id)
      return try await service.status(athleteId: id)
    }
  }
}

private struct IntervalsKey: Decodable, JSONObject {
  let key: String

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("key", "The athlete's API key", \.key)
  }
}

private struct IntervalsAddedWorkout: JSONObject {
  let id: String

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("workout_id", "Its id in the library", \.id)
  }
}
