import FileDecoding
import MapFormats
import RideStore
import Synchronization
import SystemCalls
import WebAPI

extension RoadLibrary {
  static let townId = 0
  private static let town = Result { try BuiltCity(Town.map()) }
  /// One extract at a time, as each can take hundreds of megabytes.
  private static let importing = Mutex(())
  /// Rides wait for the write lock, so a city's tiles go in a few at a time.
  private static let tilesPerWrite = 500

  /// Imports an OpenStreetMap extract, unless a city with the same streets is there already.
  /// - Parameter name: The file's name as the user knows it.
  package func addCity(path: String, name: String) async throws -> (id: Int, isNew: Bool) {
    let hold = try store.holdForImport()
    defer { hold.release() }
    Heap.keepNoLargeBlocks()
    defer { Heap.trim() }
    return try await keep(readCity(path: path, name: name))
  }

  private func readCity(path: String, name: String) async throws -> StoredCity {
    try await offload {
      try Self.importing.withLock { _ in
        try APIError.blamingRequest { try StoredCity(path: path, name: name) }
      }
    }
  }

  private func keep(_ city: StoredCity) async throws -> (id: Int, isNew: Bool) {
    let (id, isNew) = try await store.write { try Self.begin(city, in: $0) }
    guard isNew else { return (id, false) }
    do {
      for start in stride(from: 0, to: city.tiles.count, by: Self.tilesPerWrite) {
        try await store.write { database in
          for (cell, features) in city.tiles[start...].prefix(Self.tilesPerWrite) {
            try database.run(
              "INSERT INTO city_tile VALUES (\(id), \(cell.x), \(cell.y), \(features))")
          }
        }
      }
      try await store.write {
        try $0.run("UPDATE city SET unfinished_since = NULL WHERE id = \(id)")
      }
    } catch {
      try? await delete(.city, id: id)
      throw error
    }
    return (id, true)
  }

  private static func begin(_ city: StoredCity, in database: Database) throws -> (Int, Bool) {
    let known: Int? = try database.value(
      "SELECT id FROM city WHERE fingerprint = \(city.fingerprint) AND unfinished_since IS NULL")
    if let known { return (known, false) }
    // What an import left when it was killed. Another process may be at work on a newer one.
    try database.run("DELETE FROM city WHERE unfinished_since < unixepoch() - 3600")
    try database.run(
      """
      INSERT INTO city VALUES (NULL, \(city.fingerprint), \(city.name), unixepoch(), \(city.metres),
        \(city.overview), \(city.streets))
      """)
    return (database.lastInsertedID, true)
  }

  private func builtInTown() async throws -> BuiltCity { try await offload { try Self.town.get() } }

  private func cityRow<Value: Sendable>(
    id: Int, _ columns: SQL, _ make: @escaping @Sendable (Row) throws -> Value
  ) async throws -> Value {
    let value = try await store.read {
      try $0.row("SELECT \(columns) FROM city WHERE id = \(id) AND unfinished_since IS NULL", make)
    }
    guard let value else { throw Self.missing(.city, id: id) }
    return value
  }

  func city(id: Int) async throws -> City {
    if id == Self.townId { return try await builtInTown().city }
    let (name, bytes) = try await cityRow(id: id, "name, streets") {
      (try $0[0] as String, try $0[1] as [UInt8])
    }
    guard let city = try? await offload({ try City(name: name, bytes: bytes) }) else {
      throw Self.damaged(.city, id: id)
    }
    return city
  }

  /// A square with nothing in it has no features.
  func tile(cityId: Int, at cell: Cell) async throws -> JSON {
    let bytes: [UInt8]? =
      if cityId == Self.townId {
        try await builtInTown().tiles[cell]
      } else {
        try await store.read {
          try $0.value(
            "SELECT features FROM city_tile WHERE city_id = \(cityId) AND x = \(cell.x) AND y = \(cell.y)"
          )
        }
      }
    guard let tile = try? Tile.json(bytes ?? []) else { throw Self.damaged(.city, id: cityId) }
    return tile
  }

