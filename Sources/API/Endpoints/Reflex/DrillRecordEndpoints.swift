import WatthouseBasics
import WatthouseHTTPServer
import WatthouseReflex
import WatthouseReflexService
import WatthouseRouting
import WatthouseStore

/// The routes of what is stored: the library of drills, and the results.
struct DrillRecordEndpoints: Sendable {
  let store: Store

  var routes: [Route] { drillRoutes + resultRoutes + progressRoutes }

  private var drillRoutes: [Route] {
    [
      Route(.get, "/api/reflex/drills", "List the saved drills", answer: "The drills") { _ in
        DrillList(drills: try await store.read { try $0.drills() })
      },
      Route(
        .post, "/api/reflex/drills", "Save a drill", body: .json(DrillDraft.self),
        answer: "The drill", status: 201
      ) { try await save($0, id: nil) },
      Route(
        .put, "/api/reflex/drills/{id}", "Change a drill", body: .json(DrillDraft.self),
        answer: "The drill"
      ) { try await save($0, id: $0.pathInteger("id")) },
      Route(.delete, "/api/reflex/drills/{id}", "Delete a drill, but not its results") { request in
        try await store.write { try $0.deleteDrill(id: request.pathInteger("id")) }
        return .noContent
      },
    ]
  }

  private var resultRoutes: [Route] {
    let origin = Field.value("origin", "The kind of board. Absent: real", DrillResult.Origin.self)
    return [
      Route(
        .get, "/api/reflex/results", "List an athlete's drill results",
        query: [.athleteId, origin], answer: "The latest \(DrillHistory.mostResults)"
      ) { request -> DrillHistory in
        let origin = try Self.origin(in: request)
        let athlete = try await request.athlete(in: store)
        return try await store.read { try DrillHistory(of: athlete, origin: origin, in: $0) }
      },
      Route(.delete, "/api/reflex/results/{id}", "Delete a drill result") { request in
        try await store.write { try $0.deleteDrillResult(id: request.pathInteger("id")) }
        return .noContent
      },
      Route(
        .get, "/api/reflex/comparison", "Compare athletes by their latest drills", query: [origin],
        answer: "Each athlete's latest \(DrillComparison.comparedResults) drills together"
      ) { request -> DrillComparison in
        try await store.read { try DrillComparison(origin: Self.origin(in: request), in: $0) }
      },
      Route(
        .get, "/api/reflex/export", "Download drill results",
        query: [
          .athleteId, .boolean("everyone", "Those of all athletes"),
          .value("rows", "What each row is. Absent: steps", DrillTable.self),
        ],
        returns: .file("A row for each step or result", type: "text/csv"), handler: export),
    ]
  }

  private var progressRoutes: [Route] {
    let filter: [Field] = [
      .value("origin", "The kind of board. Absent: real, if it was used", DrillResult.Origin.self),
      .value("days", "Only the results of this many days, up to today", Int.self),
      .value("drill", "A drill's `key`", String.self),
    ]
    return [
      Route(
        .get, "/api/reflex/progress", "Tell how a boxer is getting on",
        query: [.athleteId] + filter, answer: "From the latest \(DrillHistory.mostResults) results"
      ) { request -> BoxerProgress in
        let (filter, athlete) = try await (Self.filter(in: request), request.athlete(in: store))
        return try await store.read { try BoxerProgress(of: athlete, filter, in: $0) }
      },
      Route(
        .get, "/api/reflex/ranking", "Rank the boxers in one drill",
        query: filter + [.value("group", "Only the boxers of this group", String.self)],
        answer: "By each one's latest \(DrillRanking.countedResults) results"
      ) { request -> DrillRanking in
        try await store.read {
          try DrillRanking(Self.filter(in: request), group: request.query("group"), in: $0)
        }
      },
    ]
  }

  private static func filter(in request: Request) throws -> ResultFilter {
    ResultFilter(
      origin: request.query("origin") == nil ? nil : try origin(in: request),
      days: try request.integer("days", in: 1...36_500), drillKey: request.query("drill"))
  }

  private func save(_ request: Request, id: Int?) async throws -> SavedDrill {
    let (name, plan) = try request.decode(DrillDraft.self).checked()
    return try await store.write { try $0.save(plan, named: name, id: id) }
  }

  private static func origin(in request: Request) throws(Refusal) -> DrillResult.Origin {
    guard let origin = DrillResult.Origin(rawValue: request.query("origin") ?? "real") else {
      throw .invalid("\"origin\" must be real, screen or demo")
    }
    return origin
  }

  @Sendable private func export(_ request: Request) async throws -> Response {
    let (id, isEveryone) = (try request.integer("athlete_id"), request.flag("everyone"))
    guard let table = DrillTable(rawValue: request.query("rows") ?? "steps") else {
      throw Refusal.invalid("\"rows\" must be steps or drills")
    }
    return try await store.read { records in
      let athletes = try isEveryone ? records.athletes() : [records.athlete(id: id)]
      return .download(
        try table.bytes(of: athletes, in: records),
        name: isEveryone ? "reflex.csv" : "reflex-\(athletes[0].name).csv",
        type: "text/csv; charset=utf-8")
    }
  }
}

private struct DrillList: JSONObject {
  let drills: [SavedDrill]
  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("drills", "By name", \.drills)
    fields.add("built_in", "Those that every gym has, the standard test first") { _ in
      BuiltInDrill.all
    }
  }
}
