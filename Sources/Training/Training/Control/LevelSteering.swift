/// Steers a brake to a power.
///
/// It changes the level, waits for the brake, measures, and learns from each change how many
/// watts a level is worth. If the power does not answer the brake, it stops at a light level.
struct LevelSteering: Sendable {
  private struct Measurement {
    var fraction: Double
    var watts: Double
    /// The power that this brake would take at 90 rpm.
    var wattsAt90: Double
  }

  private static let settlingSeconds = 2.5
  private static let measuringSeconds = 3.0
  private static let lightFraction = 0.2
  /// The most that one correction adds to the brake.
  private static let largestRise = 0.3
  /// A whole brake that takes less than this is not working, or its power is not measured.
  private static let leastSpanWatts = 60.0

  /// The brake's setting, from 0 to 1.
  private var fraction: Double
  /// How many watts more the heaviest setting takes than the lightest, at the rider's cadence.
  private var spanWatts: Double
  private var clock = 0.0
  private var watts = Mean()
  private var rpm = Mean()
  private var lastWanted: Double?
  private var latest: Measurement?
  /// Where the power last showed that it follows the brake.
  private var proven: Measurement?
  /// Where it showed that it does not.
  private var unanswered: Measurement?

  /// Whether it has given up, until the power changes.
  var isStopped: Bool { unanswered != nil }

  /// - Parameter watts: What the brake takes at `fraction`, if that is known.
  init(from fraction: Double = lightFraction, taking watts: Double? = nil, spanWatts: Double = 400)
  {
    self.fraction = fraction
    self.spanWatts = spanWatts
    lastWanted = watts
  }

  /// The setting for a power. `measured` is `nil` while the rider is not pedalling well.
  mutating func fraction(for wanted: Double, measured: Measurements?, levels: Int?, seconds: Double)
    -> Double
  {
    let notch = 1 / Double((levels ?? 101).clamped(to: 2...101) - 1)
    let reference = lastWanted ?? wanted
    lastWanted = reference
    if !isStopped, abs(wanted - reference) > max(0.08 * reference, notch * spanWatts) {
      // A new step: go by the estimate at once.
      move(by: (wanted - reference) / spanWatts, notch: notch)
      lastWanted = wanted
    } else if let measured {
      clock += seconds
      if clock > Self.settlingSeconds, seconds > 0 {
        watts.add(measured.watts)
        rpm.add(measured.rpm)
      }
      if clock >= Self.settlingSeconds + Self.measuringSeconds { correct(to: wanted, notch: notch) }
    } else {
      restartMeasuring()
    }
    return (fraction / notch).rounded() * notch
  }

  /// Takes back what was added to make up for a fading cadence.
  mutating func forgetFading(wanted: Double) {
    guard let latest else { return }
    fraction = max(0, min(fraction, latest.fraction + (wanted - latest.wattsAt90) / spanWatts))
  }

  private mutating func correct(to wanted: Double, notch: Double) {
    let mean = watts.value ?? 0
    let now = Measurement(
      fraction: fraction, watts: mean, wattsAt90: mean * 90 / max(rpm.value ?? 90, 30))
    lastWanted = wanted
    guard isAnswered(now) else {
      unanswered = unanswered ?? now
      (latest, proven) = (nil, nil)
      fraction = min(fraction, (Self.lightFraction / notch).rounded(.down) * notch)
      return restartMeasuring()
    }
    unanswered = nil
    if let latest, abs(fraction - latest.fraction) > 0.1 {
      let span = (mean - latest.watts) / (fraction - latest.fraction)
      spanWatts += (span.clamped(to: 100...1500) - spanWatts) * 0.7
    }
    latest = now
    // Between two levels, stay on one: a brake that keeps changing is worse than a few watts.
    let isClose = abs(wanted - mean) <= max(0.7 * notch * spanWatts, 0.03 * wanted)
    let change = min(0.8 * (wanted - mean) / spanWatts, max(Self.largestRise, notch))
    move(by: isClose ? 0 : change, notch: notch)
  }

  private mutating func isAnswered(_ now: Measurement) -> Bool {
    guard now.watts >= 5 else { return false }
    if let unanswered {
      func differs(_ new: Double, _ old: Double) -> Bool { abs(new - old) > max(10, 0.1 * old) }
      return differs(now.watts, unanswered.watts) && differs(now.wattsAt90, unanswered.wattsAt90)
    }
    if let proven, now.fraction > proven.fraction {
      let rise = now.fraction - proven.fraction
      // Less than this is lost in the noise. But a full brake has no more to add.
      guard rise >= (now.fraction > 0.99 ? 0.1 : 0.25) else { return true }
      guard now.wattsAt90 - proven.wattsAt90 >= Self.leastSpanWatts * rise else { return false }
    }
    proven = now
    return true
  }

  private mutating func move(by change: Double, notch: Double) {
    fraction = (((fraction + change) / notch).rounded() * notch).clamped(to: 0...1)
    restartMeasuring()
  }

  private mutating func restartMeasuring() { (clock, watts, rpm) = (0, Mean(), Mean()) }
}