  func riddenEdges(cityId: Int, athleteId: Int) async throws -> Set<Int> {
    try await store.read { database in
      let lists = try database.rows(
        "SELECT new_edges FROM city_ride \(Self.ridden(by: athleteId)) WHERE city_id = \(cityId)"
      ) { EdgeList(try $0[0] as String).edges }
      return Set(lists.joined())
    }
  }

  /// The built-in town, and then the imported cities in the order of their names.
  func cityListings(athleteId: Int?) async throws -> [JSON] {
    let town = try await builtInTown().city
    return try await store.read { database in
      let rides = Self.ridden(by: try database.athlete(id: athleteId).id)
      return try database.rows(
        """
        SELECT *, (SELECT total(new_m) FROM city_ride \(rides) WHERE city_id = place.id)
        FROM (SELECT \(Self.townId) AS id, \(town.name) AS name, \(town.streetMetres)
          UNION ALL SELECT id, name, street_m FROM city WHERE unfinished_since IS NULL) AS place
        ORDER BY id != \(Self.townId), name, id
        """
      ) { row -> JSON in
        let id: Int = try row[0]
        return [
          "id": id, "name": try row[1] as String, "built_in": id == Self.townId,
          "distance_m": (try row[2] as Double).rounded(),
          "ridden_m": (try row[3] as Double).rounded(),
          "attribution": id == Self.townId ? nil : "© OpenStreetMap contributors",
          "tile_m": Tile.sideMetres,
        ]
      }
    }
  }

  /// A city's listing, with the edges that the athlete has ridden.
  func cityDetails(id: Int, athleteId: Int?) async throws -> JSON {
    guard
      let listing = try await cityListings(athleteId: athleteId).first(where: { $0["id"].int == id }
      )
    else { throw Self.missing(.city, id: id) }
    let athleteId = try await store.read { try $0.athlete(id: athleteId).id }
    let ridden = try await riddenEdges(cityId: id, athleteId: athleteId)
    return listing.merging(["ridden_edges": EdgeList(edges: ridden).text])
  }

  /// As the text of a JSON object.
  func overview(cityId: Int) async throws -> String {
    if cityId == Self.townId { return try await builtInTown().city.overview.text }
    return try await cityRow(id: cityId, "overview") { try $0[0] }
  }

  /// The best finished shifts of everyone.
  func scores(cityId: Int, seed: Int?, jobs: Int?) async throws -> [JSON] {
    try await store.read { database in
      try database.rows(
        """
        SELECT score, athlete.name, seed, jobs, on_time, activity_id, listed_at FROM city_ride
        \(Self.counted)
        JOIN athlete ON athlete.id = athlete_id
        WHERE city_id = \(cityId) AND seed = coalesce(\(seed), seed) AND jobs = coalesce(\(jobs), jobs)
        ORDER BY score DESC, listed_at LIMIT 20
        """
      ) { row -> JSON in
        [
          "score": try row[0] as Int, "athlete": try row[1] as String, "seed": try row[2] as Int,
          "jobs": try row[3] as Int, "on_time": try row[4] as Int,
          "activity_id": try row[5] as String,
          "start": ISO8601.text(unixTime: try row[6]),
        ]
      }
    }
  }
}

/// A city as its rows hold it.
private struct StoredCity: Sendable {
  let name: String
  let metres: Double
  let overview: String
  let streets: [UInt8]
  let fingerprint: Int
  let tiles: [(key: Cell, value: [UInt8])]

  init(path: String, name file: String) throws {
    let built: BuiltCity
    do {
      built = try BuiltCity(StreetMap(path: path, name: file))
    } catch {
      throw FileError(error, file: file)
    }
    name = built.city.name
    metres = built.city.streetMetres
    overview = built.city.overview.text
    streets = built.city.bytes
    fingerprint = streets.fingerprint
    tiles = built.tiles.sorted { ($0.key.x, $0.key.y) < ($1.key.x, $1.key.y) }
  }
}
