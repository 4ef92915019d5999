import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// Where a boxer is slow: on which side, at which target, and in which round.
///
/// Each hit is measured from the median of its own turn, so that the drill and the day drop out.
struct Weaknesses: JSONObject {
  struct Part: JSONObject {
    let name: String
    let target: Int?
    let score: DrillScore
    let levelledMs: Double?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("name", "The target's or the side's", \.name)
      fields.add("target", "A target's number", \.target)
      fields.include(\.score)
      fields.add("levelled_ms", "The median of all hits, plus how much slower these are in a turn")
      {
        $0.levelledMs?.rounded()
      }
    }
  }

  private struct Step {
    let response: StepResponse
    /// How much slower a hit was than its turn's median.
    let lagMs: Double?
  }

  /// The worst of several targets is bound to look bad, so it has to clear a wider interval.
  private static let strictness = 1.5

  private let names: TargetNames
  private let steps: [Step]
  private let medianMs: Double
  /// Those of the latest drill with rounds.
  private let bouts: [DrillResult]

  init(_ results: [DrillResult], names: TargetNames) {
    self.names = names
    // A combination's later punches are faster wherever they land.
    steps = Self.steps(of: results.filter { $0.kind != .combinations })
      .filter { ![.held, .notHeld].contains($0.response.outcome) }
    medianMs = DrillScore(steps.map(\.response)).medianMs ?? 0
    let key = results.last { $0.plan?[.rounds] ?? 1 > 1 }?.drillKey
    bouts = results.filter { $0.drillKey == key }
  }

  private static func steps(of results: [DrillResult]) -> [Step] {
    results.flatMap { result in
      let median = result.score.medianMs ?? 0
      return result.responses.map { response in
        let time = response.outcome == .hit ? response.reactionMs : nil
        return Step(response: response, lagMs: time.map { Double($0) - median })
      }
    }
  }

  private static func lag(of slow: [Step], behind others: [Step]) -> Estimate? {
    Estimate(slow.compactMap(\.lagMs), minus: others.compactMap(\.lagMs))
  }

  private func steps(on side: TargetNames.Side) -> [Step] {
    steps.filter { names[$0.response.target].side == side }
  }

  private func part(_ name: String, _ own: [Step], target: Int? = nil) -> Part {
    Part(
      name: name, target: target, score: DrillScore(own.map(\.response)),
      levelledMs: own.compactMap(\.lagMs).average.map { medianMs + $0 })
  }

  private var sides: [Part] {
    TargetNames.Side.allCases.map {
      part($0.rawValue, steps(on: $0))
    }.filter { $0.score.steps > 0 }
  }

  private var targets: [Part] {
    Dictionary(grouping: steps, by: \.response.target).sorted { $0.key < $1.key }
      .map { part(names[$0.key].name, $0.value, target: $0.key) }
  }

  var sidesSentence: String? {
    guard let lag = Self.lag(of: steps(on: .left), behind: steps(on: .right)) else { return nil }
    guard lag.isClear(atLeast: TrendReport.smallestMs) else { return "Left and right are level" }
    let (slow, fast) = lag.value > 0 ? ("Left", "right") : ("Right", "left")
    return "\(slow) is \(Int(abs(lag.value).rounded())) ms slower than \(fast)"
  }

  /// The worst of the targets that are clearly slower, or clearly less often hit, than the rest.
  var weakest: (target: Int, sentence: String)? {
    func isClear(_ gap: Estimate, atLeast smallest: Double) -> Bool {
      gap.value > Self.strictness * gap.margin && gap.value >= smallest
    }
    func faults(_ steps: [Step]) -> [Double] { steps.map { $0.lagMs == nil ? 100 : 0 } }
    func cost(_ part: Part) -> Double {
      (part.levelledMs ?? .infinity) / (part.score.accuracyPercent ?? 1)
    }
    for part in targets.sorted(by: { cost($0) > cost($1) }) {
      guard let target = part.target else { continue }
      let own = steps.filter { $0.response.target == target }
      let others = steps.filter { $0.response.target != target }
      if let lag = Self.lag(of: own, behind: others), isClear(lag, atLeast: TrendReport.smallestMs)
      {
        return (
          target, "\(part.name) is weakest: \(Int(lag.value.rounded())) ms slower than the rest"
        )
      }
      if let gap = Estimate(faults(own), minus: faults(others)), isClear(gap, atLeast: 5) {
        let share = Int((part.score.accuracyPercent ?? 0).rounded())
        return (target, "\(part.name) is weakest: only \(share)% are hit")
      }
    }
    return nil
  }

  var roundsSentence: String? {
    let (steps, count) = (Self.steps(of: bouts), bouts.first?.plan?[.rounds] ?? 1)
    let (first, last) = (
      steps.filter { $0.response.round == 0 }, steps.filter { $0.response.round == count - 1 }
    )
    guard let lag = Self.lag(of: last, behind: first) else { return nil }
    guard lag.isClear(atLeast: TrendReport.smallestMs) else {
      return "No clear fading over \(count) rounds"
    }
    let size = Int(abs(lag.value).rounded())
    return "\(size) ms \(lag.value > 0 ? "slower" : "faster") in round \(count) than in round 1"
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("sides", "Left and right, where targets have a side", \.sides)
    fields.add("sides_sentence", "Which is slower", \.sidesSentence)
    fields.add("targets", "Each target that was lit, but not in combinations", \.targets)
    fields.add("weakest_target", "One that is clearly worse than the rest") { $0.weakest?.target }
    fields.add("weakest_sentence", "In what way") { $0.weakest?.sentence }
    fields.add("rounds_drill", "The latest drill with rounds") { $0.bouts.last?.name }
    fields.add("rounds", "Its rounds, over all its results") { RoundScore.all(of: $0.bouts) }
    fields.add("rounds_sentence", "Whether the boxer fades", \.roundsSentence)
  }
}
