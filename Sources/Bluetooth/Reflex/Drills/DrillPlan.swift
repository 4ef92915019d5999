/// The rules of a drill. Except in a sequence, its lights are drawn from a seed for each turn.
package struct DrillPlan: Hashable, Sendable {
  /// The order is that of the codes on the wire.
  package enum Kind: String, CaseIterable, Codable, Sendable {
    /// The same steps every time.
    case sequence
    /// Random targets after random waits.
    case random
    /// The next light comes on at a hit.
    case chase
    /// A chase for the most hits in a time.
    case sprint
    /// Random targets in timed rounds, with rests.
    case rounds
    /// Runs of punches, each lit as the one before it lands.
    case combinations
    /// As random, but two lights at once must not be hit.
    case hold
    /// As random, but faster after each hit, until the lives are gone.
    case faster

    /// The settings that it has, each with its default.
    package var defaults: [Setting: Int] {
      switch self {
      case .sequence: [:]
      case .random: [.count: 20, .minWaitMs: 800, .maxWaitMs: 2200, .windowMs: 1500]
      case .chase: [.count: 30, .windowMs: 3000]
      case .sprint: [.roundS: 30, .windowMs: 3000]
      case .rounds:
        [.rounds: 3, .roundS: 60, .restS: 30, .minWaitMs: 300, .maxWaitMs: 1200, .windowMs: 1500]
      case .combinations: [.count: 12, .minWaitMs: 1000, .maxWaitMs: 2500, .windowMs: 1500]
      case .hold:
        [.count: 24, .holdPercent: 25, .minWaitMs: 700, .maxWaitMs: 1800, .windowMs: 1000]
      case .faster:
        [.speedUpPercent: 4, .lives: 3, .minWaitMs: 600, .maxWaitMs: 1600, .windowMs: 1200]
      }
    }

    /// Whether a light stays on after a punch on another target.
    var waitsForHit: Bool { self == .chase || self == .sprint }
    /// Whether a result is measured by how many hits it has, and not by their times.
    package var countsHits: Bool { self == .sprint || self == .faster }
  }

  /// The order is that of the wire.
  package enum Setting: String, CaseIterable, CodingKey, Sendable {
    case count, minWaitMs, maxWaitMs, windowMs, rounds, roundS, restS
    case holdPercent, speedUpPercent, lives

    var facts: (key: String, range: ClosedRange<Int>, summary: String) {
      switch self {
      case .count: ("count", Drill.stepCounts, "How many lights or combinations")
      case .minWaitMs: ("min_wait_ms", 100...30_000, "The shortest wait in the dark")
      case .maxWaitMs: ("max_wait_ms", 100...30_000, "The longest wait in the dark")
      case .windowMs: ("window_ms", 200...30_000, "How long a light waits for a punch")
      case .rounds: ("rounds", 1...20, "How many rounds")
      case .roundS: ("round_s", 1...600, "The length of a round or a sprint")
      case .restS: ("rest_s", 1...600, "The rest between rounds")
      case .holdPercent: ("hold_percent", 5...75, "The share of signals not to hit")
      case .speedUpPercent: ("speed_up_percent", 1...50, "How much faster each hit makes it")
      case .lives: ("lives", 1...10, "How many faults end it")
      }
    }
  }

  /// A drill ends after this many steps, whatever its rules.
  package static let mostSteps = 10_000
  static let combinationCounts = 1...16
  static let combinationLengths = 2...8

  package let kind: Kind
  /// Those to draw from, in rising order. With none, all of the board's.
  package private(set) var targets: [Int] = []
  package private(set) var combinations: [[Int]] = []
  /// The steps of a sequence.
  package private(set) var sequence: Drill?
  /// Whether a sequence keeps only its timing, and has its targets drawn.
  private(set) var drawsTargets = false
  private var settings: [Setting: Int] = [:]

  package init(_ sequence: Drill, drawingTargets: Bool = false) {
    kind = .sequence
    self.sequence = sequence
    drawsTargets = drawingTargets
  }

  /// Settings that are left out take their defaults, and those of other kinds are ignored.
  package init(
    _ kind: Kind, _ wanted: [Setting: Int] = [:], targets: [Int] = [], combinations: [[Int]] = []
  ) throws(DrillError) {
    guard kind != .sequence else { throw .stepCount(0) }
    self.kind = kind
    for setting in Setting.allCases {
      guard let standard = kind.defaults[setting] else { continue }
      let value = wanted[setting] ?? standard
      guard setting.facts.range.contains(value) else { throw .setting(setting, value) }
      settings[setting] = value
    }
    guard self[.minWaitMs] ?? 0 <= self[.maxWaitMs] ?? 0 else { throw .waitsReversed }
    let named = kind == .combinations ? combinations.flatMap { $0 } : targets
    if let stray = named.first(where: { !Drill.targetNumbers.contains($0) }) {
      throw .noSuchTarget(stray)
    }
    if kind == .combinations {
      guard Self.combinationCounts.contains(combinations.count),
        combinations.allSatisfy({ Self.combinationLengths.contains($0.count) })
      else { throw .combinations }
      self.combinations = combinations
    } else {
      self.targets = Set(targets).sorted()
      guard targets.isEmpty || self.targets.count >= fewestTargets else { throw .oneTarget }
    }
  }

  /// `nil` for a setting that its kind lacks.
  package subscript(setting: Setting) -> Int? { settings[setting] }

  /// Whether its lights depend on a seed.
  package var isDrawn: Bool { sequence == nil || drawsTargets }

  /// The fewest targets that a board needs for it.
  package var targetsNeeded: Int {
    let highest = (targets + combinations.flatMap { $0 }).max() ?? 0
    return sequence?.targetsNeeded ?? max(fewestTargets, highest + 1)
  }

  /// Whether ``fitted(toTargets:seed:)`` depends on the board's size.
  var usesWholeBoard: Bool {
    drawsTargets || (sequence == nil && targets.isEmpty && combinations.isEmpty)
  }

  /// The plan as a board with this many targets plays it.
  package func fitted(toTargets count: Int, seed: UInt32) -> DrillPlan {
    guard usesWholeBoard else { return self }
    var fitted = self
    fitted.targets = Array(0..<max(count, fewestTargets))
    if let sequence {
      var draw = DrillDraw(fitted, seed: seed)
      fitted.sequence = try? Drill(
        targets: sequence.steps.map { _ in draw.target() },
        intervalsMs: sequence.steps.map(\.intervalMs))
    }
    return fitted
  }

  /// The nearest thing that a board which knows only sequences can play, if there is one.
  func asSequence(seed: UInt32) -> Drill? {
    guard kind == .random, let count = self[.count], let window = self[.windowMs],
      let shortest = self[.minWaitMs]
    else { return sequence }
    var draw = DrillDraw(self, seed: seed)
    let cues = (0..<count).map { _ in draw.next() }
    return try? Drill(
      targets: cues.map { $0.targets[0] }, intervalsMs: cues.map { window + $0.waitMs - shortest })
  }

  /// The longest that it can last.
  package var longestDuration: Duration {
    if let sequence { return sequence.duration }
    if let round = self[.roundS] {
      let rounds = self[.rounds] ?? 1
      return .seconds(rounds * round + (rounds - 1) * (self[.restS] ?? 0))
    }
    let lights = combinations.map(\.count).max() ?? 1
    // At 1% a step, the longest window is too short to hit after 570 steps.
    return .milliseconds(
      (self[.count] ?? 600) * ((self[.maxWaitMs] ?? 0) + lights * (self[.windowMs] ?? 0)))
  }

  /// The longest that a board can play it with nothing to report, after this many steps.
  func longestSilence(afterSteps done: Int) -> Duration {
    if let sequence {
      // The rest of the last step, and the whole of the next.
      return sequence.steps.dropFirst(max(0, done - 1)).prefix(2).reduce(.zero) { $0 + $1.interval }
    }
    let step = (self[.maxWaitMs] ?? 0) + 2 * (self[.windowMs] ?? 0)
    return max(.milliseconds(step), .seconds(self[.restS] ?? 0))
  }

  private var fewestTargets: Int { kind.waitsForHit || kind == .hold ? 2 : 1 }
}
