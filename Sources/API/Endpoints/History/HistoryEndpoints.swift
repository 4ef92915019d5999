import Training
import WatthouseBasics
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore

/// The HTTP API of athletes, their activities, and their progress over time.
package struct HistoryEndpoints: Sendable {
  let history: HistoryService

  package init(_ history: HistoryService) { self.history = history }

  package var routes: [Route] {
    let storage = Route(
      .get, "/api/storage", "Read the state of the data folder", answer: "The state"
    ) { _ in await history.storageState() }
    return athleteRoutes + activityRoutes + progressRoutes + heartRateRoutes + [storage]
  }
}

extension Request {
  /// The body as changes. It refuses other keys, so that a misspelt one is not taken for done.
  func changes<Changes: JSONObject & Decodable>() throws -> Changes {
    let allowed = Changes.properties.map(\.key)
    if let unknown = try decode([String: JSON].self).keys.filter({ !allowed.contains($0) }).min() {
      throw Refusal.invalid(
        "\"\(unknown)\" cannot be set: the keys are \(allowed.joined(separator: ", "))")
    }
    return try decode()
  }

  func day(_ name: String) throws -> CalendarDay? {
    try query(name).map { try CalendarDay(parsing: $0, as: name) }
  }

  func sport() throws -> Sport? { try query("sport").map(Sport.init(parsing:)) }

  /// The days from `from` to `to`.
  func days(usually count: Int, atMost limit: Int = 36_600) throws -> ClosedRange<CalendarDay> {
    let last = try day("to") ?? .today
    let first = try day("from") ?? last.advanced(by: 1 - count)
    guard first <= last else { throw Refusal.invalid("the first day is after the last") }
    guard first.distance(to: last) < limit else {
      throw Refusal.invalid("the period is too long: ask for at most \(limit) days")
    }
    return first...last
  }
}
