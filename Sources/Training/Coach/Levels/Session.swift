import Training

/// Something that the athlete really did, in any sport.
package struct Session: Hashable, Sendable {
  package let id: String
  package let day: CalendarDay
  package let name: String
  /// Without pauses.
  package let seconds: Int
  package let load: Double
  /// The time at each effort, in percent of threshold.
  package let efforts: Histogram
  package var isOutdoors = false
  /// Whether it was measured, in the way that the athlete is coached. Only then does it move levels.
  package var showsLevel = true
  package var isByHeartRate = false
  /// Whether only its totals are known, as when it was typed in. Its efforts are then its mean.
  package var isByTotals = false
  package var isTest = false
  /// The name of the workout that it followed.
  package var workout: String?
  /// From 1 to 10.
  package var perceivedEffort: Int?
  /// The FTP that it was judged by.
  package var ftp: Double?

  package init(
    id: String, day: CalendarDay, name: String, seconds: Int, load: Double, efforts: Histogram
  ) {
    (self.id, self.day, self.name) = (id, day, name)
    (self.seconds, self.load, self.efforts) = (seconds, load, efforts)
  }

  /// Under ten minutes are a trial of the devices, or a false start.
  package var isTraining: Bool { seconds >= 600 || isTest }

  /// A hard workout counts even where the power or the heart rate stayed just under the line.
  package var isHard: Bool {
    if efforts.isHard || isTest { return true }
    if isByTotals { return isTraining && seemsHard }
    guard let result else { return false }
    return TrainingZone.hard.contains(result.rung.zone) && result.outcome != .failed
  }

  /// A mean hides the efforts: an hour of intervals comes to about 80% of threshold. So the
  /// athlete's word counts first.
  private var seemsHard: Bool {
    guard let perceivedEffort else { return efforts.seconds(from: 80) > 0 }
    return perceivedEffort > Feel.moderate.highestEffort
  }

  /// How it went, if it was one of the coach's workouts.
  package var result: WorkoutResult? {
    guard showsLevel, isTraining, let rung = workout.flatMap(Rung.named) else { return nil }
    let work = rung.work
    let asked = rung.count * work.reduce(0) { $0 + $1.seconds * $1.percent }
    // The hardest seconds stand for the efforts. Going over a target makes up for nothing.
    let most = work.map(\.percent).max() ?? 0
    var (left, done) = (rung.count * work.seconds, 0)
    for band in efforts.bands.reversed() where left > 0 {
      done += min(left, band.seconds) * min(most, band.value)
      left -= band.seconds
    }
    // Heart rate takes a minute or two to reach each target.
    let allowance = isByHeartRate ? 1.06 : 1
    return WorkoutResult(
      rung: rung, heldShare: min(1, allowance * Double(done) / Double(asked)),
      feel: perceivedEffort.map(Feel.init(perceivedEffort:)))
  }
}

/// How one of the coach's workouts went.
package struct WorkoutResult: Hashable, Sendable {
  package enum Outcome: Sendable { case held, struggled, failed }

  package let rung: Rung
  /// The work that was done in the efforts, as a share of what they asked.
  package let heldShare: Double
  package let feel: Feel?

  package var outcome: Outcome {
    heldShare >= 0.945 ? .held : heldShare >= 0.875 ? .struggled : .failed
  }
}
