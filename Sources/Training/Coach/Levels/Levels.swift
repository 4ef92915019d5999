import Training
import WatthouseBasics

/// The hardest rung that an athlete has shown they can hold in each zone, from 1 to 10.
package struct Levels: Hashable, Sendable {
  /// What a workout did to a level.
  package struct Move: Hashable, Sendable {
    package let result: WorkoutResult
    package let before: Double
    package let after: Double
    package let reason: String
  }

  private struct Entry: Hashable {
    var level = 1.0
    /// The last day of any work in the zone, and of one of the coach's workouts.
    var worked: CalendarDay?
    var judged: CalendarDay?
  }

  private var entries = [Entry](repeating: Entry(), count: TrainingZone.withLevels.count)
  private var ftp: Double?

  package subscript(zone: TrainingZone) -> Double {
    Self.index(of: zone).map { entries[$0].level.rounded(places: 1) } ?? 1
  }

  func lastWorked(_ zone: TrainingZone) -> CalendarDay? {
    Self.index(of: zone).flatMap { entries[$0].worked }
  }

  private static func index(of zone: TrainingZone) -> Int? {
    TrainingZone.withLevels.firstIndex(of: zone)
  }

  /// Each 1% more FTP makes every rung harder, and costs 0.2 of a level. Endurance goes by time.
  mutating func take(ftp new: Double) {
    defer { ftp = new }
    guard let ftp, ftp != new else { return }
    let change = (20 * (1 - new / ftp)).clamped(to: -3...1)
    for index in entries.indices.dropFirst() { set(index, entries[index].level + change) }
  }

  /// Lets a day pass. Levels fade in a break and in a zone that is left alone, and a zone that no
  /// workout has judged lately is at least what the athlete's fitness suggests.
  mutating func end(_ day: CalendarDay, daysOff: Int, fitness: Double) {
    for index in entries.indices {
      let entry = entries[index]
      let idleDays = entry.worked?.distance(to: day) ?? 0
      let faded = entry.level - (daysOff > 7 ? 0.07 : idleDays > 28 ? 0.03 : 0)
      let seed = index == 0 ? min(6, 1 + fitness / 14) : min(4, 1 + fitness / 20)
      set(index, isJudged(index, on: day) ? faded : max(faded, seed))
    }
  }

  @discardableResult
  mutating func take(_ session: Session) -> Move? {
    guard session.showsLevel, session.isTraining, !session.isTest else { return nil }
    if let ftp = session.ftp { take(ftp: ftp) }
    let result = session.result
    if result?.rung.isSteady != true {
      let minutes = Double(session.seconds) / 60 * (session.isOutdoors ? 0.8 : 1)
      set(0, max(entries[0].level, TrainingZone.endurance.level(ofMinutes: minutes)))
      entries[0].worked = session.day
    }
    if let result { return take(result, on: session.day) }
    // Outdoors, most of the time in a zone comes in scraps that are no effort.
    let share = session.isOutdoors ? 0.4 : 0.8
    for (index, zone) in TrainingZone.withLevels.enumerated().dropFirst()
    where !isJudged(index, on: session.day) {
      let minutes = share * Double(session.efforts.seconds(from: zone.floor)) / 60
      guard minutes >= zone.minutes(atLevel: 1) else { continue }
      set(index, max(entries[index].level, min(6, zone.level(ofMinutes: minutes))))
      entries[index].worked = session.day
    }
    return nil
  }

  @discardableResult
  mutating func take(_ result: WorkoutResult, on day: CalendarDay) -> Move? {
    let zone = result.rung.zone
    guard let index = Self.index(of: zone) else { return nil }
    let before = self[zone]
    let (level, why) = Self.judge(result, from: before)
    set(index, level)
    (entries[index].worked, entries[index].judged) = (day, day)
    if result.outcome == .held, result.feel == .easy, level > before {
      for other in entries.indices where entries[other].judged == nil {
        set(other, entries[other].level + 0.5)
      }
    }
    let held = "You held \(Words.whole(100 * result.heldShare))% of the work"
    let felt = result.feel.map { ", and it felt \($0.words)" } ?? ""
    return Move(result: result, before: before, after: self[zone], reason: "\(held)\(felt). \(why)")
  }

  private static func judge(_ result: WorkoutResult, from level: Double) -> (Double, String) {
    let rung = result.rung.level
    if result.outcome == .failed || result.feel == .allOut {
      guard rung <= level + 1.2 else {
        return (level, "It was far above your level, so it costs you nothing.")
      }
      // Cutting an easy session short says more about the clock than about the athlete.
      guard !result.rung.isSteady || (result.feel?.highestEffort ?? 0) >= 7 else {
        return (level, "An easy session that is cut short costs you nothing.")
      }
      let lowered = max(level - 1.5, min(level, rung) - (result.outcome == .failed ? 0.8 : 0.4))
      return (lowered, "The next one steps back, so that you can finish it well.")
    }
    if result.outcome == .struggled || result.feel == .veryHard {
      return (level, "Your level stays until one like it goes more easily.")
    }
    let bonus = result.feel == .easy ? 0.8 : result.feel == .moderate ? 0.3 : 0
    guard rung + bonus > level else {
      return (level, "At level \(Words.level(rung)), it was within what you have shown already.")
    }
    let why =
      bonus > 0
      ? "You had more to give, so the next takes a bigger step." : "The next builds on it."
    return (rung + bonus, why)
  }

  private func isJudged(_ index: Int, on day: CalendarDay) -> Bool {
    entries[index].judged.map { $0.distance(to: day) <= 28 } ?? false
  }

  private mutating func set(_ index: Int, _ level: Double) {
    entries[index].level = level.clamped(to: 1...10)
  }
}
