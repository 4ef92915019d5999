import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseMapFiles
import WatthouseRoads
import WatthouseStore
import WatthouseSystemCalls

/// A city's listing, with the streets that one athlete has ridden.
package struct CityDetails: JSONObject {
  let listing: CityListing
  let ridden: EdgeList
  let latitude: Double?
  let terrainSquares: [String]?

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.listing)
    fields.add("latitude_deg", "Of its middle") { $0.latitude?.rounded(places: 1) }
    fields.add("terrain_squares", "The HGT files that it needs, like N43E007", \.terrainSquares)
    fields.add("ridden_edges", "The gaps between their sorted numbers, in base 36, joined by dots")
    {
      $0.ridden.text
    }
  }
}

extension RoadLibrary {
  private static let town = Result { try Town.build() }
  /// One file at a time, as each can take hundreds of megabytes.
  private static let importLock = Locked(())

  /// Imports an OpenStreetMap extract, unless a city with the same streets is there already.
  /// - Parameter name: The file's name as the user knows it.
  package func addCity(path: String, name: String, title: String? = nil, crop: Crop? = nil)
    async throws -> (id: Int, isNew: Bool)
  {
    let hold = try store.holdForImport()
    defer { hold.release() }
    defer { Heap.trim() }
    let city = try await importing(name) {
      StoredCity(try BuiltCity(StreetMap(path: path, name: name, title: title, crop: crop)))
    }
    try Task.checkCancellation()
    return try await store.add(city, at: Int(LocalTime.unixNow))
  }

  /// Runs heavy work on a file, and blames any error on that file.
  func importing<Value: Sendable>(_ name: String, _ work: @escaping @Sendable () throws -> Value)
    async throws -> Value
  {
    Heap.keepNoLargeBlocks()
    defer { Heap.trim() }
    return try await offload {
      try Self.importLock.withLock { _ in
        do { return try work() } catch { throw Refusal.invalid("\(FileError(error, file: name))") }
      }
    }
  }

  private func builtInTown() async throws -> BuiltCity { try await offload { try Self.town.get() } }

  func city(id: Int, withHills: Bool = true) async throws -> City {
    if id == CourseChoice.townId {
      var town = try await builtInTown().city
      if !withHills { town.hills = nil }
      return town
    }
    let (streets, hills) = try await store.read {
      (try $0.cityStreets(id: id), withHills ? try $0.hillBytes(cityId: id) : nil)
    }
    guard let streets else { throw Self.missing(.city, id: id) }
    let city = try? await offload {
      var city = try City(name: streets.name, bytes: streets.bytes)
      if let hills { try city.addHills(bytes: hills) }
      return city
    }
    guard let city else { throw Self.damaged(.city, id: id) }
    return city
  }

  /// A screen asks many things about one city, so the last one is kept. Its name may be out of date.
  func keptCity(id: Int) async throws -> City {
    if id == CourseChoice.townId { return try await city(id: id) }
    guard let version = try await store.read({ try $0.hillsVersion(cityId: id) }) else {
      throw Self.missing(.city, id: id)
    }
    let loading = lastCity.withLock { last in
      if let last, last.key == [id, version] { return last.city }
      let loading = Task { try await city(id: id) }
      last = ([id, version], loading)
      return loading
    }
    do { return try await loading.value } catch {
      lastCity.withLock { $0 = nil }
      throw error
    }
  }

  /// A square with nothing in it has no features.
  package func tile(cityId: Int, at cell: Cell) async throws -> Tile {
    guard max(cell.x.magnitude, cell.y.magnitude) < 1 << 20 else { return try Tile(bytes: []) }
    let cells = [cell] + cell.surroundings(1).filter { $0 != cell }
    let (stored, hasHills): ([[UInt8]?], Bool)
    if cityId == CourseChoice.townId {
      let town = try await builtInTown()
      (stored, hasHills) = (cells.map { town.tiles[$0] }, true)
    } else {
      (stored, hasHills) = try await store.read { records in
        let hasHills = try records.hillsVersion(cityId: cityId) ?? 0 > 0
        let wanted = hasHills ? cells : [cell]
        return (try wanted.map { try records.tileBytes(cityId: cityId, at: $0) }, hasHills)
      }
    }
    let city = hasHills ? try await keptCity(id: cityId) : nil
    return try await offload {
      guard let tiles = try? stored.map({ try Tile(bytes: $0 ?? []) }) else {
        throw Self.damaged(.city, id: cityId)
      }
      var tile = tiles[0]
      if let city { tile.addHills(of: city, at: cell, neighbours: Array(tiles.dropFirst())) }
      return tile
    }
  }

  /// The built-in town, and then the imported cities in the order of their names.
  package func cityListings(athleteId: Int?) async throws -> [CityListing] {
    let town = try await builtInTown().city
    return try await store.read {
      try $0.cityListings(athleteId: $0.athlete(id: athleteId).id, town: town)
    }
  }

  package func cityDetails(id: Int, athleteId: Int?) async throws -> CityDetails {
    let listing = try await cityListings(athleteId: athleteId).first { $0.id == id }
    guard let listing else { throw Self.missing(.city, id: id) }
    let ridden = try await store.read {
      try $0.riddenEdges(cityId: id, athleteId: $0.athlete(id: athleteId).id)
    }
    // A damaged city must still be shown, so that it can be deleted.
    let city = try? await keptCity(id: id)
    let squares = id == CourseChoice.townId ? nil : try await offload { city?.terrainSquares }
    return CityDetails(
      listing: listing, ridden: EdgeList(edges: ridden), latitude: city?.latitude,
      terrainSquares: squares)
  }

  /// The JSON text of a `CityOverview`, which is stored ready to send.
  package func overview(cityId: Int) async throws -> String {
    if cityId == CourseChoice.townId { return try await builtInTown().overview.json.text }
    guard let text = try await store.read({ try $0.cityOverview(id: cityId) }) else {
      throw Self.missing(.city, id: cityId)
    }
    return text
  }
}
