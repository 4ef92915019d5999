import Training
import WatthouseBasics
import WatthouseRoads
import WatthouseSQLite

/// A city as its rows hold it. Making one is slow, so do it outside a transaction.
package struct StoredCity: Sendable {
  fileprivate let name: String
  fileprivate let metres: Double
  fileprivate let overview: String
  fileprivate let streets: [UInt8]
  fileprivate let fingerprint: Int
  fileprivate let tiles: [(key: Cell, value: [UInt8])]

  package init(_ built: BuiltCity) {
    name = built.city.name
    metres = built.city.streetMetres
    overview = built.overview.json.text
    streets = built.city.bytes
    fingerprint = built.city.identity.fingerprint
    tiles = built.tiles.sorted { ($0.key.x, $0.key.y) < ($1.key.x, $1.key.y) }
  }
}

/// A city as a list shows it.
package struct CityListing: JSONObject {
  package let id: Int
  let name: String
  let metres: Double
  let riddenMetres: Double
  let hasHills: Bool

  private var isBuiltIn: Bool { id == CourseChoice.townId }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "Its id", \.id)
    fields.add("name", "What it is called", \.name)
    fields.add("built_in", "Whether it comes with the program", \.isBuiltIn)
    fields.add("distance_m", "The length of the streets that the game uses") { $0.metres.rounded() }
    fields.add("ridden_m", "How much of that the athlete has ridden") { $0.riddenMetres.rounded() }
    fields.add("has_hills", "False until it is given terrain", \.hasHills)
    fields.add("attribution", "The credit to show with its map") {
      $0.isBuiltIn ? nil : "© OpenStreetMap contributors"
    }
    fields.add("tile_m", "The side of a tile") { _ in Tile.sideMetres }
  }
}

extension Store {
  /// Rides wait for the write lock, so a city's tiles go in a few at a time.
  private static let tilesPerWrite = 500

  /// Adds a city, unless one with the same streets is there already.
  package func add(_ city: StoredCity, at unixTime: Int) async throws -> (id: Int, isNew: Bool) {
    let (id, isNew) = try await write { try $0.begin(city, at: unixTime) }
    guard isNew else { return (id, false) }
    do {
      for start in stride(from: 0, to: city.tiles.count, by: Self.tilesPerWrite) {
        try await write { database in
          for (cell, features) in city.tiles[start...].prefix(Self.tilesPerWrite) {
            try database.run(
              "INSERT INTO city_tile VALUES (\(id), \(cell.x), \(cell.y), \(features))")
          }
        }
      }
      try await write { try $0.run("UPDATE city SET unfinished_since = NULL WHERE id = \(id)") }
    } catch {
      _ = try? await write { try $0.delete(.city, id: id) }
      throw error
    }
    return (id, true)
  }
}

extension Database {
  fileprivate func begin(_ city: StoredCity, at now: Int) throws -> (Int, Bool) {
    let known: Int? = try value(
      "SELECT id FROM city WHERE fingerprint = \(city.fingerprint) AND unfinished_since IS NULL")
    if let known { return (known, false) }
    // What an import left when it was killed. Another process may be at work on a newer one.
    try run("DELETE FROM city WHERE unfinished_since < \(now - 3600)")
    try run(
      """
      INSERT INTO city VALUES (NULL, \(city.fingerprint), \(city.name), \(now), \(city.metres),
        \(city.overview), \(city.streets))
      """)
    return (lastInsertedID, true)
  }

  /// What `City(name:bytes:)` takes.
  package func cityStreets(id: Int) throws -> (name: String, bytes: [UInt8])? {
    try row("SELECT name, streets FROM city WHERE id = \(id) AND unfinished_since IS NULL") {
      try ($0[0], $0[1])
    }
  }

  /// What `City.addHills(bytes:)` takes.
  package func hillBytes(cityId: Int) throws -> [UInt8]? {
    try value("SELECT heights FROM city_hills WHERE city_id = \(cityId)")
  }

  /// A number that changes with a city's hills, and is 0 without any. `nil` if there is no such city.
  package func hillsVersion(cityId: Int) throws -> Int? {
    try value(
      """
      SELECT coalesce((SELECT id FROM city_hills WHERE city_id = city.id), 0)
      FROM city WHERE id = \(cityId) AND unfinished_since IS NULL
      """)
  }

  /// Returns whether there is such a city.
  package func setHills(_ bytes: [UInt8], cityId: Int) throws -> Bool {
    try run(
      "INSERT OR REPLACE INTO city_hills SELECT NULL, id, \(bytes) FROM city WHERE id = \(cityId)")
      > 0
  }

  /// The JSON text of a `CityOverview`.
  package func cityOverview(id: Int) throws -> String? {
    try value("SELECT overview FROM city WHERE id = \(id) AND unfinished_since IS NULL")
  }

  package func tileBytes(cityId: Int, at cell: Cell) throws -> [UInt8]? {
    try value(
      "SELECT features FROM city_tile WHERE city_id = \(cityId) AND x = \(cell.x) AND y = \(cell.y)"
    )
  }

  package func riddenEdges(cityId: Int, athleteId: Int) throws -> Set<Int> {
    let lists = try rows(
      "SELECT new_edges FROM city_ride \(SQL.joinRides(of: athleteId)) WHERE city_id = \(cityId)"
    ) { EdgeList(try $0[0] as String).edges }
    return Set(lists.joined())
  }

  /// The built-in town, and then the imported cities in the order of their names.
  package func cityListings(athleteId: Int, town: City) throws -> [CityListing] {
    try rows(
      """
      SELECT *, (SELECT total(new_m) FROM city_ride \(SQL.joinRides(of: athleteId))
        WHERE city_id = place.id),
        id = \(CourseChoice.townId) OR id IN (SELECT city_id FROM city_hills)
      FROM (SELECT \(CourseChoice.townId) AS id, \(town.name) AS name, \(town.streetMetres)
        UNION ALL SELECT id, name, street_m FROM city WHERE unfinished_since IS NULL) AS place
      ORDER BY id != \(CourseChoice.townId), name, id
      """
    ) {
      try CityListing(id: $0[0], name: $0[1], metres: $0[2], riddenMetres: $0[3], hasHills: $0[4])
    }
  }
}
