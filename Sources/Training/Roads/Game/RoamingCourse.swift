import Training
import WatthouseBasics

/// Riding about a city with nowhere to be.
package struct RoamingCourse: StreetCourse {
  package private(set) var rider: StreetRider

  /// The seed picks the start. `ridden` holds the edges of earlier rides.
  package init(city: City, seed: Int, ridden: Set<Int> = [], progress: CourseProgress = .init()) {
    var dice = Dice(seed: seed)
    let start = city.startingStop(dice: &dice)
    rider = StreetRider(city: city, at: start, known: ridden, progress: progress)
  }

  package var name: String { "Roaming \(rider.city.name)" }
  package var isFinished: Bool { false }
  package var progress: CourseProgress { rider.progress }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", always: "roam")
    fields.include { StreetView(rider: $0.rider, suggested: nil) }
  }

  package mutating func advance(by distance: Distance, over time: Duration) -> [String] {
    let before = Int(rider.discoveredMetres / 5000)
    _ = rider.advance(metres: distance.metres)
    let after = Int(rider.discoveredMetres / 5000)
    return after > before ? ["\(after * 5) kilometres of new streets"] : []
  }

  package mutating func steer(_ choice: String) { rider.steer(choice) }
}
