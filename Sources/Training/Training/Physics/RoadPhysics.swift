/// How power becomes speed on a road in still air (Martin and others, 1998).
public struct RoadPhysics: Hashable, Sendable {
  private static let gravity = 9.80665

  /// Rider and bike together.
  public var mass: Mass
  /// The coefficient of rolling resistance. The default is for asphalt.
  public var rollingResistance = 0.004
  /// CdA in square metres. The default is for hands on the hoods.
  public var dragArea = 0.32
  /// In kilograms a cubic metre. The default is for sea level at 15 °C.
  public var airDensity = 1.225
  /// The share of the pedals' power that reaches the road.
  public var efficiency = 0.975

  /// A rider on a road bike.
  public init(rider: Mass = Mass(kilograms: 75), bike: Mass = Mass(kilograms: 8)) {
    mass = Mass(kilograms: rider.kilograms + bike.kilograms)
  }

  /// The power that holds a speed. It is negative where the rider would have to brake.
  public func power(at speed: Speed, on grade: Grade = Grade(percent: 0)) -> Power {
    let speed = speed.metresPerSecond
    return Power(watts: newtons(against: speed, on: grade) * speed / efficiency)
  }

  /// The speed that a power settles at.
  public func steadySpeed(at power: Power, on grade: Grade = Grade(percent: 0)) -> Speed {
    let speed = bisect(0...60) { speed in
      self.power(at: Speed(metresPerSecond: speed), on: grade).watts > max(power.watts, 0)
    }
    return Speed(metresPerSecond: speed)
  }

  /// The speed a moment later, with inertia and coasting. Keep `time` to about a tenth of a second.
  public func speed(after time: Duration, from speed: Speed, at power: Power, on grade: Grade)
    -> Speed
  {
    let (seconds, speed) = (time.inSeconds, speed.metresPerSecond)
    let force = newtons(against: speed, on: grade)
    // Stepping the energy avoids a division by the speed, but alone it never rolls off downhill.
    let joules = seconds * (efficiency * max(power.watts, 0) - force * speed)
    let driven = max(0, speed * speed + 2 * joules / mass.kilograms).squareRoot()
    let rolling = speed == 0 ? -force * seconds / mass.kilograms : 0
    return Speed(metresPerSecond: max(driven, rolling))
  }

  /// The slope on which a speed takes this power.
  package func grade(taking power: Power, at speed: Speed) -> Grade {
    Grade(percent: bisect(-40...40) { self.power(at: speed, on: Grade(percent: $0)) > power })
  }

  private func newtons(against speed: Double, on grade: Grade) -> Double {
    let slope = grade.percent / 100
    let cosine = 1 / (1 + slope * slope).squareRoot()
    let weight = mass.kilograms * Self.gravity
    return weight * cosine * (slope + rollingResistance) + airDensity * dragArea * speed * speed / 2
  }
}

/// The value in a range at which `isPast` turns true.
func bisect(_ range: ClosedRange<Double>, isPast: (Double) -> Bool) -> Double {
  var (low, high) = (range.lowerBound, range.upperBound)
  for _ in 0..<32 {
    let middle = (low + high) / 2
    if isPast(middle) { high = middle } else { low = middle }
  }
  return low
}
