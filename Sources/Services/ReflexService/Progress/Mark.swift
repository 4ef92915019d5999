import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// The one figure by which results of the same drill are ranked. It weighs accuracy.
struct Mark: JSONObject {
  enum Unit: String, JSONChoice {
    /// The median divided by the accuracy. Less is better.
    case ms
    /// Hits, and in a sprint less the faults. More is better.
    case points
  }

  static let schemaName = "DrillMark"

  let unit: Unit
  /// `nil` for a time where nothing was hit.
  let value: Double?

  /// The results are of one drill, and there is at least one.
  init(of results: [DrillResult]) {
    let (kind, score) = (results[0].kind, DrillScore(of: results))
    let points = max(0, score.hits - (kind == .sprint ? score.faults : 0))
    unit = kind.countsHits ? .points : .ms
    value =
      kind.countsHits
      ? (Double(points) / Double(results.count)).rounded(places: 1) : score.adjustedMs?.rounded()
  }

  func isBetter(than other: Mark) -> Bool {
    guard let value, let rival = other.value else { return value != nil }
    return unit == .ms ? value < rival : value > rival
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("unit", "Fewer `ms` are better, and more `points`", \.unit)
    fields.add("value", "The median over the accuracy, or hits, in a sprint less faults", \.value)
  }
}

/// A result beside the athlete's earlier ones of the same drill.
struct PersonalStanding: JSONObject {
  private let mark: Mark
  private let formerBest: Mark?

  init(of result: DrillResult, in records: Records) throws {
    mark = Mark(of: [result])
    formerBest = try records.drillResults(comparableTo: result).filter { $0.id < result.id }
      .map { Mark(of: [$0]) }.min { $0.isBetter(than: $1) }
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("former_best", "The athlete's best mark in this drill before", \.formerBest)
    fields.add("is_best", "Whether it beats that") { $0.formerBest.map($0.mark.isBetter) ?? false }
  }
}

/// One round of some results together.
struct RoundScore: JSONObject {
  let round: Int
  let score: DrillScore
  let heartRateBpm: Double?

  static func all(of results: [DrillResult]) -> [RoundScore] {
    Dictionary(grouping: results.flatMap(\.responses), by: \.round).sorted { $0.key < $1.key }
      .map { round, responses in
        RoundScore(
          round: round, score: DrillScore(responses),
          heartRateBpm: results.compactMap { $0.heartRatesBpm[round] }.average)
      }
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("round", "Its number, from 0", \.round)
    fields.add("hits", "How many hits it had", \.score.hits)
    fields.add("median_ms", "Their median time", \.score.medianMs)
    fields.add("heart_rate_bpm", "The mean") { $0.heartRateBpm?.rounded() }
  }
}

extension DrillScore {
  init(of results: [DrillResult]) {
    self.init(results.flatMap(\.responses), falseStarts: results.reduce(0) { $0 + $1.falseStarts })
  }
}
