/// The rule for the load: a rider who is in trouble or has stopped gets a light one, and a heavy one
/// returns only on evidence. Every target of a ride passes through here, and no command undoes it.
///
/// The name is from ERG mode, where a trainer brakes harder as the rider slows, which slows the
/// rider more.
struct SpiralRelease: Sendable {
  private static let returnSeconds = 5.0
  /// How long a verdict must last to count.
  private static let proofSeconds = 1.5
  /// A rider goes on pedalling through a drop-out, so the load stays, for a while.
  static let longestSilenceSeconds = 30.0

  /// The best sign that has shown trouble, for as long as the load is let go.
  private var cause: Pedalling.Sign?
  /// How much of the way from the light load to the target is in force.
  private var share = 0.0
  private var easingSeconds = returnSeconds
  private var pedalling = Pedalling()
  /// The sign of trouble that was last seen, unless better news has come since.
  private var trouble: Pedalling.Sign?
  private var troubleSeconds = 0.0
  private var soundSeconds = 0.0
  private var unknownSeconds = 0.0

  var isReleased: Bool { cause != nil }
  /// Whether the target is in force in full.
  var isEngaged: Bool { share == 1 }
  /// Whether the pedalling has collapsed, even if too briefly to let go.
  var isInTrouble: Bool { trouble != nil }

  /// Starts from the light load, as after a standstill.
  mutating func easeIn(overSeconds seconds: Double) { (share, easingSeconds) = (0, seconds) }

  /// Makes the way to a higher power start from the present one.
  mutating func ease(from watts: Double, to wanted: Double) {
    guard wanted > watts + 5 else { return }
    let light = Self.lightWatts(for: wanted)
    share = min(share, max(0, (watts - light) / (wanted - light)))
    easingSeconds = Self.returnSeconds
  }

  /// Takes the readings of the last `seconds`.
  mutating func watch(
    _ measured: Measurements, risk: Pedalling.Risk, lowestWantedRpm: Double?, seconds: Double
  ) {
    guard seconds > 0 else { return }
    var risk = risk
    if case .spiral(let watts) = risk { risk = .spiral(watts: eased(watts: watts)) }
    let verdict = pedalling.judge(
      measured, risk: risk, lowestWantedRpm: lowestWantedRpm, doubted: cause, seconds: seconds)
    switch verdict {
    case .failing(let sign): trouble = sign
    case .weak, .sound: trouble = nil
    case .unknown: break
    }
    troubleSeconds = trouble == nil ? 0 : troubleSeconds + seconds
    soundSeconds = verdict == .sound ? soundSeconds + seconds : 0
    unknownSeconds = verdict == .unknown ? unknownSeconds + seconds : 0

    // On a road, a few seconds of freewheeling are no trouble.
    if let trouble, troubleSeconds >= Self.proofSeconds * (risk == .stall ? 2 : 1) {
      letGo(because: trouble)
    } else if unknownSeconds >= Self.longestSilenceSeconds {
      letGo(because: .power)
    } else if isReleased {
      if soundSeconds >= Self.proofSeconds { (cause, easingSeconds) = (nil, Self.returnSeconds) }
    } else if verdict == .sound || verdict == .weak {
      share = min(1, share + seconds / easingSeconds)
    }
  }

  /// As much of a target as the rider may have now.
  func allowed(_ target: TrainerTarget) -> TrainerTarget {
    switch target {
    case .power(let power): .power(Power(watts: eased(watts: power.watts)))
    case .resistance(let fraction):
      .resistance(fraction: eased(fraction, light: min(0.4 * fraction, 0.1)))
    case .grade(let grade):
      .grade(Grade(percent: eased(grade.percent, light: min(grade.percent, 0))))
    }
  }

  private mutating func letGo(because sign: Pedalling.Sign) {
    (cause, share) = (min(cause ?? sign, sign), 0)
  }

  private static func lightWatts(for wanted: Double) -> Double { min(0.4 * wanted, 80) }

  private func eased(watts: Double) -> Double { eased(watts, light: Self.lightWatts(for: watts)) }

  private func eased(_ wanted: Double, light: Double) -> Double {
    isEngaged ? wanted : light + share * (wanted - light)
  }
}
