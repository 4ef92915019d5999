import WatthouseBasics
import WatthouseHTTPServer
import WatthouseReflexService
import WatthouseRouting
import WatthouseStore

/// The routes of the gym: its boxers, their weights, and what its targets are called.
struct GymEndpoints: Sendable {
  let store: Store

  var routes: [Route] {
    [
      Route(.get, "/api/reflex/boxers", "List the boxers and their groups", answer: "The list") {
        _ in try await store.read { try Roster(in: $0) }
      },
      Route(
        .post, "/api/reflex/boxers", "Add boxers by name", body: .json(NewBoxers.self),
        answer: "The list"
      ) { request in try await change { try request.decode(NewBoxers.self).save(in: $0) } },
      Route(
        .patch, "/api/reflex/boxers/{id}", "Change a boxer's stance, group or notes",
        body: .json(BoxerChanges.self), answer: "The list"
      ) { request in
        try await change {
          try request.decode(BoxerChanges.self).save(athleteId: request.pathInteger("id"), in: $0)
        }
      },
      Route(
        .delete, "/api/reflex/boxers/{id}", "Take a boxer off the list, and keep their results",
        answer: "The list"
      ) { request in try await change { try $0.removeBoxer(athleteId: request.pathInteger("id")) }
      },
      Route(
        .post, "/api/reflex/weigh-in", "Record today's weights", body: .json(WeighIn.self),
        answer: "The list"
      ) { request in try await change { try request.decode(WeighIn.self).save(in: $0) } },
      Route(.get, "/api/reflex/targets", "Read the targets' names and sides", answer: "The targets")
      { _ in try await store.read { try TargetNames(in: $0) } },
      Route(
        .put, "/api/reflex/targets", "Name the targets, and give them sides",
        body: .json(TargetNames.self), answer: "The targets"
      ) { request in try await store.write { try request.decode(TargetNames.self).save(in: $0) } },
    ]
  }

  private func change(_ work: @escaping @Sendable (Records) throws -> Void) async throws -> Roster {
    try await store.write { records in
      try work(records)
      return try Roster(in: records)
    }
  }
}
