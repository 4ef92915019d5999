import FitnessUnits

/// The body of a simulated rider and the flywheel under them, moved on in fixed steps.
struct RiderModel: Sendable {
  static let step = Duration.milliseconds(250)
  /// After a longer jump in time, such as a computer's sleep, only this many steps are worked out.
  private static let mostSteps = 2400
  /// On a rower, the rider's cadence gives the stroke rate by this factor.
  static let strokesPerTurn = 0.28
  private static let flywheelKilograms = 25.0

  var activity = SimulatedRider.Activity.pedalling
  var load: TrainerTarget?
  var effort = Power(watts: 150)
  var instruction: Instruction?
  var heldHeartRate: HeartRate?
  /// The rider follows a calibration's request to stop pedalling until this time.
  var coastsUntil = Duration.zero

  private var time: Duration
  private var noise: Noise
  private var watts = 150.0
  /// The power without its noise.
  private var steadyWatts = 150.0
  private var cadence = 88.0
  private var metresPerSecond = 8.3
  private var pulse = 92.0
  /// The latest beats, oldest first, each with the time since the one before.
  private var beats: [(time: Duration, interval: Duration)] = []
  private var sinceBeat = 0.0
  /// The next beat's interval as a share of the mean: the heart's variability.
  private var beatStretch = 1.0

  private var beatsPerMinute: Double { heldHeartRate?.beatsPerMinute.within(20...250) ?? pulse }

  init(seed: UInt64, at time: Duration) {
    noise = Noise(seed: seed)
    self.time = time
  }

  /// What perfect sensors would read.
  func readings(beatsIn span: Range<Duration>) -> Readings {
    var readings = Readings()
    readings.power = Power(watts: watts)
    readings.cadence = Cadence(perMinute: cadence)
    readings.speed = Speed(metresPerSecond: metresPerSecond)
    readings.heartRate = HeartRate(beatsPerMinute: beatsPerMinute)
    readings.hasSkinContact = true
    readings.rrIntervals = beats.filter { span.contains($0.time) }.map(\.interval)
    if watts > 0 { readings.pedalBalancePercent = 49 }
    return readings
  }

  mutating func advance(to end: Duration) {
    time = max(time, end - Self.step * Self.mostSteps)
    while time + Self.step <= end {
      time += Self.step
      pedal()
      turnFlywheel()
      beat()
    }
  }

  /// The power and cadence that the rider would settle at.
  private var goal: (watts: Double, cadence: Double) {
    if activity == .stopped || time < coastsUntil || instruction?.watts == 0 { return (0, 0) }
    let own = ownGoal
    if case .power = load { return own }
    let watts = instruction?.watts ?? instruction?.beatsPerMinute.map { ($0 - 68) / 0.4 }
    let cadence = instruction?.strokesPerMinute.map { $0 / Self.strokesPerTurn } ?? instruction?.rpm
    return (watts?.within(20...2000) ?? own.watts, cadence?.within(30...200) ?? own.cadence)
  }

  private var ownGoal: (watts: Double, cadence: Double) {
    let effort = effort.watts.within(0...2000)
    switch load {
    case .power(let power):
      let watts = power.watts.within(0...2000)
      return (watts, activity == .stalling && watts > effort ? 30 : min(82 + watts / 30, 115))
    case .grade(let grade):
      let percent = grade.percent.within(-8...14)
      return (effort * (1 + percent * 0.06), 88 - percent * 1.4)
    case .resistance(let fraction): return (effort * (1 + 1.5 * fraction.within(0...1)), 88)
    case nil: return (effort, 88)
    }
  }

  private mutating func pedal() {
    let goal = goal
    let isStopping = goal.cadence == 0
    steadyWatts.approach(goal.watts, within: isStopping ? 0.4 : 0.9)
    cadence.approach(goal.cadence + noise.wobble(6), within: isStopping ? 0.4 : 2)
    if isStopping, cadence < 20 { (steadyWatts, cadence) = (0, 0) }
    watts = steadyWatts * (1 + noise.wobble(0.04))
  }

  private mutating func turnFlywheel() {
    let speed = metresPerSecond
    let dragWatts = 0.19 * speed * speed * speed + 3.5 * speed + 12
    let gain = 2 * (watts - dragWatts) * Self.step.inSeconds / Self.flywheelKilograms
    metresPerSecond = max(0, speed * speed + gain).squareRoot()
  }

  private mutating func beat() {
    pulse.approach(min(192, 68 + 0.4 * steadyWatts), within: 30)
    sinceBeat += Self.step.inSeconds
    while sinceBeat >= 60 / beatsPerMinute * beatStretch {
      let seconds = 60 / beatsPerMinute * beatStretch
      sinceBeat -= seconds
      beats = beats.suffix(7) + [(time, .seconds(seconds))]
      beatStretch = heldHeartRate == nil ? 1 + noise.wobble(0.04) : 1
    }
  }
}

extension Double {
  /// One step of a first-order lag with this time constant.
  fileprivate mutating func approach(_ goal: Double, within seconds: Double) {
    self += (goal - self) * RiderModel.step.inSeconds / seconds
  }

  /// Clamped, with NaN as the least.
  fileprivate func within(_ range: ClosedRange<Double>) -> Double {
    isNaN ? range.lowerBound : clamped(to: range)
  }
}
