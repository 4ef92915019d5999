import Training
import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// Which results a report is of.
package struct ResultFilter: Sendable {
  /// With `nil`, the real board if it has results, or else the latest that was used.
  let origin: DrillResult.Origin?
  let since: CalendarDay?
  let drillKey: String?

  package init(origin: DrillResult.Origin?, days: Int?, drillKey: String?) {
    self.origin = origin
    since = days.map { CalendarDay.today.advanced(by: 1 - $0) }
    self.drillKey = drillKey
  }

  func origin(among used: [DrillResult.Origin]) -> DrillResult.Origin {
    origin ?? (used.contains(.real) ? .real : used.first ?? .real)
  }

  /// Oldest first, and of every drill.
  func results(of athlete: Athlete, on origin: DrillResult.Origin, in records: Records) throws
    -> [DrillResult]
  {
    try records.drillResults(
      of: athlete.id, origin: origin, since: since?.localStart ?? .min,
      limit: DrillHistory.mostResults)
  }
}

/// How one boxer is getting on.
package struct BoxerProgress: JSONObject {
  struct DrillSummary: JSONObject {
    /// Oldest first. There is at least one.
    let results: [DrillResult]

    var latest: DrillResult { results[results.count - 1] }
    var trend: TrendReport { TrendReport(results, in: Mark(of: [latest]).unit) }

    private var best: (mark: Mark, day: CalendarDay) {
      let marks = results.map { (mark: Mark(of: [$0]), day: $0.day) }
      return marks.min { $0.mark.isBetter(than: $1.mark) } ?? marks[0]
    }

    static func list(_ fields: inout JSONFields<Self>) {
      fields.add("key", "The same for results that can be compared", \.latest.drillKey)
      fields.add("name", "Its latest name", \.latest.name)
      fields.add("results", "How many were complete", \.results.count)
      fields.add("latest", "The latest mark") { Mark(of: [$0.latest]) }
      fields.add("best", "The best mark") { $0.best.mark }
      fields.add("best_day", "When that was") { $0.best.day.description }
      fields.add("verdict", "What its results show", \.trend.verdict)
      fields.add("sentence", "That in words", \.trend.sentence)
    }
  }

  private let athlete: Athlete
  private let weights: [Trend.Point]
  private let origin: DrillResult.Origin
  private let origins: [DrillResult.Origin]
  private let drills: [DrillSummary]
  private let chosen: [DrillResult]
  private let trend: TrendReport
  private let weaknesses: Weaknesses

  package init(of athlete: Athlete, _ filter: ResultFilter, in records: Records) throws {
    self.athlete = athlete
    weights = athlete.measurements.filter { $0.kind == .mass && $0.day >= filter.since ?? $0.day }
      .map { Trend.Point(day: $0.day, value: $0.value) }
    origins = try records.drillOrigins(of: athlete.id)
    origin = filter.origin(among: origins)
    let all = try filter.results(of: athlete, on: origin, in: records)
    drills = Dictionary(grouping: all.filter(\.isComplete), by: \.drillKey).values
      .map(DrillSummary.init)
      .sorted { ($0.results.count, $0.latest.id) > ($1.results.count, $1.latest.id) }
    chosen = all.filter { filter.drillKey == nil || $0.drillKey == filter.drillKey }
    let complete = chosen.filter(\.isComplete)
    trend =
      drills.first { $0.latest.drillKey == filter.drillKey }?.trend
      ?? TrendReport(complete, in: .ms)
    weaknesses = Weaknesses(complete, names: try TargetNames(in: records))
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athlete_id", "The athlete", \.athlete.id)
    fields.add("name", "Their name", \.athlete.name)
    fields.add("origin", "The kind of board that this is of", \.origin)
    fields.add("origins", "The kinds that they have used, latest first", \.origins)
    fields.add("trend", "Of the chosen drill, or of all", \.trend)
    fields.add("level_drill", "The drill whose level the trend's days have") { progress in
      progress.drills.first { $0.latest.drillKey == progress.trend.trend.mainDrill }?.latest.name
    }
    fields.add("drills", "Every drill of the period, the most used first", \.drills)
    fields.add("complete_results", "How many the figures are of") {
      $0.chosen.count(where: \.isComplete)
    }
    fields.add("score", "Of those together") { DrillScore(of: $0.chosen.filter(\.isComplete)) }
    fields.include(\.weaknesses)
    fields.add("weights", "The period's, in kg", \.weights)
    fields.add("latest", "The latest 20 results, complete or not, newest first") { progress in
      progress.chosen.suffix(20).reversed().map {
        DrillHistory.Entry(result: $0, mass: progress.athlete.mass(on: $0.day))
      }
    }
  }
}
