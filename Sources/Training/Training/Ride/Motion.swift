/// Works out how fast the athlete goes, and how far.
struct Motion: Sendable {
  /// `nil` when nothing tells.
  private(set) var speed: Speed?
  private let physics: RoadPhysics
  /// The rowing machine's own total when it was last seen.
  private var odometer: Double?

  init(physics: RoadPhysics) { self.physics = physics }

  mutating func halt() { (speed, odometer) = (speed.map { _ in Speed(metresPerSecond: 0) }, nil) }

  /// The metres ridden in a step. A flywheel's speed depends on the gear, so power decides where
  /// there is any. Through a drop-out, the bike coasts.
  mutating func ride(_ measured: Measurements, on grade: Grade, for seconds: Double) -> Double? {
    let start = speed?.metresPerSecond ?? 0
    if measured.watts == nil, measured.speed != nil || start == 0 {
      speed = measured.speed
      return speed.map { $0.metresPerSecond * seconds }
    }
    var now = Speed(metresPerSecond: start)
    let power = Power(watts: measured.watts ?? 0)
    for _ in 0..<2 {
      now = physics.speed(after: .seconds(seconds / 2), from: now, at: power, on: grade)
    }
    speed = now
    return (start + now.metresPerSecond) / 2 * seconds
  }

  /// The metres rowed in a step: the monitor's own, so that 500 m end where it says.
  mutating func row(_ measured: Measurements, monitor: Readings?, for seconds: Double) -> Double? {
    let pace = monitor?.pacePer500Metres?.inSeconds
    speed =
      measured.speed ?? pace.map { Speed(metresPerSecond: 500 / $0) }
      ?? measured.watts.map { Ergometer.speed(at: Power(watts: $0)) }
    let total = monitor?.distance?.metres.within(0...1e9)
    defer { odometer = total }
    // A total that drops or leaps has restarted.
    if let total, let odometer, let metres = (total - odometer).within(0...50) { return metres }
    return speed.map { $0.metresPerSecond * seconds }
  }
}
