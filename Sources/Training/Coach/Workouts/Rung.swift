import Training
import WatthouseMaths

/// A workout's main set, with its place on its zone's ladder.
package struct Rung: Sendable {
  let pattern: Pattern
  let count: Int
  /// Of one effort. For a steady workout, of the whole.
  let seconds: Int
  package let name: String
  /// From 1 to 10.
  package let level: Double
  /// One effort, or all of a steady workout but its warm-up and cool-down.
  let effort: [Piece]
  let restSeconds: Int
  /// The length of the shortest workout that holds it.
  let leastMinutes: Int

  package var zone: TrainingZone { pattern.zone }
  var isSteady: Bool { pattern.rest == 0 }
  /// The pieces of one effort that are work in its zone.
  var work: [Piece] { effort.filter { $0.percent >= zone.floor } }

  private init(_ pattern: Pattern, count: Int, seconds: Int) {
    (self.pattern, self.count, self.seconds) = (pattern, count, seconds)
    guard pattern.rest > 0 else {
      name = "\(pattern.name), \(Words.length(seconds: seconds))"
      effort = pattern.pieces(seconds: seconds - (seconds < 2700 ? 360 : 600))
      level = pattern.zone.level(ofMinutes: Double(seconds) / 60)
      (restSeconds, leastMinutes) = (0, seconds / 60)
      return
    }
    let length =
      seconds % 60 > 0 && seconds < 120
      ? "\(seconds) s" : "\(seconds / 60)\(seconds % 60 > 0 ? "½" : "") min"
    name = "\(pattern.name) \(count) × \(length)"
    effort = pattern.pieces(seconds: seconds)
    restSeconds = (Int(pattern.rest * Double(seconds) / 30 + 0.5) * 30).clamped(to: 90...360)
    level = pattern.zone.level(ofMinutes: Double(count) * Self.usualMinutes(effort, pattern.zone))
    let minutes = (count * seconds + (count - 1) * restSeconds + 59) / 60
    leastMinutes = minutes + (minutes <= 22 ? 8 : minutes <= 48 ? 12 : 15)
  }

  /// The minutes of a zone's usual work that an effort is worth. Harder and longer ones count more.
  private static func usualMinutes(_ effort: [Piece], _ zone: TrainingZone) -> Double {
    let (percent, spread, minutes): (Int, Double, Double) =
      switch zone {
      case .sweetSpot: (90, 12, 12)
      case .threshold: (98, 11, 10)
      case .vo2: (112, 18, 3)
      case .anaerobic: (130, 50, 1)
      default: (80, 14, 15)
      }
    let work = effort.filter { $0.percent >= zone.floor }
    let weighed = work.reduce(0.0) {
      $0 + Double($1.seconds) / 60
        * min(2.5, Maths.exponential(Double($1.percent - percent) / spread))
    }
    let unbroken = work.count == effort.count ? effort.seconds : work[0].seconds
    return weighed * (Double(unbroken) / 60 / minutes).squareRoot().squareRoot()
  }

  /// Whether a coach would set it: hard where its zone is, and neither trivial nor absurd.
  private var isSensible: Bool {
    guard !isSteady else { return true }
    let minutes = Double(count) * Self.usualMinutes(effort, zone)
    let efforts = Histogram(
      bands: work.map { .init(value: $0.percent, seconds: count * $0.seconds) })
    return efforts.isHard == (zone != .tempo) && minutes <= 1.1 * zone.minutes(atLevel: 10)
  }

  private static let all: [Rung] = Pattern.all.flatMap { pattern in
    pattern.counts.flatMap { count in
      pattern.minutes.map { Rung(pattern, count: count, seconds: Int($0 * 60)) }
    }
  }.filter(\.isSensible)

  private static let byName = Dictionary(uniqueKeysWithValues: all.map { ($0.name, $0) })
  private static let ladders = Dictionary(grouping: all, by: \.zone)
    .mapValues { $0.sorted { ($0.level, $0.name) < ($1.level, $1.name) } }
  private static let steady = Dictionary(grouping: all.filter(\.isSteady), by: \.leastMinutes)

  /// A zone's workouts, from the easiest up.
  package static func ladder(of zone: TrainingZone) -> [Rung] { ladders[zone] ?? [] }
  package static func named(_ name: String) -> Rung? { byName[name] }
  static func steady(minutes: Int) -> [Rung] { steady[minutes] ?? [] }

  var key: String { "\(pattern.key)_\(count)x\(seconds)" }
  static func withKey(_ key: String) -> Rung? { all.first { $0.key == key } }
}

extension Rung: Hashable {
  package static func == (one: Self, other: Self) -> Bool { one.name == other.name }
  package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
