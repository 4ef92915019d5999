import Training

/// A stretch of streets that follow each other, measured from its own start.
struct Road: Sendable {
  private let city: City
  private let arcs: [Arc]
  /// Where each arc begins. The first is at or before 0.
  private let starts: [Double]
  let metres: Double

  /// There is at least one arc, and `offset` is along the first.
  init(_ city: City, arcs: [Arc], from offset: Double, metres: Double) {
    self.city = city
    self.arcs = arcs
    self.metres = metres
    starts = arcs.dropLast().reduce(into: [-offset]) {
      $0.append($0[$0.count - 1] + city.graph.metres($1))
    }
  }

  func place(at metres: Double) -> (arc: Arc, offset: Double) {
    let index = max(0, starts.firstIndex(reaching: metres) { $0 } - 1)
    return (arcs[index], min(metres - starts[index], city.graph.metres(arcs[index])))
  }

  func gradePercent(at metres: Double) -> Double {
    let (arc, offset) = place(at: metres)
    return city.gradePercent(on: arc, at: offset)
  }
}

/// A ride along a road at one power.
struct Pace: Sendable {
  private static let stepSeconds = 0.25
  private static let mostSteps = 40_000

  /// The distance after each step.
  private var distances = [0.0]

  init(on road: Road, physics: RoadPhysics, power: Power, from speed: Speed) {
    var (speed, metres) = (speed, 0.0)
    while metres < road.metres, distances.count < Self.mostSteps {
      let grade = Grade(percent: road.gradePercent(at: metres))
      speed = physics.speed(after: .milliseconds(250), from: speed, at: power, on: grade)
      metres += speed.metresPerSecond * Self.stepSeconds
      distances.append(metres)
    }
  }

  var seconds: Double { Double(distances.count - 1) * Self.stepSeconds }
}
