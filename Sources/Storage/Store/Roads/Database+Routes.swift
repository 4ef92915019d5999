import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseSQLite

/// A route as a list shows it.
package struct RouteListing: JSONObject {
  package var id = 0
  var summary: RouteSummary
  package var drawing: RouteDrawing
  var bestSeconds: Double?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(StoredListing.init)
    fields.add("id", "Its id", \.id)
    fields.add("built_in", "Whether it comes with the program") { $0.id < 0 }
    fields.add("best_s", "The athlete's best time") { $0.bestSeconds?.rounded(places: 1) }
  }
}

/// The part of a listing that the column `listing` holds.
private struct StoredListing: JSONObject, Decodable {
  private enum CodingKeys: CodingKey { case drawing }

  let summary: RouteSummary
  let drawing: RouteDrawing

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.summary)
    fields.add("drawing", "Its line and heights, which are coarse in a list", \.drawing)
  }
}

extension StoredListing {
  init(_ listing: RouteListing) { self.init(summary: listing.summary, drawing: listing.drawing) }

  init(from decoder: any Decoder) throws {
    summary = try RouteSummary(from: decoder)
    drawing = try decoder.container(keyedBy: CodingKeys.self).decode(
      RouteDrawing.self, forKey: .drawing)
  }
}

/// A route as its row holds it. Making one is slow, so do it outside a transaction.
package struct StoredRoute: Sendable {
  fileprivate let name: String
  fileprivate let points: [UInt8]
  fileprivate var listing = ""
  fileprivate var fingerprint = 0

  /// It throws for a track that cannot be ridden.
  package init(_ track: Track, name: String) throws {
    self.init(name: name, points: track.storedPoints)
    let route = try route()
    listing =
      StoredListing(summary: route.summary, drawing: route.drawing(mostSteps: 150)).json.text
    fingerprint = points.fingerprint
  }

  fileprivate init(name: String, points: [UInt8]) {
    self.name = name
    self.points = points
  }

  package func route() throws -> Route { try Route(Track(name: name, storedPoints: points)) }
}

extension BuiltInRoute {
  fileprivate static let stored = Result {
    try allCases.map { try StoredRoute($0.track, name: $0.name) }
  }

  fileprivate func stored() throws -> StoredRoute { try Self.stored.get()[-rawValue - 1] }
}

extension Database {
  /// Adds a route, unless one with the same points is there already.
  package func add(_ route: StoredRoute) throws -> (id: Int, isNew: Bool) {
    let known: Int? = try value("SELECT id FROM route WHERE fingerprint = \(route.fingerprint)")
    if let known { return (known, false) }
    try run(
      """
      INSERT INTO route
      VALUES (NULL, \(route.fingerprint), \(route.name), \(route.listing), \(route.points))
      """)
    return (lastInsertedID, true)
  }

  /// Times hold only for the heights that they were ridden on, so a route that has any is left as
  /// it is. Returns the id of the route that has the new points.
  package func replaceOrCopy(routeId: Int, with route: StoredRoute) throws -> Int {
    let changed = try run(
      """
      UPDATE route SET listing = \(route.listing), points = \(route.points)
      WHERE id = \(routeId) AND id NOT IN (SELECT route_id FROM route_effort)
      """)
    return changed > 0 ? routeId : try add(route).id
  }

  package func storedRoute(id: Int) throws -> StoredRoute? {
    if let builtIn = BuiltInRoute(rawValue: id) { return try builtIn.stored() }
    return try row("SELECT name, points FROM route WHERE id = \(id)") {
      try StoredRoute(name: $0[0], points: $0[1])
    }
  }

  /// Newest first and then the built-in ones, with this athlete's best times.
  package func routeListings(athleteId: Int, only id: Int?) throws -> [RouteListing] {
    try rows(
      """
      SELECT id, name, listing,
        (SELECT min(seconds) FROM route_effort \(SQL.joinRides(of: athleteId)) WHERE route_id = route.id)
      FROM route WHERE id = coalesce(\(id), id) ORDER BY id DESC
      """
    ) { row in
      let builtIn = try BuiltInRoute(rawValue: row[0])?.stored()
      let text: String = try builtIn?.listing ?? row[2]
      let stored = try JSON.decode(StoredListing.self, from: text.utf8)
      var listing = try RouteListing(
        id: row[0], summary: stored.summary, drawing: stored.drawing, bestSeconds: row[3])
      listing.summary.name = try builtIn?.name ?? row[1]
      return listing
    }
  }

  /// The athlete's fastest ride of the whole route.
  package func ghost(routeId: Int, athleteId: Int) throws -> Ghost? {
    let best: String? = try value(
      """
      SELECT activity_id FROM route_effort \(SQL.joinRides(of: athleteId))
      WHERE route_id = \(routeId) ORDER BY seconds LIMIT 1
      """)
    return try best.map { Ghost(try activity(id: $0).samples) }
  }
}
