import Training
import WatthouseBasics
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

  let results: [DrillResult]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include { DrillScore(of: $0.results) }
    fields.add("targets", "The score of each target that was lit") {
      Dictionary(grouping: $0.results.flatMap(\.responses), by: \.target).sorted { $0.key < $1.key }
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
      fields.add("start", "When it began, in UTC") {
        CalendarDay.timestamp(unixTime: $0.result.startedAt)
      }
      fields.add("planned_steps", "The drill's length, where it is fixed", \.result.plannedSteps)
      fields.add("mass_kg", "The athlete's weight on that day") { $0.mass?.kilograms }
      fields.include { ScoreByTarget(results: [$0.result]) }
      fields.add("kind", "The kind of drill", \.result.kind)
      fields.add("seed", "What its lights were drawn from", \.result.seed)
      fields.add("is_complete", "Whether it ran to its end, and had a punch", \.result.isComplete)
      fields.add("mark", "What it is ranked by") { Mark(of: [$0.result]) }
      fields.add("rounds", "Each round") { RoundScore.all(of: [$0.result]) }
    }
  }

  package static let mostResults = 1000

  private let entries: [Entry]
  private let origins: [DrillResult.Origin]

  package init(of athlete: Athlete, origin: DrillResult.Origin, in records: Records) throws {
    entries = try records.drillResults(of: athlete.id, origin: origin, limit: Self.mostResults)
      .map { Entry(result: $0, mass: athlete.mass(on: $0.day)) }
    origins = try records.drillOrigins(of: athlete.id)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("results", "Oldest first", \.entries)
    fields.add("overall", "The score of them all") {
      ScoreByTarget(results: $0.entries.map(\.result))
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

    var rank: Double { score.adjustedMs ?? .infinity }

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
      let score = DrillScore(of: results)
      return results.isEmpty ? nil : Entry(athlete: athlete, drills: results.count, score: score)
    }
    .sorted { $0.rank < $1.rank }
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athletes", "By `adjusted_ms`, best first", \.entries)
  }
}
