/// Lets go of the load when cadence collapses in ERG mode, and brings it back smoothly.
///
/// A trainer holds its power by braking harder as the rider slows, which slows the rider more.
struct SpiralRelease: Sendable {
  private static let returnSeconds = 5.0

  private(set) var isReleased = false
  /// How much of the way from the light load to the target is in force.
  private var share = 1.0
  private var easingSeconds = returnSeconds
  /// For how long the cadence has been on the other side of the limit.
  private var crossedSeconds = 0.0
  /// Someone who always pedals slowly is not collapsing.
  private var habit = Smoothed(overSeconds: 60, from: 80)

  /// Whether the target is in force in full.
  var isEngaged: Bool { share == 1 }

  /// Starts from the light load, as after a standstill.
  mutating func easeIn(overSeconds seconds: Double = returnSeconds) {
    (isReleased, share, easingSeconds, crossedSeconds) = (false, 0, seconds, 0)
  }

  /// The power to hold.
  ///
  /// - Parameters:
  ///   - rpm: `nil` when it is unknown, which is no reason to let go.
  ///   - lowestWantedRpm: The bottom of the step's cadence target, for low-cadence drills.
  mutating func watts(for wanted: Double, rpm: Double?, lowestWantedRpm: Double?, seconds: Double)
    -> Double
  {
    if let rpm, rpm > 0 { habit.follow(rpm, for: seconds) }
    let usual = min(habit.value ?? 80, lowestWantedRpm ?? .infinity)
    let limit = (0.7 * usual).clamped(to: 33...50)
    let hasCrossed = isReleased ? (rpm ?? .infinity) >= limit + 10 : (rpm ?? .infinity) < limit
    crossedSeconds = hasCrossed ? crossedSeconds + seconds : 0
    if crossedSeconds >= 1.5 {
      let wasReleased = isReleased
      easeIn()
      isReleased = !wasReleased
    } else if !isReleased {
      share = min(1, share + seconds / easingSeconds)
    }
    let light = min(0.4 * wanted, 80)
    return isEngaged ? wanted : light + share * (wanted - light)
  }
}
