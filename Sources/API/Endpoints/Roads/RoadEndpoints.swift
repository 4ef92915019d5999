import Training
import WatthouseBasics
import WatthouseFileReaders
import WatthouseHTTPServer
import WatthouseMapFiles
import WatthouseRoadService
import WatthouseRoads
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// The HTTP API of routes and cities.
package struct RoadEndpoints: Sendable {
  private typealias Route = WatthouseRouting.Route
  private static let fileName = Field.string("name", "The file's name").required

  /// The shape of the `course` in a ride's status.
  package static let courseStatus = Field.oneOf(
    CourseStatus.schemaName, "Where the rider is, by its `kind`",
    [RouteCourse.self, CourierCourse.self, RoamingCourse.self])

  private let store: Store
  private let library: RoadLibrary

  package init(store: Store) {
    self.store = store
    library = RoadLibrary(store)
  }

  package var routes: [WatthouseRouting.Route] {
    let groups: [[Route]] = [
      [resultRoute], routeRoutes, terrainRoutes, editing(.route, at: "/api/routes/{id}"),
      cityRoutes, editing(.city, at: "/api/cities/{id}"), CourierEndpoints(library: library).routes,
    ]
    return Array(groups.joined())
  }

  private var resultRoute: Route {
    Route(
      .get, "/api/activities/{id}/course", "Read how a ride went on its route or in its city",
      answer: "The result, which is empty if the ride left none"
    ) { request -> CourseResult in
      try await library.result(activityId: request.path("id"))
    }
  }

  private var routeRoutes: [Route] {
    let added = Route.Returns.value(
      .value("", "The route. If it was there already, the status is 200", RouteListing.self),
      status: 201)
    return [
      Route(
        .get, "/api/routes", "List routes, newest first", query: [.athleteId], answer: "The routes"
      ) { RouteList(routes: try await library.routeListings(athleteId: $0.integer("athlete_id"))) },
      Route(
        .post, "/api/routes", "Add a route from a file", query: [Self.fileName],
        body: .file("A GPX, TCX or FIT file with positions", limit: 64 << 20), returns: added
      ) { request in
        let (name, upload) = (request.query("name") ?? "", try request.upload())
        let track = try await offload {
          let bytes = try Files.read(upload.path)
          return try Refusal.blamingInput { try Track(fileBytes: bytes, name: name) }
        }
        return try await add(track)
      },
      Route(.post, "/api/activities/{id}/route", "Add a route from a past ride", returns: added) {
        request in
        let activity = try await store.read { try $0.activity(id: request.path("id")) }
        guard let track = Track(activity, fallbackName: "Past ride") else {
          throw Refusal.invalid("that ride has no positions, so there is no route to follow")
        }
        return try await add(track)
      },
      Route(.get, "/api/routes/{id}", "Read a route", query: [.athleteId], answer: "The route") {
        try await library.routeDetails(
          id: $0.pathInteger("id"), athleteId: $0.integer("athlete_id"))
      },
    ]
  }

  private func add(_ track: Track) async throws -> Response {
    let (id, isNew) = try await library.add(track)
    let listing = try await library.routeListing(id: id, athleteId: nil)
    return .json(listing.json, status: isNew ? 201 : 200)
  }

  private var cityRoutes: [Route] {
    [
      Route(
        .get, "/api/cities", "List cities, the built-in town first", query: [.athleteId],
        answer: "The cities"
      ) { CityList(cities: try await library.cityListings(athleteId: $0.integer("athlete_id"))) },
      Route(
        .post, "/api/cities", "Import an OpenStreetMap extract", query: [Self.fileName],
        body: .file("An .osm, .osm.gz or .osm.pbf file", limit: StreetMap.mostFileBytes),
        returns: .value(
          .value("", "The city. If it was there already, the status is 200", CityDetails.self),
          status: 201)
      ) { request in
        let upload = try request.upload()
        defer { withExtendedLifetime(upload) {} }
        let (id, isNew) = try await library.addCity(
          path: upload.path, name: request.query("name") ?? "")
        let city = try await library.cityDetails(id: id, athleteId: nil)
        return .json(city.json, status: isNew ? 201 : 200)
      },
      Route(.get, "/api/cities/{id}", "Read a city", query: [.athleteId], answer: "The city") {
        try await library.cityDetails(id: $0.pathInteger("id"), athleteId: $0.integer("athlete_id"))
      },
      Route(
        .get, "/api/cities/{id}/overview", "Read a sketch of a whole city",
        returns: .value(.value("", "The sketch", CityOverview.self), status: 200)
      ) { request in
        let overview = try await library.overview(cityId: request.pathInteger("id"))
        return Response(type: "application/json", body: .bytes(Array(overview.utf8)))
      },
      Route(
        .get, "/api/cities/{id}/tiles/{x}/{y}", "Read a square of a city's map",
        answer: "The square whose south-west corner is x and y tiles east and north of the origin"
      ) { request -> Tile in
        let cell = Cell(x: try request.pathInteger("x"), y: try request.pathInteger("y"))
        return try await library.tile(cityId: request.pathInteger("id"), at: cell)
      },
      Route(
        .get, "/api/cities/{id}/scores", "Read a city's scoreboard",
        query: [
          .integer("seed", "Only shifts with this seed"),
          .integer("jobs", "Only shifts with this many jobs"),
        ], answer: "The scoreboard"
      ) { request -> Scoreboard in
        let id = try request.pathInteger("id")
        let seed = try request.integer("seed", in: CourseChoice.seeds)
        let jobs = try request.integer("jobs", in: CourseChoice.jobCounts)
        return Scoreboard(
          scores: try await store.read { try $0.scores(cityId: id, seed: seed, jobs: jobs) })
      },
    ]
  }

  private var terrainRoutes: [Route] {
    let file = Route.Body.file(
      "An .hgt or .hgt.gz file, or a zip archive of .hgt files", limit: Terrain.mostFileBytes)
    return [
      Route(
        .post, "/api/cities/{id}/terrain", "Give a city its hills", query: [Self.fileName],
        body: file, answer: "The city"
      ) { request -> CityDetails in
        let (id, upload) = (try request.pathInteger("id"), try request.upload())
        defer { withExtendedLifetime(upload) {} }
        try await library.addTerrain(
          toCity: id, files: [(upload.path, request.query("name") ?? "")])
        return try await library.cityDetails(id: id, athleteId: nil)
      },
      Route(
        .post, "/api/routes/{id}/terrain", "Give a route its heights", query: [Self.fileName],
        body: file, answer: "The route or, if it has been ridden to its end, a copy of it"
      ) { request -> RouteListing in
        let upload = try request.upload()
        defer { withExtendedLifetime(upload) {} }
        let id = try await library.addTerrain(
          toRoute: request.pathInteger("id"), path: upload.path, name: request.query("name") ?? "")
        return try await library.routeListing(id: id, athleteId: nil)
      },
      Route(
        .get, "/api/cities/{id}/ground", "Read the ground of a whole city, for the horizon",
        answer: "The ground"
      ) { CityGround(ground: try await library.ground(cityId: $0.pathInteger("id"))) },
    ]
  }

  private func editing(_ kind: RoadKind, at path: String) -> [Route] {
    [
      Route(.patch, path, "Rename a \(kind)", body: .json(NewName.self)) { request in
        try await library.rename(
          kind, id: request.pathInteger("id"), to: request.decode(NewName.self).name)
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

private struct NewName: JSONObject, Decodable {
  let name: String
  static func list(_ fields: inout JSONFields<Self>) { fields.add("name", "The new name", \.name) }
}

private struct CityGround: JSONObject {
  let ground: HeightGrid?
  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("ground", "At most 129 points on a side. A flat city has none", \.ground)
  }
}

private struct RouteList: JSONObject {
  let routes: [RouteListing]
  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("routes", "Each route", \.routes)
  }
}

private struct CityList: JSONObject {
  let cities: [CityListing]
  static func list(_ fields: inout JSONFields<Self>) { fields.add("cities", "Each city", \.cities) }
}

private struct Scoreboard: JSONObject {
  let scores: [ShiftScore]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add(
      "scores", "Of all athletes: the 20 best finished shifts on hills, then the 20 best flat ones",
      \.scores)
  }
}
