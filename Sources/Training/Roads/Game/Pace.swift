import Training

/// A ride along a road at one power.
struct Pace: Sendable {
  private static let stepSeconds = 0.25
  private static let mostSteps = 20_000

  let watts: Double
  /// The distance after each step.
  private var distances = [0.0]

  /// - Parameter loadPercent: A slope that is added to the road's, for a heavy parcel.
  init(
    on road: Road, physics: RoadPhysics, watts: Double, from speed: Double, loadPercent: Double = 0
  ) {
    self.watts = watts
    var (speed, metres) = (Speed(metresPerSecond: speed), 0.0)
    while metres < road.metres, distances.count < Self.mostSteps {
      let percent = max(Road.steepestDescentPercent, road.gradePercent(at: metres)) + loadPercent
      speed = physics.speed(
        after: .milliseconds(250), from: speed, at: Power(watts: watts), on: Grade(percent: percent)
      )
      metres += speed.metresPerSecond * Self.stepSeconds
      distances.append(metres)
    }
  }

  var seconds: Double { max(1, Double(distances.count - 1)) * Self.stepSeconds }

  func metres(after seconds: Double) -> Double {
    distances.interpolated(at: seconds / Self.stepSeconds)
  }

  /// A distance before the start, as after a wrong turn, counts at the mean speed.
  func seconds(to metres: Double) -> Double {
    guard metres < 0 else { return distances.fractionalIndex(of: metres) * Self.stepSeconds }
    return metres * seconds / max(1, distances[distances.count - 1])
  }
}

/// A delivery's road, ridden at the planned power and at others. It gives the deadline, the rival's
/// place, and the power that is still needed.
struct DeliveryPlan: Sendable {
  private static let shares = [0.4, 0.7, 1, 1.3, 1.8, 3]

  private let road: Road
  private let paces: [Pace]

  init(on road: Road, physics: RoadPhysics, watts: Double, from speed: Double, loadPercent: Double)
  {
    self.road = road
    paces = Self.shares.map {
      Pace(on: road, physics: physics, watts: watts * $0, from: speed, loadPercent: loadPercent)
    }
  }

  private var planned: Pace { paces[2] }

  /// With time for a trainer and its rider to come up to the power.
  var allowedSeconds: Double { (planned.seconds * 1.02 + 5).rounded(.up) }

  func neededWatts(metresToGo: Double, secondsLeft: Double) -> Double {
    let times = paces.map { $0.seconds(to: road.metres - metresToGo) - $0.seconds }
    return paces.map(\.watts).interpolated(at: times.fractionalIndex(of: -secondsLeft))
  }

  /// The rival arrives just as the time is up. The gap is positive when the rider is behind.
  func rival(after seconds: Double, of allowed: Double, metresToGo: Double) -> (
    place: Place, gapSeconds: Double
  ) {
    let stretch = allowed / planned.seconds
    let metres = min(road.metres, planned.metres(after: seconds / stretch))
    return (
      road.place(at: metres), seconds - planned.seconds(to: road.metres - metresToGo) * stretch
    )
  }
}
