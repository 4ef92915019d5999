import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseSQLite
import WatthouseStore
import WatthouseSystemCalls

extension HistoryService {
  private static let summary = "The activity's summary"

  var activityRoutes: [Route] { readingRoutes + editingRoutes }

  private var readingRoutes: [Route] {
    [
      Route(
        .get, "/api/activities", "List an athlete's activities, newest first",
        query: [
          .athleteId, .integer("limit", "At most this many, up to 1000. Absent: 50"),
          .string("before", "The `next` of the page before"),
        ],
        returns: .json(
          "A page", [.array("activities", "Summaries"), .string("next", "Absent on the last page")])
      ) { request in
        let limit = try request.integer("limit", in: 1...1000) ?? 50
        return try await answer(request) { database, athlete in
          let records = try database.records(
            athleteId: athlete.id, before: request.query("before"), limit: limit + 1)
          let page = records.prefix(limit).map { $0.json(for: athlete) }
          return ["activities": page, "next": records.count > limit ? records[limit - 1].id : nil]
        }
      },
      Route(
        .get, "/api/activities/{id}", "Analyse an activity",
        returns: .json(
          Self.summary + ", and these",
          [
            .array("intervals", "Each lap's figures, and how closely its target was held"),
            .object(
              "distributions", "For `power`, `heart_rate` and `cadence`: histogram and zones"),
            .array("best_efforts", "`duration_s`, `power_w`, `previous_best_w` and `is_new_best`"),
            .object("w_prime", "The model of the W′ balance, and its lowest point"),
            .array("devices", "Those that took part"),
            .string("original_name", "The name of the file that it was imported from"),
          ])
      ) { request in try await analyse(request) { $0.json } },
      Route(
        .get, "/api/activities/{id}/samples", "Read an activity's samples",
        returns: .json("A list for `t_s` and for each quantity that it has. Unknown is `null`")
      ) { request in try await analyse(request) { $0.samplesJSON } },
      Route(
        .get, "/api/activities/{id}/figures", "Sum up a part of an activity",
        query: [
          .integer("from_s", "The `t_s` of its first sample"),
          .integer("to_s", "The `t_s` of its last sample"),
        ], returns: .json("The part's summary")
      ) { request in
        let from = try request.integer("from_s") ?? 0
        let to = try request.integer("to_s", in: from...Int.max) ?? .max
        return try await analyse(request) { $0.figures(seconds: from...to) }
      },
    ]
  }

  private var editingRoutes: [Route] {
    [
      Route(
        .patch, "/api/activities/{id}", "Change an activity. `null` clears a value",
        body: .json([
          .string("name", "Its name"), .string("notes", "Free text"),
          .integer("perceived_effort", "From 1 to 10"), .string("sport", "Like cycling"),
          .integer("athlete_id", "Whose it is"),
          .number("own_ftp_w", "The FTP to judge it by, in place of the athlete's of that day"),
        ]), returns: .json(Self.summary)
      ) { request in
        let changes = try request.changes()
        return try await edit(request) { try $0.update($1.applying(changes)) }
      },
      Route(
        .delete, "/api/activities/{id}", "Delete an activity. It can be brought back for 30 days",
        returns: .json(Self.summary)
      ) { request in try await edit(request) { try $0.deleteActivity(id: $1.id) } },
      Route(
        .post, "/api/activities/{id}/undelete", "Bring back a deleted activity",
        returns: .json(Self.summary)
      ) { request in try await edit(request) { try $0.undeleteActivity(id: $1.id) } },
    ]
  }

  private func analyse(_ request: Request, _ view: @escaping @Sendable (Analysis) -> JSON)
    async throws -> Response
  {
    await store.recoverRides()
    let analysis = try await store.read { try Analysis(of: request.path("id"), in: $0) }
    return try await offload { .json(view(analysis)) }
  }

  private func edit(
    _ request: Request, _ change: @escaping @Sendable (Database, ActivityRecord) throws -> Void
  ) async throws -> Response {
    await store.askToRelease(.activity(request.path("id")))
    await store.recoverRides()
    return try await store.write { database in
      let before = try database.record(id: request.path("id"))
      try change(database, before)
      let after = try database.record(id: before.id)
      return .json(after.json(for: try database.athlete(id: after.athleteId)))
    }
  }
}

extension ActivityRecord {
  fileprivate func applying(_ changes: Changes) throws -> ActivityRecord {
    try changes.check(keys: [
      "name", "notes", "perceived_effort", "sport", "athlete_id", "own_ftp_w",
    ])
    var record = self
    if changes.has("name") { record.summary.name = try changes.text("name") }
    if changes.has("notes") { record.notes = try changes.text("notes") }
    if changes.has("perceived_effort") {
      record.perceivedEffort = try changes.integer("perceived_effort")
    }
    if changes.has("own_ftp_w") {
      record.ownFTP = try changes.number("own_ftp_w").map(Power.init(watts:))
    }
    record.summary.sport = try changes.text("sport").map(Sport.init(parsing:)) ?? summary.sport
    record.athleteId = try changes.integer("athlete_id") ?? athleteId
    return record
  }
}
