import Training
import WatthouseBasics

/// A new FTP that the athlete's rides speak for. Only the athlete can take it.
package struct FTPOffer: Hashable, Sendable {
  /// A best effort, or with no length, what a test found.
  package struct Effort: Sendable {
    let seconds: Int?
    let watts: Double
    let activityId: String
    let day: CalendarDay

    package init(seconds: Int?, watts: Double, activityId: String, day: CalendarDay) {
      (self.seconds, self.watts, self.activityId, self.day) = (seconds, watts, activityId, day)
    }
  }

  /// How far back rides count.
  package static let days = 42

  /// The share of an effort of so many seconds that proves an FTP. Shorter ones prove too little.
  private static let shares = [
    720: 0.91, 900: 0.93, 1200: 0.95, 1500: 0.96, 1800: 0.97, 2400: 0.98, 3000: 0.99, 3600: 1,
  ]

  package let watts: Double
  package let reason: String
  /// The ride that shows it.
  package let activityId: String
  package var isTest = false

  private init(_ watts: Double, _ activityId: String, _ reason: String) {
    (self.watts, self.activityId) = (watts.rounded().clamped(to: 20...2000), activityId)
    self.reason = reason
  }

  /// - Parameters:
  ///   - efforts: The bests, and any test whose result was not taken.
  ///   - sessions: Oldest first.
  package init?(ftp: Double?, efforts: [Effort], sessions: [Session], today: CalendarDay) {
    let test = efforts.filter { $0.seconds == nil }.max { $0.day < $1.day }
    if let test, test.watts.rounded() != ftp?.rounded() {
      let when = Words.ago(test.day.distance(to: today))
      self.init(
        test.watts, test.activityId, "Your test \(when) found \(Words.whole(test.watts)) W.")
      isTest = true
      return
    }
    // Workouts that were ridden at another FTP say nothing about this one.
    let results = sessions.filter { $0.ftp == ftp && !$0.isByHeartRate }.compactMap { session in
      session.result.map { (id: session.id, result: $0) }
    }.filter { TrainingZone.hard.contains($0.result.rung.zone) }
    let found =
      ftp.flatMap { Self.fall(from: $0, after: results) }
      ?? Self.rise(from: ftp, provenBy: efforts, today: today)
      ?? ftp.flatMap { Self.rise(from: $0, after: results) }
    guard let found else { return nil }
    self = found
  }

  private typealias Results = [(id: String, result: WorkoutResult)]

  private static func rise(from ftp: Double?, provenBy efforts: [Effort], today: CalendarDay)
    -> Self?
  {
    let offers = efforts.compactMap { effort -> Self? in
      guard let seconds = effort.seconds, let share = shares[seconds] else { return nil }
      return Self(
        share * effort.watts, effort.activityId,
        "You held \(Words.whole(effort.watts)) W for \(seconds / 60) minutes "
          + "\(Words.ago(effort.day.distance(to: today))). That takes an FTP of at least "
          + "\(Words.whole(100 * share))% of it.")
    }
    return offers.filter { $0.watts >= 1.02 * (ftp ?? 30) }.max { $0.watts < $1.watts }
  }

  /// A trainer holds its rider to the targets, so workouts must be able to prove a rise too.
  private static func rise(from ftp: Double, after results: Results) -> Self? {
    let latest = results.filter { $0.result.rung.zone == .threshold }.suffix(2)
    guard let (id, last) = latest.last, last.outcome == .held else { return nil }
    if last.rung.level >= 7.5, last.feel?.highestEffort ?? 7 <= 7 {
      return Self(
        1.03 * ftp, id,
        "You held \(last.rung.name), a threshold workout of level \(Words.level(last.rung.level)). "
          + "Few can do that at their true FTP.")
    }
    let isEasy = latest.allSatisfy {
      $0.result.outcome == .held && $0.result.feel == .easy && $0.result.rung.level >= 2
    }
    guard latest.count == 2, isEasy else { return nil }
    return Self(1.03 * ftp, id, "You held your last two threshold workouts, and both felt easy.")
  }

  private static func fall(from ftp: Double, after results: Results) -> Self? {
    let failed = results.suffix(3).filter { $0.result.outcome == .failed }
    guard failed.count >= 2, let last = failed.last, last.id == results.last?.id else { return nil }
    let told = failed.map { "\(Words.whole(100 * $0.result.heldShare))% of \($0.result.rung.name)" }
    return Self(
      0.95 * ftp, last.id,
      "You held only \(told.joined(separator: " and ")). If you were well and rested, "
        + "your FTP is set too high.")
  }
}
