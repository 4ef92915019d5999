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
    /// Whether the load can stall the athlete, as a bike's can and a rower's cannot.
    var canStall: Bool
    /// The time since the last call.
    var seconds: Double
  }

  private(set) var match: PowerMatch
  private(set) var lag: TrainerLag
  private(set) var hold: HeartRateHold?
  private(set) var isMatching = false
  var release = SpiralRelease()
  /// Whether the release makes the load lighter than it would be.
  private(set) var isHoldingBack = false
  private(set) var levels = LevelSteering()
  private(set) var gears: VirtualGears
  var ftp: Power

  init(ftp: Power, physics: RoadPhysics, match: PowerMatch.Memory, lagSeconds: Double) {
    self.ftp = ftp
    self.match = PowerMatch(match)
    lag = TrainerLag(seconds: lagSeconds)
    gears = VirtualGears(physics: physics)
  }

  /// The one way by which a load reaches the trainer.
  mutating func target(for demand: Demand, in situation: Situation) -> TrainerTarget? {
    isMatching = false
    if case .heartRate = demand {} else { hold = nil }
    let wanted = fullTarget(for: demand, in: situation)
    let allowed = wanted.map(release.allowed)
    isHoldingBack = release.isReleased && allowed != wanted
    return switch allowed {
    case .power(let power): .power(Power(watts: power.watts.rounded()))
    case .resistance(let fraction): .resistance(fraction: fraction.rounded(places: 3))
    case .grade(let grade): .grade(Grade(percent: grade.percent.rounded(places: 1)))
    case nil: nil
    }
  }

  /// Whether the rider is turning the full load well, so that the readings tell what it is worth.
  func isSteady(_ measured: Measurements) -> Bool {
    release.isEngaged && !release.isInTrouble && measured.isMoving == true
  }

  private mutating func fullTarget(for demand: Demand, in situation: Situation) -> TrainerTarget? {
    let can = situation.capabilities
    switch demand {
    case .power(let watts):
      return target(watts: watts, in: situation)
    case .heartRate(let bpm):
      let measured = situation.measured
      let start = (measured.watts ?? 0).clamped(to: (0.45 * ftp.watts)...(0.75 * ftp.watts))
      var hold = hold ?? HeartRateHold(from: start, ftp: ftp)
      let watts = hold.watts(
        forBpm: bpm, bpm: measured.bpm, ceilingWatts: situation.settings.ceilingWatts,
        isWorking: isSteady(measured) && !levels.isStopped, seconds: situation.seconds)
      self.hold = hold
      return target(watts: watts, in: situation)
    case .resistance(let fraction):
      watchFixedLoad(in: situation)
      return Self.brake(fraction, on: can)
    case .grade(let road):
      watchFixedLoad(in: situation)
      gears.follow(situation.measured.flywheel, for: situation.seconds)
      let grade = gears.grade(for: road, gear: situation.settings.gear)
      return can.takesGrade ? .grade(grade) : Self.brake(0.25 + grade.percent / 20, on: can)
    }
  }

  private mutating func watchFixedLoad(in situation: Situation) {
    lag.observe(asked: nil, measured: nil, elapsed: 0)
    watchRider(for: .stall, in: situation)
  }

  private mutating func watchRider(for risk: Pedalling.Risk, in situation: Situation) {
    release.watch(
      situation.measured,
      risk: situation.options.spiralRelease && situation.canStall ? risk : .none,
      lowestWantedRpm: situation.lowestWantedRpm, seconds: situation.seconds)
  }

  private mutating func target(watts wanted: Double, in situation: Situation) -> TrainerTarget? {
    let (measured, seconds, can) = (situation.measured, situation.seconds, situation.capabilities)
    watchRider(for: .spiral(watts: wanted), in: situation)
    guard can.takesPower else {
      if release.isReleased { levels.forgetFading(wanted: wanted) }
      let fraction = levels.fraction(
        for: wanted, measured: isSteady(measured) ? measured : nil, levels: can.resistanceLevels,
        seconds: seconds)
      return Self.brake(fraction, on: can)
    }
    let isHolding = isSteady(measured)
    lag.observe(asked: isHolding ? wanted : nil, measured: measured.watts, elapsed: seconds)

    // A meter that drops out leaves what was learned in force, so that the load does not jump.
    let keepsMatch = match.memory.hasLearned && !measured.prefersTrainerPower
    isMatching = situation.options.powerMatch && (measured.meterWatts != nil || keepsMatch)
    guard isMatching else { return .power(Power(watts: wanted)) }
    // A trainer at the end of its brake's range, or out of reach, is not doing what it is asked.
    let asked = wanted / match.memory.ratio
    let obeys = measured.isTrainerHeard && abs((measured.trainerWatts ?? asked) - asked) < asked / 4
    let isWorking = measured.isMoving == true && !release.isReleased
    let matched = match.watts(
      for: wanted, meterWatts: isWorking ? measured.meterWatts : nil, obeys: isHolding && obeys,
      lag: lag.seconds, seconds: seconds)
    return .power(Power(watts: wanted > 0 ? matched : 0))
  }

  /// A fixed brake, or a slope that stands in for one.
  private static func brake(_ fraction: Double, on can: TrainerCapabilities) -> TrainerTarget? {
    let fraction = fraction.clamped(to: 0...1)
    if can.takesResistance { return .resistance(fraction: fraction) }
    return can.takesGrade ? .grade(Grade(percent: fraction * 12)) : nil
  }
}

// MARK: - Changing the mode

// In each of these, `watts` is the rider's present power, and `brake` the present fixed brake.
extension TrainerControl {
  /// Starts to hold a power.
  mutating func takeOver(
    from watts: Double, brake: Double?, towards wanted: Double, on can: TrainerCapabilities
  ) {
    if can.takesPower {
      release.ease(from: watts, to: wanted)
    } else if let brake {
      levels = LevelSteering(from: brake, taking: watts)
    }
  }

  mutating func holdHeartRate(from watts: Double, brake: Double?, on can: TrainerCapabilities) {
    hold = HeartRateHold(from: watts, ftp: ftp)
    takeOver(from: watts, brake: brake, towards: watts, on: can)
  }

  /// The slope that feels like the present load.
  func grade(taking watts: Double?, brake: Double?, speed: Speed?, on can: TrainerCapabilities)
    -> Grade?
  {
    guard can.takesGrade else { return brake.map { Grade(percent: ($0 - 0.25) * 20) } }
    return watts.map { gears.grade(taking: Power(watts: $0), at: speed) }
  }
}
