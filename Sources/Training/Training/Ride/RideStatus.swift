import FitnessUnits
import WatthouseBasics

/// Where a ride stands.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum RideState: String, CaseIterable, Sendable {
  /// The clock waits for the pedals to turn.
  case waiting
  /// The clock runs.
  case riding
  /// The rider has paused it, and only the rider resumes it.
  case paused
  /// It is paused until the pedals turn.
  case autoPaused = "auto_paused"
  /// It is over.
  case ended
}

extension RideState: JSONChoice {}

/// All that a screen shows of a ride at one moment. A value that is unknown is `nil`.
public struct RideStatus: Sendable {
  /// Whether the clock runs.
  public let state: RideState
  /// The power now.
  public let power: Power?
  /// The mean power of the last 3 s, which is easier to read.
  public let smoothedPower: Power?
  /// The cadence, or a rower's stroke rate.
  public let cadence: Cadence?
  /// The pulse.
  public let heartRate: HeartRate?
  /// The speed, while the clock runs. On a bike it comes from the power.
  public let speed: Speed?
  /// A message of the workout's, for 10 s after it is due.
  public let cue: String?
  /// Whether a trainer has not taken a light load that is due. Tell the rider to stop pedalling.
  public package(set) var isLoadStuck = false

  package let discipline: Discipline
  package let grade: Grade?
  package let ftp: Power
  package let target: Target?
  package let control: Control
  package let workout: WorkoutPlace?
  package let rampTest: RampTest?
  package let sources: DevicesByMeasure
  package let options: RideOptions
  package let course: CourseStatus?
  package let erg: ErgStatus?
  package let kilocalories: Double?
  let isPowerEstimated: Bool
  let mass: Mass
  /// The channels that are recorded as a device gives them.
  let direct: Sample
  let totals: RideTotals
  package let byHeartRate: HeartRateStatus?

  /// The time ridden, without pauses.
  public var elapsed: Duration { .seconds(totals.seconds) }
  /// The distance covered.
  public var distance: Distance? { totals.metres.map(Distance.init) }
  /// The power that the rider is to give.
  public var targetPower: Power? { target?.watts.map(Power.init) }
  /// Whether the load has let go because the rider is in trouble. It returns when they spin up.
  public var isLoadReleased: Bool { control.isReleased }
  /// The workout's present step, or `nil` in a free ride and after the last.
  public var step: Workout.Step? { workout?.step?.step }
  /// The time left in the step, if the clock ends it.
  public var stepRemaining: Duration? { workout?.stepRemainingSeconds.map { .seconds($0) } }

  var powerLoad: TrainingLoad? {
    TrainingLoad(weightedWatts: totals.weightedWatts, seconds: totals.watts.count, ftp: ftp)
  }

  /// The seconds that 500 m take, where that is what the athlete goes by.
  package var paceSeconds: Double? { discipline.leadingFigure == .pace ? speed?.paceSeconds : nil }
}

extension RideStatus: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("state", "Whether the clock runs", \.state)
    fields.add("sport", "What the ride is saved as", \.discipline.sport.rawValue)
    fields.add("discipline", "The way of training, with its words and units", \.discipline)
    fields.add("elapsed_s", "Without pauses, so it counts the samples", \.totals.seconds)
    listReadings(&fields)
    listTotals(&fields)
    fields.add("ftp_w", "The FTP that the ride goes by", \.ftp.watts)
    fields.add("target", "What to hold", \.target)
    fields.add("control", "How the load is set", \.control)
    fields.add("workout", "The place in the workout", \.workout)
    fields.add("erg", "An erg's own figures", \.erg)
    fields.add("heart_rate", "Where the heart rate leads", \.byHeartRate)
    fields.add("ramp_test", "What a ramp test has found", \.rampTest)
    fields.add("cue", "A message to show", \.cue)
    fields.add("sources", "The device that each value comes from", \.sources)
    fields.add("options", "The rider's preferences", \.options)
    fields.add("course", "The place on the route or in the city", \.course)
  }

  private static func listReadings(_ fields: inout JSONFields<Self>) {
    fields.add("power_w", "The power now") { $0.power?.watts.rounded() }
    fields.add("power_3s_w", "The mean of the last 3 s") { $0.smoothedPower?.watts.rounded() }
    fields.add("power_w_per_kg", "That over the rider's mass") { status in
      status.smoothedPower.map { ($0.watts / status.mass.kilograms).rounded(places: 2) }
    }
    fields.add("power_estimated", "Present if the power comes from a trainer's speed curve") {
      $0.isPowerEstimated ? true : nil
    }
    fields.add("cadence_rpm", "On a bike") {
      $0.discipline.rate.isStrokes ? nil : $0.cadence?.perMinute.rounded()
    }
    fields.add("stroke_rate_spm", "On a rower or a SkiErg") {
      $0.discipline.rate.isStrokes ? $0.cadence?.perMinute.rounded() : nil
    }
    fields.add("heart_rate_bpm", "The pulse") { $0.heartRate?.beatsPerMinute.rounded() }
    for channel in SampleChannel.direct {
      fields.add(channel.key, channel.summary) { $0.direct[channel] }
    }
    fields.add("speed_mps", "While the clock runs") { $0.speed?.metresPerSecond.rounded(places: 2) }
    fields.add("pace_s_per_500m", "Where the pace leads", \.paceSeconds)
    fields.add("grade_percent", "The road's slope") { $0.grade?.percent.rounded(places: 1) }
  }

  private static func listTotals(_ fields: inout JSONFields<Self>) {
    fields.add("distance_m", "From the start") { $0.totals.metres?.rounded(places: 1) }
    fields.add("work_kj", "The sum of the power") { $0.totals.kilojoules?.rounded(places: 1) }
    fields.add("energy_kcal", "The food energy spent") { $0.kilocalories?.rounded() }
    fields.add("average_power_w", "Of the whole ride") { $0.totals.watts.value?.rounded() }
    fields.add("weighted_power_w", "Of the whole ride, after 30 s") {
      $0.totals.weightedWatts?.rounded()
    }
    fields.add("load", "So far. An hour at threshold is 100") {
      ($0.powerLoad?.load ?? $0.totals.heartRate?.load)?.rounded()
    }
    fields.add("average_heart_rate_bpm", "Of the whole ride") { $0.totals.bpm.value?.rounded() }
    fields.add("lap", "The present lap, from 0", \.totals.lap)
    fields.add("lap_elapsed_s", "The time in it", \.totals.lapSeconds)
    fields.add("lap_average_power_w", "The mean in it") { $0.totals.lapWatts.value?.rounded() }
  }
}

extension Speed {
  /// The seconds that 500 m take, or `nil` near a standstill.
  var paceSeconds: Double? {
    metresPerSecond > 0.5 ? (500 / metresPerSecond).rounded(places: 1) : nil
  }
}
