/// Gears for a bike that stays in one real gear, on any trainer that simulates a slope.
///
/// A higher gear is a bike that goes faster at the same cadence. The trainer gets the slope on
/// which the flywheel's real speed takes the power of that faster bike.
struct VirtualGears: Sendable {
  static let range = 1.0...24.0
  /// The gear that leaves the slope as it is.
  static let neutral = 12.0

  private let physics: RoadPhysics
  private var flywheel = Smoothed(overSeconds: 3)

  init(physics: RoadPhysics) { self.physics = physics }

  mutating func follow(_ speed: Speed?, for seconds: Double) {
    flywheel.follow(Self.metresPerSecond(speed), for: seconds)
  }

  /// The trainer's slope on which its flywheel takes this power.
  func grade(taking power: Power, at speed: Speed?) -> Grade {
    physics.grade(taking: power, at: Speed(metresPerSecond: Self.metresPerSecond(speed)))
  }

  /// The trainer's slope, by default at the speed that has been followed.
  func grade(for road: Grade, gear: Double, at speed: Speed? = nil) -> Grade {
    let real = Self.metresPerSecond(speed ?? flywheel.value.map(Speed.init))
    let shifts = Int(saturating: gear - Self.neutral)
    guard shifts != 0 else { return road }
    // Each gear is 6% from the next.
    let ratio = (0..<abs(shifts)).reduce(1.0) { ratio, _ in shifts > 0 ? ratio * 1.06 : ratio / 1.06
    }
    let power = physics.power(at: Speed(metresPerSecond: real * ratio), on: road)
    var geared = physics.grade(taking: power, at: Speed(metresPerSecond: real))
    // Where the hill drives the bike, a higher gear still must not feel lighter.
    geared = shifts > 0 ? max(geared, road) : min(geared, road)
    return geared
  }

  private static func metresPerSecond(_ flywheel: Speed?) -> Double {
    (flywheel?.metresPerSecond ?? 7).clamped(to: 4...12)
  }
}
