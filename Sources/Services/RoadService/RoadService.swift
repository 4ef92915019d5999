import Training
import WatthouseBasics
import WatthouseFileReaders
import WatthouseHTTPServer
import WatthouseMapFiles
import WatthouseRoads
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// The HTTP API of routes and cities.
package struct RoadService: Sendable {
  private typealias Route = WatthouseRouting.Route
  private static let fileName = Field.string("name", "The file's name").required

  private let library: RoadLibrary

  package init(store: Store) { library = RoadLibrary(store) }

  package var routes: [WatthouseRouting.Route] {
    [resultRoute] + routeRoutes + editing(.route, at: "/api/routes/{id}") + cityRoutes
      + editing(.city, at: "/api/cities/{id}")
  }

  private var resultRoute: Route {
    Route(
      .get, "/api/activities/{id}/course", "Read how a ride went on its route or in its city",
      returns: .json(
        "Its `kind`, with the keys that start the same course. Empty if it left no result",
        [
          .number("time_s", "The time to the route's end"),
          .number("earlier_best_s", "The athlete's best time before this ride"),
          .integer("score", "A finished shift's coins"),
          .integer("on_time", "Its deliveries on time"),
          .integer("place", "Its rank among the city's shifts of that length"),
          .number("new_m", "The streets that it was the first to take"),
          .boolean("counts", "False for a ride on demo or replay devices"),
        ])
    ) { request in .json(try await library.result(activityId: request.path("id"))) }
  }

  private var routeRoutes: [Route] {
    let added = Route.Returns.created("The route. If it was there already, the status is 200")
    return [
      Route(
        .get, "/api/routes", "List routes, newest first", query: [.athleteId],
        returns: .json(
          "The routes", [.array("routes", "Each as a single route, with a coarse `drawing`")])
      ) { request in
        .json(["routes": try await library.routeListings(athleteId: request.integer("athlete_id"))])
      },
      Route(
        .post, "/api/routes", "Add a route from a file", query: [Self.fileName],
        body: .bytes("A GPX, TCX or FIT file with positions", limit: 64 << 20), returns: added
      ) { request in
        let name = request.query("name") ?? ""
        let track = try await offload {
          try APIError.blamingRequest { try Track(fileBytes: request.bytes, name: name) }
        }
        return try await add(track)
      },
      Route(.post, "/api/activities/{id}/route", "Add a route from a past ride", returns: added) {
        request in
        let activity = try await library.store.read { try $0.activity(id: request.path("id")) }
        guard let track = Track(activity, fallbackName: "Past ride") else {
          throw APIError.badRequest("that ride has no positions, so there is no route to follow")
        }
        return try await add(track)
      },
      Route(
        .get, "/api/routes/{id}", "Read a route", query: [.athleteId],
        returns: .json(
          "The route's summary, with its `id`",
          [
            .number("best_s", "The athlete's best time"),
            .object(
              "drawing", "`line_m` (east and north) and `altitudes_m`, a point every `step_m`"),
          ])
      ) { request in
        let id = try request.pathInteger("id")
        let route = try await library.route(id: id)
        let drawing = try await offload { route.drawing(mostSteps: 20_000) }
        let listing = try await listing(routeId: id, athleteId: request.integer("athlete_id"))
        return .json(listing.merging(["drawing": drawing]))
      },
    ]
  }

  private func add(_ track: Track) async throws -> Response {
    let (id, isNew) = try await library.add(track)
    return .json(try await listing(routeId: id, athleteId: nil), status: isNew ? 201 : 200)
  }

  private func listing(routeId: Int, athleteId: Int?) async throws -> JSON {
    let listing = try await library.routeListings(athleteId: athleteId, only: routeId).first
    guard let listing else { throw RoadLibrary.missing(.route, id: routeId) }
    return listing
  }

  private var cityRoutes: [Route] {
    [
      Route(
        .get, "/api/cities", "List cities, the built-in town first", query: [.athleteId],
        returns: .json(
          "The cities", [.array("cities", "Each as a single city, without `ridden_edges`")])
      ) { request in
        .json(["cities": try await library.cityListings(athleteId: request.integer("athlete_id"))])
      },
      Route(
        .post, "/api/cities", "Import an OpenStreetMap extract", query: [Self.fileName],
        body: .file("An .osm, .osm.gz or .osm.pbf file", limit: StreetMap.mostFileBytes),
        returns: .created("The city. If it was there already, the status is 200")
      ) { request in
        let upload = try request.upload()
        defer { withExtendedLifetime(upload) {} }
        let (id, isNew) = try await library.addCity(
          path: upload.path, name: request.query("name") ?? "")
        return .json(
          try await library.cityDetails(id: id, athleteId: nil), status: isNew ? 201 : 200)
      },
      Route(
        .get, "/api/cities/{id}", "Read a city", query: [.athleteId],
        returns: .json(
          "The city, with its `id`, `name` and `built_in`",
          [
            .number("distance_m", "The length of the streets that the game uses"),
            .number("ridden_m", "How much of that the athlete has ridden"),
            .string(
              "ridden_edges", "The gaps between their sorted numbers, in base 36, joined by dots"),
            .string("attribution", "The credit to show with its map"),
            .number("tile_m", "The side of a tile"),
          ])
      ) { request in
        .json(
          try await library.cityDetails(
            id: request.pathInteger("id"), athleteId: request.integer("athlete_id")))
      },
      Route(
        .get, "/api/cities/{id}/overview", "Read a sketch of a whole city",
        returns: .json(
          "The sketch", [.array("streets", "Up to 3,000, with `edge`, `layer` and `line_m`")])
      ) { request in
        let overview = try await library.overview(cityId: request.pathInteger("id"))
        return Response(type: "application/json", body: .bytes(Array(overview.utf8)))
      },
      Route(
        .get, "/api/cities/{id}/tiles/{x}/{y}", "Read a square of a city's map",
        returns: .json(
          "The square whose south-west corner is x and y tiles east and north of the origin",
          [
            .array(
              "features", "Each has `layer` and `line_m`; a street has `edge`, `name` and `one_way`"
            )
          ])
      ) { request in
        let cell = Cell(x: try request.pathInteger("x"), y: try request.pathInteger("y"))
        return .json(try await library.tile(cityId: request.pathInteger("id"), at: cell))
      },
      Route(
        .get, "/api/cities/{id}/scores", "Read a city's scoreboard",
        query: [
          .integer("seed", "Only shifts with this seed"),
          .integer("jobs", "Only shifts with this many jobs"),
        ],
        returns: .json(
          "The scoreboard", [.array("scores", "The 20 best finished shifts of all athletes")])
      ) { request in
        let scores = try await library.scores(
          cityId: request.pathInteger("id"), seed: request.integer("seed", in: CourseChoice.seeds),
          jobs: request.integer("jobs", in: Shift.jobCounts))
        return .json(["scores": scores])
      },
    ]
  }

  private func editing(_ kind: RoadLibrary.Kind, at path: String) -> [Route] {
    struct Change: Decodable { let name: String }
    return [
      Route(
        .patch, path, "Rename a \(kind)", body: .json([.string("name", "The new name").required])
      ) { request in
        try await library.rename(
          kind, id: request.pathInteger("id"), to: request.decode(Change.self).name)
        return .noContent
      },
      Route(.delete, path, "Delete a \(kind) and its records. The rides stay in the history") {
        request in
        try await library.delete(kind, id: request.pathInteger("id"))
        return .noContent
      },
    ]
  }
}
