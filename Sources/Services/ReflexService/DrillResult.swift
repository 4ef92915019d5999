import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseReflex
import WatthouseSQLite
import WatthouseStore

/// One athlete's go at one drill.
package struct DrillResult: Sendable {
  /// The kind of board. Results of different kinds are never put together.
  package enum Origin: String, CaseIterable, Sendable, SQLConvertible {
    case real
    /// The screen's own delay is in the times.
    case screen
    case demo
  }

  var id = 0
  let athleteId: Int
  let origin: Origin
  var startedAt = 0
  let name: String
  let plannedSteps: Int
  package internal(set) var responses: [StepResponse] = []

  func json(for athlete: Athlete) -> JSON {
    let facts: JSON = [
      "id": id, "name": name, "origin": origin.rawValue, "start": ISO8601.text(unixTime: startedAt),
      "planned_steps": plannedSteps, "mass_kg": mass(of: athlete),
    ]
    return facts.merging(responses.scoreWithTargets)
  }

  private func mass(of athlete: Athlete) -> Double? {
    athlete.mass(on: CalendarDay(local: startedAt))?.kilograms
  }
}

extension DrillResult {
  static let csvColumns = [
    "athlete", "mass_kg", "start", "drill", "origin", "step", "target", "outcome", "reaction_ms",
  ]

  func append(to table: inout CSV, for athlete: Athlete) {
    let common: [CSV.Cell] = [
      .text(athlete.name), .number(mass(of: athlete)), .text(ISO8601.text(unixTime: startedAt)),
      .text(name), .text(origin.rawValue),
    ]
    for response in responses {
      let own: [CSV.Cell] = [
        .number(Double(response.step)), .number(Double(response.target)),
        .text(response.outcome.name), .number(response.reactionMs.map { Double($0) }),
      ]
      table.append(common + own)
    }
  }
}

extension StepResponse {
  package var json: JSON {
    ["step": step, "target": target, "outcome": outcome.name, "reaction_ms": reactionMs]
  }
}

extension DrillScore {
  package var json: JSON {
    [
      "steps": steps, "hits": hits, "median_ms": medianMs, "best_ms": bestMs, "spread_ms": spreadMs,
      "accuracy_percent": accuracyPercent?.rounded(places: 1),
    ]
  }
}

extension [StepResponse] {
  /// The score of all, and under `targets` that of each target that was lit.
  var scoreWithTargets: JSON {
    let groups = Dictionary(grouping: self, by: \.target).sorted { $0.key < $1.key }
    let targets = groups.map { JSON([("target", $0.key)]).merging(DrillScore($0.value).json) }
    return DrillScore(self).json.merging(["targets": targets])
  }
}
