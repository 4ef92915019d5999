/// Joins the controllers: what the ride wants goes in, and what this machine can take comes out.
struct TrainerControl: Sendable {
  enum Demand: Equatable {
    /// The power that is due after the trainer's lag.
    case power(watts: Double)
    case heartRate(bpm: Double)
    case resistance(fraction: Double)
    case grade(Grade)
  }

  /// What the controllers see of the ride.
  struct Situation {
    var capabilities: TrainerCapabilities
    var measured: Measurements
    var settings: RideSettings
    var options: RideOptions
    var lowestWantedRpm: Double?
    /// The time since the last call.
    var seconds: Double
  }

  private(set) var match: PowerMatch
  private(set) var lag: TrainerLag
  private(set) var hold: HeartRateHold?
  private(set) var isMatching = false
  var release = SpiralRelease()
  private var levels = LevelSteering()
  private var gears: VirtualGears
  private let ftp: Power

  init(ftp: Power, physics: RoadPhysics, match: PowerMatch.Memory, lagSeconds: Double) {
    self.ftp = ftp
    self.match = PowerMatch(match)
    lag = TrainerLag(seconds: lagSeconds)
    gears = VirtualGears(physics: physics)
  }

  mutating func target(for demand: Demand, in situation: Situation) -> TrainerTarget? {
    let can = situation.capabilities
    isMatching = false
    if case .heartRate = demand {} else { hold = nil }
    switch demand {
    case .power(let watts):
      return target(watts: watts, in: situation)
    case .heartRate(let bpm):
      let measured = situation.measured
      let start = (measured.watts ?? 0).clamped(to: (0.45 * ftp.watts)...(0.75 * ftp.watts))
      var hold = hold ?? HeartRateHold(from: start, ftp: ftp)
      let watts = hold.watts(
        forBpm: bpm, bpm: measured.bpm, ceilingWatts: situation.settings.ceilingWatts,
        isWorking: measured.isMoving == true && release.isEngaged, seconds: situation.seconds)
      self.hold = hold
      return target(watts: watts, in: situation)
    case .resistance(let fraction):
      leaveERG()
      return Self.brake(fraction, on: can)
    case .grade(let road):
      leaveERG()
      let percent = gears.grade(
        for: road, gear: situation.settings.gear, speed: situation.measured.flywheel,
        seconds: situation.seconds
      ).percent
      if can.takesGrade { return .grade(Grade(percent: percent.rounded(places: 1))) }
      return Self.brake(0.25 + percent / 20, on: can)
    }
  }

  private mutating func leaveERG() {
    lag.observe(asked: nil, measured: nil, elapsed: 0)
    release = SpiralRelease()
  }

  private mutating func target(watts wanted: Double, in situation: Situation) -> TrainerTarget? {
    let (measured, seconds, can) = (situation.measured, situation.seconds, situation.capabilities)
    let watts = release.watts(
      for: wanted, rpm: situation.options.spiralRelease && can.takesPower ? measured.rpm : nil,
      lowestWantedRpm: situation.lowestWantedRpm, seconds: seconds)
    let isHolding = release.isEngaged && measured.isMoving == true
    guard can.takesPower else {
      let fraction = levels.fraction(
        for: wanted, measured: isHolding ? measured.watts : nil, levels: can.resistanceLevels,
        seconds: seconds)
      return Self.brake(fraction, on: can)
    }
    lag.observe(asked: isHolding ? wanted : nil, measured: measured.watts, elapsed: seconds)

    // A meter that drops out leaves what was learned in force, so that the load does not jump.
    let keepsMatch = match.memory.hasLearned && !measured.prefersTrainerPower
    isMatching = situation.options.powerMatch && (measured.meterWatts != nil || keepsMatch)
    guard isMatching else { return .power(Power(watts: watts.rounded())) }
    // A trainer at the end of its brake's range, or out of reach, is not doing what it is asked.
    let asked = wanted / match.memory.ratio
    let obeys = measured.isTrainerHeard && abs((measured.trainerWatts ?? asked) - asked) < asked / 4
    let isWorking = measured.isMoving == true && !release.isReleased
    let matched = match.watts(
      for: wanted, meterWatts: isWorking ? measured.meterWatts : nil, obeys: isHolding && obeys,
      lag: lag.seconds,
      seconds: seconds)
    return .power(Power(watts: (wanted > 0 ? matched * watts / wanted : 0).rounded()))
  }

  /// A fixed brake, or a slope that stands in for one.
  private static func brake(_ fraction: Double, on can: TrainerCapabilities) -> TrainerTarget? {
    let fraction = fraction.clamped(to: 0...1)
    if can.takesResistance { return .resistance(fraction: fraction.rounded(places: 3)) }
    return can.takesGrade ? .grade(Grade(percent: (fraction * 12).rounded(places: 1))) : nil
  }
}
