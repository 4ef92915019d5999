import Training
import WatthouseBasics

/// Riding about a city with nowhere to be.
package struct RoamingCourse: StreetCourse {
  private let entrant: Entrant
  private var navigator: Navigator

  /// The seed picks the start, unless the options do. `ridden` holds the edges of earlier rides.
  package init(
    city: City, seed: Int, options: CityOptions = .init(), ridden: Set<Int> = [],
    entrant: Entrant = .init(), progress: CourseProgress = .init()
  ) {
    self.entrant = entrant
    let start = city.startingStop(seed: seed, near: options.startM)
    navigator = Navigator(
      StreetRider(city: city, at: start, known: ridden, progress: progress),
      follows: options.autoFollow ?? false, guides: true, progress: progress)
    navigator.head(for: nil, keepsChoice: progress.path != nil)
  }

  package var rider: StreetRider { navigator.rider }
  package var name: String { "Roaming \(rider.city.name)" }
  package var isFinished: Bool { false }
  package var loadPercent: Double { 0 }
  package var progress: CourseProgress { navigator.progress }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kind", always: "roam")
    fields.include(\.entrant)
    fields.include { StreetView($0.navigator) }
  }

  package mutating func advance(by distance: Distance, over time: Duration) -> [String] {
    let before = Int(rider.discoveredMetres / 5000)
    _ = navigator.advance(metres: distance.metres)
    let after = Int(rider.discoveredMetres / 5000)
    return after > before ? ["\(after * 5) kilometres of new streets"] : []
  }

  package mutating func steer(_ choice: String) { navigator.steer(choice) }
}
