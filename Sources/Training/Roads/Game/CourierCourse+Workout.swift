import Training
import WatthouseBasics

/// A workout's efforts: runs of steps that are hard for that workout.
struct WorkoutEfforts: Sendable {
  /// An effort that is shorter than this is over before a parcel could go anywhere.
  static let shortestSeconds = 12.0
  /// A longer effort is split into drops, since a small town has no stop that is so far off.
  static let longestDropSeconds = 240.0

  let count: Int
  private let thresholdWatts: Double
  /// What is left of the effort that is on, with the rider's intensity.
  private(set) var present: [WorkoutOutlook.Stretch] = []
  private(set) var secondsToNext: Double?

  /// From 76% of FTP, or in an easier workout from near its hardest step.
  init(_ workout: Workout, ftp: Power) throws(Refusal) {
    let stretches = Array(WorkoutOutlook(workout, ftp: ftp).stretches)
    let hardest = stretches.filter { $0.seconds >= Self.shortestSeconds }.map(\.watts).max() ?? 0
    let threshold = max(1, min(0.76 * ftp.watts, 0.95 * hardest))
    count = stretches.split { $0.watts < threshold }.count { $0.seconds >= Self.shortestSeconds }
    thresholdWatts = threshold
    guard count > 0 else {
      throw .invalid(
        "this workout sets no power, so it has no efforts to deliver: roam with it instead")
    }
  }

  mutating func follow(_ workout: WorkoutOutlook) {
    let threshold = thresholdWatts
    present = workout.stretches.prefix { $0.watts >= threshold }.map {
      .init(seconds: $0.seconds, watts: $0.watts * workout.intensity)
    }
    secondsToNext = nil
    var (seconds, hasRested) = (0.0, false)
    for stretch in workout.stretches {
      if stretch.watts >= threshold, hasRested {
        secondsToNext = seconds
        return
      }
      hasRested = hasRested || stretch.watts < threshold
      seconds += stretch.seconds
    }
  }

  /// The mean power of the present effort's next seconds.
  func watts(over seconds: Double) -> Double {
    var (left, joules) = (seconds, 0.0)
    for stretch in present where left > 0 {
      joules += min(left, stretch.seconds) * stretch.watts
      left -= stretch.seconds
    }
    return max(20, joules / max(1, seconds - max(0, left))).rounded()
  }
}

extension Sequence<WorkoutOutlook.Stretch> {
  fileprivate var seconds: Double { reduce(0) { $0 + $1.seconds } }
}

/// With a workout, each effort is a delivery whose deadline is the effort's end. Its stop is put where
/// the workout's power gets the rider just before that.
extension CourierCourse {
  mutating func followWorkout() {
    guard let efforts else { return }
    let seconds = efforts.present.seconds
    if seconds == 0 { shift.hasServedEffort = false }
    // The first moment of an effort can have passed.
    guard shift.leg == nil, !shift.hasServedEffort, seconds >= WorkoutEfforts.shortestSeconds - 1
    else { return }
    let watts = efforts.watts(over: seconds)
    let drops = Int((seconds / WorkoutEfforts.longestDropSeconds).rounded(.up))
    let offer = Offer(
      kind: drops > 1 ? .multi : .plain, stars: 3,
      fare: Offer.fare(metres: 9 * seconds, effort: min(1.5, watts / ftp.watts)), watts: watts,
      drops: drops)
    (shift.parcel, shift.hasServedEffort) = (Parcel(offer, on: rider), true)
    beginWorkoutDrop()
    if let leg = shift.leg { note(.pickUp, "Go! Deliver to \(city.label(leg.stop))") }
  }

  mutating func beginWorkoutDrop() {
    guard let efforts, let parcel = shift.parcel else { return }
    let seconds = efforts.present.seconds / Double(parcel.offer.drops - parcel.dropped)
    let watts = efforts.watts(over: seconds)
    var dice = dice(forDrop: parcel.dropped)
    let reach = seconds * physics.steadySpeed(at: Power(watts: watts)).metresPerSecond
    let far = city.trip(
      from: Place(arc: rider.path[0], offset: rider.offset), about: 1.3 * reach + 100, dice: &dice
    ).stop
    var scout = navigator
    scout.head(for: far, keepsChoice: true)
    let pace = Pace(on: scout.road, physics: physics, watts: watts, from: shift.speed)
    let stop = scout.road.lastStop(
      before: min(scout.metresToGo, pace.metres(after: 0.96 * seconds - 3)))
    // Where no stop is near enough, the deadline gives way.
    begin(.deliver, to: stop ?? far, watts: watts, allowing: stop == nil ? nil : seconds)
  }
}
