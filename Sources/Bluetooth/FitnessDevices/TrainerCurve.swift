import FitnessUnits

/// The power that it takes to turn a trainer with a fixed brake, as a polynomial of the speed.
public struct TrainerCurve: Hashable, Sendable {
  package static let mostCoefficients = 8

  /// Watts are `c[0] + c[1] × v + c[2] × v² + …`, where `v` is in km/h.
  public var coefficients: [Double]

  /// Takes the coefficients, lowest power first, for speeds in km/h.
  public init(coefficients: [Double]) { self.coefficients = coefficients }

  /// The power at a speed. It is 0 at a standstill, and never negative or over 3000 W.
  public func power(at speed: Speed) -> Power {
    let watts = coefficients.reversed().reduce(0) { $0 * speed.metresPerSecond * 3.6 + $1 }
    let most = Readings.Limit.watts.upperBound
    return Power(watts: speed.metresPerSecond > 0 && watts > 0 ? min(watts, most) : 0)
  }

  /// Kinetic's Road Machine and Rock and Roll, which imitate a flat road.
  public static let kineticRoadMachine = Self(forMilesPerHour: [0, 5.244820, 0, 0.019168])
  /// Kinetic's Cyclone wind trainer.
  public static let kineticCyclone = Self(forMilesPerHour: [0, 6.481090, 0, 0.020106])
  /// The CycleOps Fluid2.
  public static let cycleOpsFluid2 = Self(forMilesPerHour: [0, 8.9788, -0.0137, 0.0115])

  /// The built-in curves, for menus and the command line.
  package static let named: [(id: String, name: String, curve: Self)] = [
    ("kinetic-road-machine", "Kinetic Road Machine", .kineticRoadMachine),
    ("kinetic-cyclone", "Kinetic Cyclone", .kineticCyclone),
    ("cycleops-fluid2", "CycleOps Fluid2", .cycleOpsFluid2),
  ]

  private init(forMilesPerHour coefficients: [Double]) {
    var scale = 1.0
    self.coefficients = coefficients.map { coefficient in
      defer { scale /= 1.609344 }
      return coefficient * scale
    }
  }
}
