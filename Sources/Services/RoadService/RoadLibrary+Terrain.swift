import Training
import WatthouseBasics
import WatthouseMapFiles
import WatthouseRoads
import WatthouseStore
import WatthouseSystemCalls

extension RoadLibrary {
  /// Gives a city hills from terrain files, in place of any that it had.
  /// - Parameter files: At least one, each with its name as the user knows it.
  package func addTerrain(toCity id: Int, files: [(path: String, name: String)]) async throws {
    try await addTerrain(toCity: id, name: files[0].name) {
      var terrain = Terrain()
      for (path, name) in files {
        terrain.squares.merge(try Terrain(path: path, name: name).squares) { $1 }
      }
      return terrain
    }
  }

  /// - Parameter name: The file that an error is blamed on.
  package func addTerrain(
    toCity id: Int, name: String, terrain: @escaping @Sendable () throws -> Terrain
  ) async throws {
    try await changing(.city, id: id) {
      let flat = try await city(id: id, withHills: false)
      let hills = try await importing(name) { () -> [UInt8] in
        var city = flat
        try city.addHills(from: terrain())
        return city.hills?.bytes ?? []
      }
      return try await store.write { try $0.setHills(hills, cityId: id) }
    }
  }

  /// Gives a route its heights from a terrain file. A route that has been ridden to its end stays
  /// as it is, with its times, and a copy gets the heights.
  /// - Returns: The id of the route that has them.
  package func addTerrain(toRoute id: Int, path: String, name: String) async throws -> Int {
    try await addTerrain(toRoute: id, name: name) { try Terrain(path: path, name: name) }
  }

  package func addTerrain(
    toRoute id: Int, name: String, terrain: @escaping @Sendable () throws -> Terrain
  ) async throws -> Int {
    var changed = id
    try await changing(.route, id: id) {
      let route = try await route(id: id)
      let stored = try await importing(name) {
        try StoredRoute(route.track(on: terrain()), name: route.name + " with terrain")
      }
      changed = try await store.write { try $0.replaceOrCopy(routeId: id, with: stored) }
      return true
    }
    return changed
  }

  /// The ground of a whole city and around it, if it has hills.
  package func ground(cityId: Int) async throws -> HeightGrid? {
    guard let ground = try await keptCity(id: cityId).hills?.ground else { return nil }
    return try await offload { ground.coarse }
  }
}
