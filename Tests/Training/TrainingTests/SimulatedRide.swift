import Training

/// A ride on a simulated trainer, power meter and strap, with lag, noise and bias.
struct SimulatedRide {
  /// How a trainer follows its targets.
  struct Trainer {
    var capabilities = TrainerCapabilities(
      takesPower: true, takesResistance: true, takesGrade: true)
    /// From a target being sent to the brake beginning to move.
    var delaySeconds = 0.5
    var timeConstant = 1.0
    /// What a bike with only levels takes at 90 rpm, at its lightest and its heaviest.
    var brakeWatts = 50.0...400.0
  }

  /// It reads `gain` times the trainer's power, plus `offsetWatts`.
  struct Meter {
    var gain: Double
    var offsetWatts = 0.0
  }

  static let stepSeconds = 0.25

  var ride: Ride
  var trainer: Trainer
  var meter: Meter?
  /// The standard deviation of each power reading, as a share of it.
  var noise = 0.0
  var rpm = 90.0
  /// The most that the rider can give, and what the rider gives when the load is not a power.
  var strongestWatts = 2000.0
  var freeWatts = 150.0
  /// The pulse settles at 60 plus this for each watt.
  var beatsPerWatt = 0.4
  var silent: Set<String> = []
  /// Changes what the trainer reports, for one that lacks a value or gets it wrong.
  var distort: (inout Readings) -> Void = { _ in }

  private(set) var seconds = 0.0
  private(set) var watts = 0.0
  private(set) var bpm = 70.0
  private(set) var samples: [Sample] = []
  /// Each sample's power, as it would be if the readings had no noise.
  private(set) var trueWatts: [Double] = []
  private(set) var targets: [(seconds: Double, target: TrainerTarget?)] = []
  private(set) var cues: [String] = []
  private(set) var events: [(event: RideEvent, time: Duration)] = []
  private var lastSecond: [Double] = []
  private var reported = 0.0
  private var lastReported: [Double] = []
  private var brake: TrainerTarget?
  private var applied = 0
  private var random: UInt64

  init(_ ride: Ride, trainer: Trainer = Trainer(), meter: Meter? = nil, seed: UInt64 = 1) {
    self.ride = ride
    self.trainer = trainer
    self.meter = meter
    random = seed
    let none = TrainerCapabilities()
    send(.device("trainer", kinds: [.trainer], capabilities: trainer.capabilities))
    send(.device("strap", kinds: [.heartRate], capabilities: none))
    if meter != nil { send(.device("meter", kinds: [.power], capabilities: none)) }
  }

  var target: TrainerTarget? { targets.last?.target }
  var targetWatts: Double? { if case .power(let power) = target { power.watts } else { nil } }

  mutating func command(_ command: RideCommand) { send(.command(command)) }

  /// Rides for some seconds, or to the end.
  mutating func run(_ length: Double = 100_000) {
    let end = seconds + length
    while seconds < end, ride.state != .ended {
      seconds += Self.stepSeconds
      turnPedals()
      lastReported = lastReported.suffix(3) + [reported]
      send(.tick)
      report()
    }
  }

  mutating func send(_ event: RideEvent) {
    events.append((event, .seconds(seconds)))
    for effect in ride.handle(event, at: .seconds(seconds)) {
      switch effect {
      case .target(let target, _): targets.append((seconds, target))
      case .cue(let text): cues.append(text)
      case .sample(let sample):
        samples.append(sample)
        trueWatts.append(Self.mean(lastReported))
      case .program, .started, .slept, .ended: break
      }
    }
  }

  private static func mean(_ values: [Double]) -> Double {
    values.reduce(0, +) / Double(max(1, values.count))
  }

  private func metered(_ watts: Double) -> Double {
    watts > 0 ? watts * (meter?.gain ?? 1) + (meter?.offsetWatts ?? 0) : 0
  }

