import Training
import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// The boxers in order, by their latest results of one drill.
package struct DrillRanking: JSONObject {
  struct Choice: JSONObject {
    let key: String
    let name: String
    let boxers: Int
    let latestId: Int

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("key", "The same for results that can be compared", \.key)
      fields.add("name", "Its latest name", \.name)
      fields.add("boxers", "How many have done it", \.boxers)
    }
  }

  struct Entry: JSONObject {
    let athlete: Athlete
    let counted: [DrillResult]
    let mark: Mark
    let trend: TrendReport
    var place = 0

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("place", "From 1. Equal marks share one", \.place)
      fields.add("athlete_id", "The athlete", \.athlete.id)
      fields.add("name", "Their name", \.athlete.name)
      fields.add("mark", "What they are ranked by", \.mark)
      fields.add("results", "How many that is of", \.counted.count)
      fields.add("score", "Of those together") { DrillScore(of: $0.counted) }
      fields.add("verdict", "What all their results of the drill show", \.trend.verdict)
      fields.add("sentence", "That in words", \.trend.sentence)
    }
  }

  /// How many of each boxer's latest results it goes by.
  package static let countedResults = 3

  private let origin: DrillResult.Origin
  private let origins: [DrillResult.Origin]
  private let choices: [Choice]
  private let key: String?
  private let entries: [Entry]

  /// With no drill named, it takes the one that most have done.
  package init(_ filter: ResultFilter, group: String?, in records: Records) throws {
    origins = try records.drillOrigins(of: nil)
    let origin = filter.origin(among: origins)
    let boxers = try records.boxers().filter { group == nil || $0.group == group }.map { boxer in
      let results = try filter.results(of: boxer.athlete, on: origin, in: records)
      return (athlete: boxer.athlete, results: results.filter(\.isComplete))
    }
    choices = Dictionary(grouping: boxers.flatMap { $0.results }, by: \.drillKey)
      .map { key, results in
        let latest = results.max { $0.id < $1.id } ?? results[0]
        return Choice(
          key: key, name: latest.name, boxers: Set(results.map(\.athleteId)).count,
          latestId: latest.id)
      }
      .sorted { ($0.boxers, $0.latestId) > ($1.boxers, $1.latestId) }
    let key = (choices.first { $0.key == filter.drillKey } ?? choices.first)?.key
    let unplaced = boxers.compactMap { athlete, all -> Entry? in
      let results = all.filter { $0.drillKey == key }
      let counted = Array(results.suffix(Self.countedResults))
      guard !counted.isEmpty else { return nil }
      let mark = Mark(of: counted)
      return Entry(
        athlete: athlete, counted: counted, mark: mark, trend: TrendReport(results, in: mark.unit))
    }
    entries = unplaced.sorted { $0.mark.isBetter(than: $1.mark) }.map { entry in
      var placed = entry
      placed.place = 1 + unplaced.count { $0.mark.isBetter(than: entry.mark) }
      return placed
    }
    (self.origin, self.key) = (origin, key)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("origin", "The kind of board that this is of", \.origin)
    fields.add("origins", "The kinds that have been used, latest first", \.origins)
    fields.add("drills", "Those that can be chosen", \.choices)
    fields.add("drill", "The key of the one that this is of", \.key)
    fields.add("boxers", "Best first", \.entries)
  }
}
