import Synchronization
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

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.listing)
    fields.add("ridden_edges", "The gaps between their sorted numbers, in base 36, joined by dots")
    {
      $0.ridden.text
    }
  }
}

extension RoadLibrary {
  private static let town = Result { try BuiltCity(Town.map()) }
  /// One extract at a time, as each can take hundreds of megabytes.
  private static let importing = Mutex(())

  /// Imports an OpenStreetMap extract, unless a city with the same streets is there already.
  /// - Parameter name: The file's name as the user knows it.
  package func addCity(path: String, name: String) async throws -> (id: Int, isNew: Bool) {
    let hold = try store.holdForImport()
    defer { hold.release() }
    Heap.keepNoLargeBlocks()
    defer { Heap.trim() }
    return try await store.add(readCity(path: path, name: name), at: Int(LocalTime.unixNow))
  }

  private func readCity(path: String, name: String) async throws -> StoredCity {
    try await offload {
      try Self.importing.withLock { _ in
        do {
          return StoredCity(try BuiltCity(StreetMap(path: path, name: name)))
        } catch {
          throw Refusal.invalid("\(FileError(error, file: name))")
        }
      }
    }
  }

  private func builtInTown() async throws -> BuiltCity { try await offload { try Self.town.get() } }

  func city(id: Int) async throws -> City {
    if id == CourseChoice.townId { return try await builtInTown().city }
    guard let (name, bytes) = try await store.read({ try $0.cityStreets(id: id) }) else {
      throw Self.missing(.city, id: id)
    }
    guard let city = try? await offload({ try City(name: name, bytes: bytes) }) else {
      throw Self.damaged(.city, id: id)
    }
    return city
  }

  /// A square with nothing in it has no features.
  package func tile(cityId: Int, at cell: Cell) async throws -> Tile {
    let bytes: [UInt8]? =
      if cityId == CourseChoice.townId {
        try await builtInTown().tiles[cell]
      } else {
        try await store.read { try $0.tileBytes(cityId: cityId, at: cell) }
      }
    guard let tile = try? Tile(bytes: bytes ?? []) else { throw Self.damaged(.city, id: cityId) }
    return tile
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
    return CityDetails(listing: listing, ridden: EdgeList(edges: ridden))
  }

  /// The JSON text of a `CityOverview`, which is stored ready to send.
  package func overview(cityId: Int) async throws -> String {
    if cityId == CourseChoice.townId { return try await builtInTown().city.overview.json.text }
    guard let text = try await store.read({ try $0.cityOverview(id: cityId) }) else {
      throw Self.missing(.city, id: cityId)
    }
    return text
  }
}