  private mutating func turnPedals() {
    while applied < targets.count, targets[applied].seconds + trainer.delaySeconds < seconds {
      brake = targets[applied].target
      applied += 1
    }
    let (lightest, heaviest) = (trainer.brakeWatts.lowerBound, trainer.brakeWatts.upperBound)
    let goal =
      switch brake {
      case .power(let power): power.watts
      case .resistance(let fraction): (lightest + fraction * (heaviest - lightest)) * rpm / 90
      case .grade: freeWatts
      case nil: 60.0
      }
    watts += (min(goal, strongestWatts) - watts) * min(1, Self.stepSeconds / trainer.timeConstant)
    if rpm == 0 { watts = 0 }
    lastSecond = lastSecond.suffix(3) + [watts]
    bpm += (60 + beatsPerWatt * watts - bpm) * Self.stepSeconds / 40
  }

  /// The trainer reports four times a second, and the meter and the strap once.
  private mutating func report() {
    var readings = Readings()
    readings.cadence = Cadence(perMinute: rpm)
    readings.speed = Speed(metresPerSecond: rpm / 10)
    readings.power = noisy(watts)
    var distorted = readings
    distort(&distorted)
    if !silent.contains("trainer") { send(.readings(distorted, from: "trainer")) }
    if meter == nil { reported = watts }
    guard seconds == seconds.rounded() else { return }
    if meter != nil { reported = metered(Self.mean(lastSecond)) }
    readings.speed = nil
    readings.power = noisy(reported)
    if meter != nil, !silent.contains("meter") { send(.readings(readings, from: "meter")) }
    var pulse = Readings()
    pulse.heartRate = HeartRate(beatsPerMinute: (bpm + 30 * noise * deviation()).rounded())
    if !silent.contains("strap") { send(.readings(pulse, from: "strap")) }
  }

  private mutating func noisy(_ watts: Double) -> Power {
    Power(watts: (watts * (1 + noise * deviation())).rounded())
  }

  /// About normal, with a standard deviation of 1.
  private mutating func deviation() -> Double {
    var sum = 0.0
    for _ in 0..<3 {
      random = random &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      sum += Double(random >> 40) / Double(1 << 23) - 1
    }
    return sum
  }
}

/// How well the steps of a finished ride were held, as shares of their targets.
struct Accuracy {
  /// The worst error of a step's mean power, over steps of 3 minutes or more.
  private(set) var meanError = 0.0
  private(set) var meanErrorWatts = 0.0
  /// The furthest that a 3 s mean went past a target, in the direction of the change.
  private(set) var overshoot = 0.0

  init(of simulation: SimulatedRide) {
    var before = 0.0
    for lap in simulation.samples.lapRanges {
      let target = simulation.samples[lap.lowerBound].targetWatts ?? 0
      let errors = simulation.trueWatts[lap].map { $0 / target - 1 }
      if errors.count >= 180 {
        let error = abs(errors.reduce(0, +) / Double(errors.count))
        meanError = max(meanError, error)
        meanErrorWatts = max(meanErrorWatts, error * target)
      }
      // In its last seconds, the trainer is already on its way to the next step.
      for start in 0..<max(0, errors.count - 7) {
        let mean = errors[start..<start + 3].reduce(0, +) / 3
        overshoot = max(overshoot, target > before ? mean : -mean)
      }
      before = target
    }
  }
}

extension Workout.Step {
  static func steady(_ seconds: Double, _ watts: Double) -> Self {
    Self(.time(seconds: seconds), target: Workout.Target(watts, .watts))
  }
}

extension Ride {
  /// A ride by an athlete with an FTP of 250 W. With no steps it is a free ride.
  init(
    _ steps: [Workout.Step], course: (any Course)? = nil,
    _ change: (inout RideSetup) -> Void = { _ in }
  ) {
    var setup = RideSetup(workout: try? Workout(name: "Test", steps: steps), ftp: Power(watts: 250))
    change(&setup)
    self.init(setup, course: course)
  }
}
