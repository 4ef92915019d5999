import WatthouseBasics
import WatthouseFileDecoding
import WatthouseHTTPServer
import WatthouseReflex
import WatthouseRouting
import WatthouseStore

/// The routes of what is stored: the library of drills, and the results.
extension ReflexService {
  private static let mostResults = 1000
  /// How many of each athlete's latest results a comparison goes by.
  private static let comparedResults = 10

  var drillRoutes: [Route] {
    let saved = [Field.integer("id", "The drill's id").required] + NamedDrill.fields
    return [
      Route(
        .get, "/api/reflex/drills", "List the saved drills",
        returns: .json("The drills, by name", [.array("drills", "Each `id`, `name` and `steps`")])
      ) { _ in .json(["drills": try await store.read { try $0.drills() }]) },
      Route(
        .post, "/api/reflex/drills", "Save a drill", body: .json(NamedDrill.fields),
        returns: .created("The drill", saved)
      ) { request in
        let drill = try NamedDrill(in: request)
        return .created(try await store.write { try $0.save(drill, id: nil) })
      },
      Route(
        .put, "/api/reflex/drills/{id}", "Change a drill", body: .json(NamedDrill.fields),
        returns: .json("The drill", saved)
      ) { request in
        let (drill, id) = (try NamedDrill(in: request), try request.pathInteger("id"))
        return .json(try await store.write { try $0.save(drill, id: id) })
      },
      Route(.delete, "/api/reflex/drills/{id}", "Delete a drill, but not its results") {
        try await delete($0.pathInteger("id"), from: "drill")
      },
    ]
  }

  var resultRoutes: [Route] {
    let origin = Field.string("origin", "The kind of board: real, screen or demo. Absent: real")
    let score = "`steps`, `hits`, `median_ms`, `best_ms`, `spread_ms` and `accuracy_percent`"
    return [
      Route(
        .get, "/api/reflex/results", "List an athlete's drill results",
        query: [.athleteId, origin],
        returns: .json(
          "The latest \(Self.mostResults). A score has \(score), and the same for each of its `targets`",
          [
            .array("results", "Oldest first: a score with `id`, `name`, `start` and `mass_kg`"),
            .object("overall", "The score of them all"),
            .array("origins", "The kinds of board that the athlete has results from, latest first"),
          ]), handler: results),
      Route(.delete, "/api/reflex/results/{id}", "Delete a drill result") {
        try await delete($0.pathInteger("id"), from: "drill_result")
      },
      Route(
        .get, "/api/reflex/comparison", "Compare athletes by their latest drills", query: [origin],
        returns: .json(
          "Each athlete's latest \(Self.comparedResults) drills together, fastest first",
          [.array("athletes", "Each `athlete_id`, `name`, `mass_kg`, `drills`, \(score)")]),
        handler: comparison),
      Route(
        .get, "/api/reflex/export", "Download drill results",
        query: [.athleteId, .boolean("everyone", "Those of all athletes")],
        returns: .file("A row for each step", type: "text/csv"), handler: export),
    ]
  }

  private func delete(_ id: Int, from table: String) async throws -> Response {
    let count = try await store.write {
      try $0.run("DELETE FROM \(identifier: table) WHERE id = \(id)")
    }
    guard count > 0 else {
      throw APIError.notFound("there is no such \(table.replacing("_", with: " "))")
    }
    return .noContent
  }

  private func origin(in request: Request) throws(APIError) -> DrillResult.Origin {
    guard let origin = DrillResult.Origin(rawValue: request.query("origin") ?? "real") else {
      throw .badRequest("\"origin\" must be real, screen or demo")
    }
    return origin
  }

  @Sendable private func results(_ request: Request) async throws -> Response {
    let (id, origin) = (try request.integer("athlete_id"), try origin(in: request))
    return try await store.read { database in
      let athlete = try database.athlete(id: id)
      let results = try database.results(of: athlete.id, origin: origin, limit: Self.mostResults)
      let origins: [String] = try database.rows(
        "SELECT origin FROM drill_result WHERE athlete_id = \(athlete.id) GROUP BY 1 ORDER BY max(id) DESC"
      ) { try $0[0] }
      return .json([
        "results": results.map { $0.json(for: athlete) },
        "overall": results.flatMap(\.responses).scoreWithTargets, "origins": origins,
      ])
    }
  }

  @Sendable private func comparison(_ request: Request) async throws -> Response {
    let origin = try origin(in: request)
    let rows: [JSON] = try await store.read { database in
      try database.athletes().compactMap { athlete in
        let results = try database.results(
          of: athlete.id, origin: origin, limit: Self.comparedResults)
        let who: JSON = [
          "athlete_id": athlete.id, "name": athlete.name, "mass_kg": athlete.mass()?.kilograms,
          "drills": results.count,
        ]
        return results.isEmpty ? nil : who.merging(DrillScore(results.flatMap(\.responses)).json)
      }
    }
    func median(_ row: JSON) -> Double { row["median_ms"].double ?? .infinity }
    return .json(["athletes": rows.sorted { median($0) < median($1) }])
  }

  @Sendable private func export(_ request: Request) async throws -> Response {
    let (id, isEveryone) = (try request.integer("athlete_id"), request.flag("everyone"))
    return try await store.read { database in
      let athletes = try isEveryone ? database.athletes() : [database.athlete(id: id)]
      var table = CSV(columns: DrillResult.csvColumns)
      for athlete in athletes {
        for result in try database.results(of: athlete.id, origin: nil) {
          result.append(to: &table, for: athlete)
        }
      }
      let name = isEveryone ? "reflex.csv" : "reflex-\(athletes[0].name).csv"
      return .download(table.bytes, name: name, type: "text/csv; charset=utf-8")
    }
  }
}
