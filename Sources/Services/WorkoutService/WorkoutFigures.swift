import Training
import WatthouseBasics
import WatthouseCoach
import WatthouseStore

/// What a workout comes to for one athlete.
package struct WorkoutFigures: Sendable {
  /// A step as it is drawn.
  package struct Block: Sendable {
    package let seconds: Double
    package let startFraction: Double?
    package let endFraction: Double?
  }

  /// The effort that the load assumes for a step with no power target.
  private static let freeFraction = 0.6
  /// That of the twenty minutes of a test.
  private static let testFraction = 1.05

  package let workout: Workout
  package let ftp: Power
  /// Whether the athlete has yet to give the FTP or the heart rate that the figures rest on.
  package let isThresholdAssumed: Bool
  package let profile: [Block]
  package let isRampTest: Bool
  package let load: TrainingLoad?
  /// That of its hard work. It is `nil` if no step has a target.
  package let zone: TrainingZone?

  /// With a guess for the steps that the clock does not end.
  package var expectedSeconds: Double { profile.reduce(0) { $0 + $1.seconds }.rounded() }

  /// The expected time at each effort, in percent of threshold.
  package var efforts: Histogram {
    Histogram(Self.watts(of: Self.asRidden(profile, of: workout), ftp: Power(watts: 100)))
  }

  package init(_ workout: Workout, for athlete: Athlete) {
    self.workout = workout
    ftp = Self.ftp(of: athlete, for: workout)
    isThresholdAssumed =
      workout.isByHeartRate
      ? athlete.heartRateModel(for: workout.sport, on: .today).isThresholdAssumed
      : athlete.ftp(for: workout.sport) == nil
    profile = Self.profile(of: workout, for: athlete)
    isRampTest = workout.steps.contains { $0.role == .rampTest }
    // Nobody rides a ramp test to its end.
    let watts = isRampTest ? [] : Self.watts(of: Self.asRidden(profile, of: workout), ftp: ftp)
    let weighted = Series(values: watts).weightedMean
    load = TrainingLoad(weightedWatts: weighted, seconds: watts.count, ftp: ftp)
    if PlannedWorkout.test(in: workout) != nil {
      zone = .test
    } else if profile.contains(where: { $0.startFraction != nil }) {
      let efforts = Self.asFelt(profile, of: workout)
      zone = TrainingZone(of: Histogram(Self.watts(of: efforts, ftp: Power(watts: 100))))
    } else {
      zone = nil
    }
  }

  private static func ftp(of athlete: Athlete, for workout: Workout) -> Power {
    athlete.ftp(for: workout.sport) ?? Athlete.assumedFTP(for: workout.sport)
  }

  /// The steps in shares of threshold. It takes no pass over each second, as the other figures do.
  package static func profile(of workout: Workout, for athlete: Athlete) -> [Block] {
    let ftp = ftp(of: athlete, for: workout)
    let model = athlete.heartRateModel(for: workout.sport, on: .today)
    let gauge = Gauge(.heartRate, threshold: model.thresholdBpm)
    func fraction(of target: Workout.Target, at share: Double) -> Double? {
      guard target.unit.isHeartRate else {
        return target.power(at: share, ftp: ftp).map { $0.watts / ftp.watts }
      }
      let scale =
        target.unit == .beatsPerMinute
        ? 1 : target.unit == .maximumHeartRate ? model.maximumBpm : model.thresholdBpm
      return gauge.fraction(ofHeartRate: scale * target.value(at: share))
    }
    return workout.steps.map { step in
      Block(
        seconds: step.expectedSeconds(ftp: ftp, sport: workout.sport),
        startFraction: step.target.flatMap { fraction(of: $0, at: 0) }?.rounded(places: 3),
        endFraction: step.target.flatMap { fraction(of: $0, at: 1) }?.rounded(places: 3))
    }
  }

  /// The twenty minutes of a test have no target, and are far from easy.
  private static func asRidden(_ profile: [Block], of workout: Workout) -> [Block] {
    guard PlannedWorkout.test(in: workout) == .twentyMinutes else { return profile }
    let effort = Block(seconds: 1200, startFraction: testFraction, endFraction: testFraction)
    return profile.map { $0.seconds == effort.seconds && $0.startFraction == nil ? effort : $0 }
  }

  /// For two kinds of short effort, the target does not tell the zone. One with no target is a
  /// sprint, and one whose rest is no longer than itself works as VO2 max does.
  private static func asFelt(_ profile: [Block], of workout: Workout) -> [Block] {
    profile.enumerated().map { index, block in
      func steady(_ fraction: Double) -> Block {
        Block(seconds: block.seconds, startFraction: fraction, endFraction: fraction)
      }
      guard let start = block.startFraction else {
        return block.seconds <= 30 && workout.steps[index].role != .rest ? steady(2) : block
      }
      let hasShortRest = index + 1 < profile.count && profile[index + 1].seconds <= block.seconds
      return block.seconds <= 45 && hasShortRest && (1.2...1.5).contains(start)
        ? steady(1.2) : block
    }
  }

  /// The power of each second.
  private static func watts(of profile: [Block], ftp: Power) -> [Double] {
    var watts: [Double] = []
    var clock = 0.0
    for block in profile {
      let (first, last) = (block.startFraction ?? freeFraction, block.endFraction ?? freeFraction)
      while Double(watts.count) < min(clock + block.seconds, Workout.maximumSeconds) {
        let share = (Double(watts.count) - clock) / block.seconds
        watts.append(ftp.watts * (first + (last - first) * share))
      }
      clock += block.seconds
    }
    return watts
  }
}

extension WorkoutFigures: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "What it is called", \.workout.name)
    fields.add("notes", "What its author says") {
      $0.workout.notes.isEmpty ? nil : $0.workout.notes
    }
    fields.add("sport", "Like `cycling` or `rowing`", \.workout.sport.rawValue)
    fields.add("duration_s", "The length of the timed steps") {
      $0.workout.seconds.rounded(places: 3)
    }
    fields.add(
      "expected_duration_s", "With a guess for the steps that the clock does not end",
      \.expectedSeconds)
    fields.add("ramp_test", "Whether it lasts until the rider gives up", \.isRampTest)
    fields.add(
      "is_by_heart_rate", "Whether its targets are all heart rates", \.workout.isByHeartRate)
    fields.add("ftp_w", "The FTP that the figures are for", \.ftp.watts)
    fields.add(
      "is_threshold_assumed", "Whether that FTP, or for heart rates the threshold, is a guess",
      \.isThresholdAssumed)
    fields.add("intensity", "Weighted power over FTP") { $0.load?.intensity.rounded(places: 2) }
    fields.add("load", "100 is an hour at FTP") { $0.load?.load.rounded() }
    fields.add("zone", "That of its hard work", \.zone)
    fields.add("profile", "The steps, to draw", \.profile)
  }
}

extension WorkoutFigures.Block: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("duration_s", "Its length, actual or expected", \.seconds)
    fields.add("start_fraction", "The share of FTP at its start", \.startFraction)
    fields.add("end_fraction", "The share of FTP at its end", \.endFraction)
  }
}
