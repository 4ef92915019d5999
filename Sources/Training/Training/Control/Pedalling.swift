/// Judges from the readings whether the rider is turning the pedals well or is in trouble.
///
/// It goes by the cadence. Without one it goes by the speed and the power, each against what the
/// rider has lately been doing.
struct Pedalling: Sendable {
  /// What the pedalling is judged by, best first.
  enum Sign: Comparable, Sendable { case cadence, speed, power }

  enum Verdict: Equatable, Sendable {
    case failing(Sign)
    /// Good enough to keep a load, but not to get one back.
    case weak
    case sound
    case unknown
  }

  /// How readily a load gets the better of a rider.
  enum Risk: Equatable, Sendable {
    /// A held power: the brake grows harder as the rider slows.
    case spiral(watts: Double)
    /// A slope or a fixed brake, on which slow pedalling is usual.
    case stall
    /// Only a stop counts.
    case none
  }

  /// A cadence that has been missing this long from a moving rider is no longer waited for.
  private static let lostCadenceSeconds = 30.0

  /// Someone who always pedals slowly is not collapsing.
  private var usualRpm = Smoothed(overSeconds: 60, from: 80)
  private var usualSpeed = Smoothed(overSeconds: 60)
  private var usualWatts = Smoothed(overSeconds: 20)
  /// Some machines send a cadence that is always 0.
  private var hasHadCadence = false
  private var secondsWithoutCadence = 0.0

  /// - Parameters:
  ///   - lowestWantedRpm: The bottom of the step's cadence target, for low-cadence drills.
  ///   - doubted: The sign that showed trouble. A lesser one cannot show that it is over.
  mutating func judge(
    _ measured: Measurements, risk: Risk, lowestWantedRpm: Double?, doubted: Sign?, seconds: Double
  ) -> Verdict {
    // A stalled trainer can go on sending its last power. Only a speed could show otherwise.
    let mayBeStalled = measured.hasDoubtfulZeroRpm && measured.speed == nil
    let isCadenceMissing = measured.rpm == nil && measured.isMoving == true && !mayBeStalled
    secondsWithoutCadence = isCadenceMissing ? secondsWithoutCadence + seconds : 0
    if let rpm = measured.rpm, rpm > 0 {
      usualRpm.follow(rpm, for: seconds)
      hasHadCadence = true
    }
    if let speed = measured.speed?.metresPerSecond, speed > 1, doubted != .cadence {
      usualSpeed.follow(speed, for: seconds)
    }
    if let watts = measured.watts { usualWatts.follow(watts, for: seconds) }

    if let rpm = measured.rpm, hasHadCadence {
      return byCadence(rpm, risk: risk, lowestWanted: lowestWantedRpm)
    }
    guard let isMoving = measured.isMoving else { return .unknown }
    if doubted == .cadence, secondsWithoutCadence < Self.lostCadenceSeconds { return .unknown }

    // Some machines send a speed that is always 0.
    let speed = usualSpeed.value == nil ? nil : measured.speed?.metresPerSecond
    guard isMoving else { return .failing(speed == nil ? .power : .speed) }
    guard risk != .none else { return .sound }
    let wheel = speed.map { bySpeed($0, risk: risk) }
    if let wheel, wheel != .sound || doubted == .speed { return wheel }
    return measured.watts.map { byPower($0, risk: risk) } ?? wheel ?? .unknown
  }

  private func byCadence(_ rpm: Double, risk: Risk, lowestWanted: Double?) -> Verdict {
    let usual = min(usualRpm.value ?? 80, lowestWanted ?? .infinity)
    let limit = risk == .none ? 5 : (0.7 * usual).clamped(to: 33...50)
    if rpm < (risk == .stall ? 30 : limit) { return .failing(.cadence) }
    return rpm >= limit + 10 ? .sound : .weak
  }

  /// On a climb a wheel is meant to turn slowly.
  private func bySpeed(_ speed: Double, risk: Risk) -> Verdict {
    let limit = (0.55 * (usualSpeed.value ?? 0)).clamped(to: 1.5...5)
    if speed < limit, risk != .stall { return .failing(.speed) }
    return speed >= 1.2 * limit ? .sound : .weak
  }

  /// The lesser of the asked and the usual power is due, so that a slow trainer is not blamed on the
  /// rider.
  private func byPower(_ watts: Double, risk: Risk) -> Verdict {
    guard case .spiral(let asked) = risk else { return watts >= 15 ? .sound : .weak }
    let due = min(asked, usualWatts.value ?? 0)
    if watts < 0.5 * due { return .failing(.power) }
    return watts >= max(15, 0.7 * due) ? .sound : .weak
  }
}
