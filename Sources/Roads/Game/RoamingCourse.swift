import JSON

/// A course on a city's streets, which are flat since maps have no heights.
protocol StreetCourse: Course {
  var rider: StreetRider { get }
}

extension StreetCourse {
  package var position: Position { rider.city.projection.position(rider.point) }
  package var altitudeMetres: Double? { nil }
  package var grade: Grade { Grade(percent: 0) }
}

/// Riding about a city with nowhere to be.
package struct RoamingCourse: StreetCourse {
  private(set) var rider: StreetRider

  /// The seed picks the start. `ridden` holds the edges of earlier rides.
  package init(city: City, seed: Int, ridden: Set<Int> = [], progress: JSON = .null) {
    var dice = Dice(seed: seed)
    let start = city.startingStop(dice: &dice)
    rider = StreetRider(city: city, at: start, known: ridden, progress: progress)
  }

  package var name: String { "Roaming \(rider.city.name)" }
  package var isFinished: Bool { false }
  package var status: JSON { JSON([("kind", "roam")]).merging(rider.status(suggesting: nil)) }
  package var progress: JSON { rider.progress }
  package var newEdges: Set<Int> { rider.discovered.edges }

  package mutating func advance(by distance: Distance, over time: Duration) -> [String] {
    let before = Int(rider.discoveredMetres / 5000)
    _ = rider.advance(metres: distance.metres)
    let after = Int(rider.discoveredMetres / 5000)
    return after > before ? ["\(after * 5) kilometres of new streets"] : []
  }

  package mutating func steer(_ choice: String) { rider.steer(choice) }
}
