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
    try await changing(.city, id: id) {
      let flat = try await city(id: id, withHills: false)
      let hills = try await importing(files[0].name) { () -> [UInt8] in
        var (city, terrain) = (flat, Terrain())
        for (path, name) in files {
          terrain.squares.merge(try Terrain(path: path, name: name).squares) { $1 }
        }
        try city.addHills(from: terrain)
        return city.hills?.bytes ?? []
      }
      return try await store.write { try $0.setHills(hills, cityId: id) }
    }
  }

  /// Gives a route its heights from a terrain file. A route that has been ridden to its end stays
  /// as it is, with its times, and a copy gets the heights.
  /// - Returns: The id of the route that has them.
  package func addTerrain(toRoute id: Int, path: String, name: String) async throws -> Int {
    var changed = id
    try await changing(.route, id: id) {
      let route = try await route(id: id)
      let stored = try await importing(name) {
        try StoredRoute(
          route.track(on: Terrain(path: path, name: name)), name: route.name + " with terrain")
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
