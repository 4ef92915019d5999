import Training
import WatthouseBasics
import WatthouseReflex
import WatthouseStore

/// Whether some complete results show a boxer getting better, as figures and as a sentence.
struct TrendReport: JSONObject {
  enum Verdict: String, JSONChoice {
    case better, worse
    /// Any change is too small to tell from chance.
    case unclear
    case tooFewDays = "too_few_days"
  }

  /// A smaller change is not worth a coach's attention, however sure it is.
  static let smallestMs = 10.0
  private static let months = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
  ]

  let unit: Mark.Unit
  let trend: Trend
  private let isLessAccurate: Bool

  init(_ results: [DrillResult], in unit: Mark.Unit) {
    func trend(_ figure: (DrillResult) -> Double?) -> Trend {
      Trend(
        results.compactMap { result in
          figure(result).map { Trend.Sample(day: result.day, drill: result.drillKey, value: $0) }
        })
    }
    self.unit = unit
    self.trend = trend { result in
      guard unit == .ms else { return Mark(of: [result]).value }
      let score = result.score
      return score.hits >= 3 ? score.medianMs : nil
    }
    let accuracy = trend { $0.score.accuracyPercent }.change
    isLessAccurate = accuracy.map { $0.value < 0 && $0.isClear(atLeast: 3) } ?? false
  }

  var verdict: Verdict {
    guard let change = trend.change else { return .tooFewDays }
    guard change.isClear(atLeast: unit == .ms ? Self.smallestMs : 1) else { return .unclear }
    return (change.value < 0) == (unit == .ms) ? .better : .worse
  }

  var sentence: String {
    guard let change = trend.change, let start else {
      return "A trend needs the same drill on \(Trend.fewestDays) days"
    }
    guard verdict != .unclear else { return "No clear change since \(start.name)" }
    let size = Int(abs(change.value).rounded())
    let words =
      unit == .ms
      ? "ms \(verdict == .better ? "faster" : "slower")"
      : "\(size == 1 ? "point" : "points") \(verdict == .better ? "more" : "fewer")"
    return "\(size) \(words) than \(start.preposition) \(start.name)"
      + (verdict == .better && isLessAccurate ? ", but less accurate" : "")
  }

  /// The first day, as exactly as it takes to tell it from the last.
  private var start: (preposition: String, name: String)? {
    guard let first = trend.points.first?.day, let last = trend.points.last?.day else { return nil }
    let date = first.description.split(separator: "-").compactMap { Int($0) }
    let month = Self.months[date[1] - 1]
    if first.distance(to: last) < 31 { return ("on", "\(date[2]) \(month)") }
    return ("in", first.distance(to: max(last, .today)) < 330 ? month : "\(month) \(date[0])")
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("unit", "Of the median time, or of the mark", \.unit)
    fields.add("verdict", "What the results show", \.verdict)
    fields.add("sentence", "That in words", \.sentence)
    fields.add("change", "From the first day to the last", \.trend.change)
    fields.add("days", "Oldest first", \.trend.points)
  }
}

extension DrillResult {
  var day: CalendarDay { CalendarDay(local: startedAt) }
}
