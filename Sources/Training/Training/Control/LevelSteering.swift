/// Steers a bike that has only resistance levels to a power.
///
/// It changes the level, waits for the brake, measures, and learns from each change how many
/// watts a level is worth.
struct LevelSteering: Sendable {
  private static let settlingSeconds = 2.5
  private static let measuringSeconds = 3.0

  /// The brake's setting, from 0 to 1.
  private var fraction = 0.2
  /// How many watts more the heaviest setting takes than the lightest, at the rider's cadence.
  private var spanWatts = 400.0
  private var clock = 0.0
  private var joules = 0.0
  private var lastWanted: Double?
  /// The latest measurement, and the setting that gave it.
  private var known: (fraction: Double, watts: Double)?

  /// The setting for a power. `measured` is `nil` while the rider is not pedalling.
  mutating func fraction(for wanted: Double, measured: Double?, levels: Int?, seconds: Double)
    -> Double
  {
    let notch = 1 / Double((levels ?? 101).clamped(to: 2...101) - 1)
    let reference = lastWanted ?? wanted
    lastWanted = reference
    if abs(wanted - reference) > max(0.08 * reference, notch * spanWatts) {
      // A new step: go by the estimate at once.
      move(by: wanted - reference, notch: notch)
      lastWanted = wanted
    } else if let measured {
      clock += seconds
      if clock > Self.settlingSeconds { joules += measured * seconds }
      if clock >= Self.settlingSeconds + Self.measuringSeconds {
        correct(joules / (clock - Self.settlingSeconds), to: wanted, notch: notch)
      }
    } else {
      (clock, joules) = (0, 0)
    }
    return (fraction / notch).rounded() * notch
  }

  private mutating func correct(_ watts: Double, to wanted: Double, notch: Double) {
    if let known, abs(fraction - known.fraction) > 0.1 {
      let span = (watts - known.watts) / (fraction - known.fraction)
      spanWatts += (span.clamped(to: 100...1500) - spanWatts) * 0.7
    }
    known = (fraction, watts)
    lastWanted = wanted
    // Between two levels, stay on one: a brake that keeps changing is worse than a few watts.
    let isClose = abs(wanted - watts) <= max(0.7 * notch * spanWatts, 0.03 * wanted)
    move(by: isClose ? 0 : 0.8 * (wanted - watts), notch: notch)
  }

  private mutating func move(by watts: Double, notch: Double) {
    fraction = (((fraction + watts / spanWatts) / notch).rounded() * notch).clamped(to: 0...1)
    (clock, joules) = (0, 0)
  }
}
