import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseReflex
import WatthouseStore

/// Drill results as a CSV file.
package enum DrillTable: String, JSONChoice {
  /// A row for each step.
  case steps
  /// A row for each result.
  case drills

  package func bytes(of athletes: [Athlete], in records: Records) throws -> [UInt8] {
    let names = try TargetNames(in: records)
    var table = CSV(columns: ["athlete", "mass_kg", "start", "drill", "origin"] + columns)
    for athlete in athletes {
      for result in try records.drillResults(of: athlete.id, origin: nil) {
        let common: [CSV.Cell] = [
          .text(athlete.name), .number(athlete.mass(on: result.day)?.kilograms),
          .text(CalendarDay.timestamp(unixTime: result.startedAt)), .text(result.name),
          .text(result.origin.rawValue),
        ]
        let rows =
          self == .drills
          ? [Self.cells(of: result)] : result.responses.map { Self.cells(of: $0, names: names) }
        for row in rows { table.append(common + row) }
      }
    }
    return table.bytes
  }

  private var columns: [String] {
    self == .steps
      ? ["step", "target", "outcome", "reaction_ms", "round", "target_name", "side"]
      : [
        "kind", "complete", "seed", "steps", "hits", "false_starts", "accuracy_percent",
        "median_ms", "best_ms", "spread_ms", "adjusted_ms", "points", "heart_rate_bpm",
      ]
  }

  private static func cells(of step: StepResponse, names: TargetNames) -> [CSV.Cell] {
    let target = names[step.target]
    return [
      whole(step.step), whole(step.target), .text(step.outcome.name), whole(step.reactionMs),
      whole(step.round), .text(target.name), .text(target.side?.rawValue),
    ]
  }

  private static func cells(of result: DrillResult) -> [CSV.Cell] {
    let (score, mark) = (result.score, Mark(of: [result]))
    return [
      .text(result.kind.rawValue), .text(result.isComplete ? "yes" : "no"), whole(result.seed),
      whole(score.steps), whole(score.hits), whole(score.falseStarts),
      .number(score.accuracyPercent?.rounded(places: 1)), .number(score.medianMs),
      .number(score.bestMs), .number(score.spreadMs), .number(score.adjustedMs?.rounded()),
      .number(mark.unit == .points ? mark.value : nil),
      .number(Array(result.heartRatesBpm.values).average?.rounded()),
    ]
  }

  private static func whole(_ number: Int?) -> CSV.Cell { .number(number.map { Double($0) }) }
}
