/// Finds the fixed brake that takes the power which the rider was giving in another mode.
///
/// No trainer tells what its brake is worth, so it starts from a light guess and corrects that.
struct BrakeSearch: Sendable {
  private static let guessedSpanWatts = 600.0

  private let watts: Double
  private let rpm: Double?
  private var steering: LevelSteering
  /// Long enough for three corrections.
  private var secondsLeft = 18.0

  var isOver: Bool { secondsLeft <= 0 }

  init(watts: Double, rpm: Double?) {
    self.watts = watts
    self.rpm = rpm
    steering = LevelSteering(
      from: ((watts - 50) / Self.guessedSpanWatts).clamped(to: 0...0.6),
      spanWatts: Self.guessedSpanWatts)
  }

  /// `measured` is `nil` while the rider is not pedalling well.
  mutating func percent(measured: Measurements?, levels: Int?, seconds: Double) -> Double {
    secondsLeft -= seconds
    // A rider who spins faster wants more power, and not a lighter brake.
    var measured = measured
    if let rpm, let now = measured?.rpm, let power = measured?.watts, now > 0 {
      measured?.watts = power * rpm / now
      measured?.rpm = rpm
    }
    let fraction = steering.fraction(
      for: watts, measured: measured, levels: levels, seconds: seconds)
    return (100 * fraction).rounded()
  }
}
