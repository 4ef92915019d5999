import Training
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore

extension HistoryEndpoints {
  var activityRoutes: [Route] { readingRoutes + editingRoutes }

  private var readingRoutes: [Route] {
    [
      Route(
        .get, "/api/activities", "List or search an athlete's activities, newest first",
        query: [
          .athleteId, .integer("limit", "At most this many, up to 1000. Absent: 50"),
          .string("before", "The `next` of the page before"),
          .string("q", "Words that the name, the notes or the sport must hold"),
          .string("sport", "Only this sport"),
          .value("setting", "Only this setting", Activity.Setting.self),
          .string("from", "The first day, like 2024-01-31"), .string("to", "The last day"),
          .boolean("duplicates", "Also the recordings that another stands for"),
          .boolean("totals", "Also sum up all the matches"),
        ], answer: "A page", handler: list),
      Route(.get, "/api/activities/{id}", "Analyse an activity", answer: "The activity in depth") {
        try await history.analyse($0.path("id")) { ActivityDetails($0) }
      },
      Route(
        .get, "/api/activities/{id}/samples", "Read an activity's samples",
        answer: "A list for each quantity that it has. Unknown is `null`"
      ) { try await history.analyse($0.path("id")) { ActivitySamples($0) } },
      Route(
        .get, "/api/activities/{id}/track", "Read an activity's positions",
        answer: "At most 1,000 points, as a list for each quantity"
      ) { try await history.analyse($0.path("id")) { ActivityTrack($0) } },
      Route(
        .get, "/api/activities/{id}/figures", "Sum up a part of an activity",
        query: [
          .integer("from_s", "The `t_s` of its first sample"),
          .integer("to_s", "The `t_s` of its last sample"),
        ], answer: "The part's figures"
      ) { request -> ActivityPart in
        let from = try request.integer("from_s") ?? 0
        let to = try request.integer("to_s", in: from...Int.max) ?? .max
        return try await history.analyse(request.path("id")) {
          ActivityPart(of: $0, seconds: from...to)
        }
      },
    ]
  }

  private var editingRoutes: [Route] {
    let summary = "The activity's summary"
    return [
      Route(
        .post, "/api/activities", "Type in an activity. It needs `sport` and `duration_s`",
        body: .json(ActivityChanges.self), answer: summary, status: 201
      ) { try await history.addActivity($0.changes()) },
      Route(
        .patch, "/api/activities/{id}", "Change an activity. `null` clears a value",
        body: .json(ActivityChanges.self), answer: summary
      ) { try await history.changeActivity(id: $0.path("id"), $0.changes()) },
      Route(
        .delete, "/api/activities/{id}", "Delete an activity. It can be brought back for 30 days",
        answer: summary
      ) { try await history.deleteActivity(id: $0.path("id")) },
      Route(
        .post, "/api/activities/{id}/undelete", "Bring back a deleted activity", answer: summary
      ) { try await history.undeleteActivity(id: $0.path("id")) },
      Route(
        .post, "/api/activities/{id}/choose", "Make this the recording that stands for its session",
        answer: summary
      ) { try await history.chooseRecording(id: $0.path("id")) },
    ]
  }

  @Sendable private func list(_ request: Request) async throws -> ActivityPage {
    var filter = try ActivityFilter(
      athleteId: request.integer("athlete_id"), sport: request.sport())
    filter.search = request.query("q")
    filter.setting = try request.query("setting").map {
      try Activity.Setting(parsing: $0, as: "setting")
    }
    (filter.firstDay, filter.lastDay) = try (request.day("from"), request.day("to"))
    filter.includesDuplicates = request.flag("duplicates")
    return try await history.activities(
      matching: filter, before: request.query("before"),
      limit: request.integer("limit", in: 1...1000) ?? 50, withTotals: request.flag("totals"))
  }
}
