import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseReflex
import WatthouseStore

/// The score of some responses, with that of each target that was lit.
struct ScoreByTarget: JSONObject {
  struct Target: JSONObject {
    let number: Int
    let score: DrillScore

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("target", "Its number, from 0", \.number)
      fields.include(\.score)
    }
  }

  let responses: [StepResponse]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include { DrillScore($0.responses) }
    fields.add("targets", "The score of each target that was lit") {
      Dictionary(grouping: $0.responses, by: \.target).sorted { $0.key < $1.key }
        .map { Target(number: $0.key, score: DrillScore($0.value)) }
    }
  }
}

/// An athlete's results on one kind of board.
package struct DrillHistory: JSONObject {
  struct Entry: JSONObject {
    let result: DrillResult
    let mass: Mass?

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("id", "The result's id", \.result.id)
      fields.add("name", "The drill's name", \.result.name)
      fields.add("origin", "The kind of board", \.result.origin)
      fields.add("start", "When it began, in UTC") { CalendarDay.timestamp(unixTime: $0.result.startedAt) }
      fields.add("planned_steps", "The drill's length", \.result.plannedSteps)
      fields.add("mass_kg", "The athlete's weight on that day") { $0.mass?.kilograms }
      fields.include { ScoreByTarget(responses: $0.result.responses) }
    }
  }

  package static let mostResults = 1000

  private let entries: [Entry]
  private let origins: [DrillResult.Origin]

  package init(of athlete: Athlete, origin: DrillResult.Origin, in records: Records) throws {
    entries = try records.drillResults(of: athlete.id, origin: origin, limit: Self.mostResults)
      .map { Entry(result: $0, mass: athlete.mass(at: $0)) }
    origins = try records.drillOrigins(of: athlete.id)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("results", "Oldest first", \.entries)
    fields.add("overall", "The score of them all") {
      ScoreByTarget(responses: $0.entries.flatMap(\.result.responses))
    }
    fields.add("origins", "The kinds of board that the athlete has used, latest first", \.origins)
  }
}

/// Every athlete's latest drills on one kind of board, side by side.
package struct DrillComparison: JSONObject {
  struct Entry: JSONObject {
    let athlete: Athlete
    let drills: Int
    let score: DrillScore

    var rank: Double { score.medianMs ?? .infinity }

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("athlete_id", "The athlete", \.athlete.id)
      fields.add("name", "Their name", \.athlete.name)
      fields.add("mass_kg", "Their latest weight") { $0.athlete.mass()?.kilograms }
      fields.add("drills", "How many drills the score is of", \.drills)
      fields.include(\.score)
    }
  }

  /// How many of each athlete's latest results it goes by.
  package static let comparedResults = 10

  private let entries: [Entry]

  package init(origin: DrillResult.Origin, in records: Records) throws {
    entries = try records.athletes().compactMap { athlete -> Entry? in
      let results = try records.drillResults(
        of: athlete.id, origin: origin, limit: Self.comparedResults)
      let score = DrillScore(results.flatMap(\.responses))
      return results.isEmpty ? nil : Entry(athlete: athlete, drills: results.count, score: score)
    }
    .sorted { $0.rank < $1.rank }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athletes", "Fastest first", \.entries)
  }
}

/// A CSV file with a row for each step that these athletes have done.
package func drillTable(of athletes: [Athlete], in records: Records) throws -> [UInt8] {
  var table = CSV(columns: [
    "athlete", "mass_kg", "start", "drill", "origin", "step", "target", "outcome", "reaction_ms",
  ])
  for athlete in athletes {
    for result in try records.drillResults(of: athlete.id, origin: nil) {
      let common: [CSV.Cell] = [
        .text(athlete.name), .number(athlete.mass(at: result)?.kilograms),
        .text(CalendarDay.timestamp(unixTime: result.startedAt)), .text(result.name),
        .text(result.origin.rawValue),
      ]
      for response in result.responses {
        let own: [CSV.Cell] = [
          .number(Double(response.step)), .number(Double(response.target)),
          .text(response.outcome.name), .number(response.reactionMs.map { Double($0) }),
        ]
        table.append(common + own)
      }
    }
  }
  return table.bytes
}

extension Athlete {
  fileprivate func mass(at result: DrillResult) -> Mass? {
    mass(on: CalendarDay(local: result.startedAt))
  }
}
