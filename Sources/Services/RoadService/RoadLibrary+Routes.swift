import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls

extension RoadLibrary {
  /// Adds a route, unless one with the same points is there already.
  package func add(_ track: Track) async throws -> (id: Int, isNew: Bool) {
    // Some planners name a track after its file.
    let isFileName = [".gpx", ".tcx", ".fit"].contains {
      track.name.dropFirst().lowercased().hasSuffix($0)
    }
    let name = String(track.name.dropLast(isFileName ? 4 : 0).unicodeScalars.prefix(200))
    let (points, listing) = try await offload {
      let points = track.storedPoints
      let route = try APIError.blamingRequest { try Route(Track(name: name, storedPoints: points)) }
      return (points, route.summary.merging(["drawing": route.drawing(mostSteps: 150)]).text)
    }
    let fingerprint = points.fingerprint
    return try await store.write { database in
      let known = try database.value(
        "SELECT id FROM route WHERE fingerprint = \(fingerprint)", as: Int.self)
      if let known { return (known, false) }
      try database.run(
        "INSERT INTO route VALUES (NULL, \(fingerprint), \(name), \(listing), \(points))")
      return (database.lastInsertedID, true)
    }
  }

  func route(id: Int) async throws -> WatthouseRoads.Route {
    let row = try await store.read {
      try $0.row("SELECT name, points FROM route WHERE id = \(id)") {
        (try $0[0] as String, try $0[1] as [UInt8])
      }
    }
    guard let (name, points) = row else { throw Self.missing(.route, id: id) }
    guard let route = try? await offload({ try Route(Track(name: name, storedPoints: points)) })
    else {
      throw Self.damaged(.route, id: id)
    }
    return route
  }

  /// Each route's summary, a sketch of it, and the athlete's best time, newest first.
  func routeListings(athleteId: Int?, only id: Int? = nil) async throws -> [JSON] {
    try await store.read { database in
      let efforts = Self.ridden(by: try database.athlete(id: athleteId).id)
      return try database.rows(
        """
        SELECT id, name, listing, (SELECT min(seconds) FROM route_effort \(efforts) WHERE route_id = route.id)
        FROM route WHERE id = coalesce(\(id), id) ORDER BY id DESC
        """
      ) { row in
        let best: Double? = try row[3]
        let own: JSON = [
          "id": try row[0] as Int, "name": try row[1] as String, "best_s": best?.rounded(places: 1),
        ]
        return try JSON(parsing: (row[2] as String).utf8).merging(own)
      }
    }
  }

  func ghost(routeId: Int, athleteId: Int) async throws -> Ghost? {
    try await store.read { database in
      let best: String? = try database.value(
        """
        SELECT activity_id FROM route_effort \(Self.ridden(by: athleteId))
        WHERE route_id = \(routeId) ORDER BY seconds LIMIT 1
        """)
      return try best.map { Ghost(try database.activity(id: $0).samples) }
    }
  }
}

extension Track {
  /// For each point, its step from the last in 10⁻⁷ degrees, then 0 for an unknown height, or 1 and
  /// the height in centimetres.
  fileprivate var storedPoints: [UInt8] {
    var bytes: [UInt8] = []
    var (latitude, longitude) = (0, 0)
    for point in points where point.position.isValid {
      let north = Int(saturating: point.position.latitude * 1e7)
      let east = Int(saturating: point.position.longitude * 1e7)
      bytes.append(zigzag: north - latitude)
      bytes.append(zigzag: east - longitude)
      (latitude, longitude) = (north, east)
      let height = point.altitudeMetres.flatMap { Int32(exactly: ($0 * 100).rounded()) }
      bytes.append(height == nil ? 0 : 1)
      if let height { bytes.append(zigzag: Int(height)) }
    }
    return bytes
  }

  fileprivate init(name: String, storedPoints: [UInt8]) throws {
    var reader = VarintReader(storedPoints)
    var (latitude, longitude) = (0.0, 0.0)
    var points: [Point] = []
    while !reader.isAtEnd {
      latitude += Double(try reader.signed())
      longitude += Double(try reader.signed())
      let height = try reader.unsigned() == 0 ? nil : Double(try reader.signed()) / 100
      let position = Position(latitude: latitude / 1e7, longitude: longitude / 1e7)
      points.append(Point(position: position, altitudeMetres: height))
    }
    self.init(name: name, points: points)
  }
}
