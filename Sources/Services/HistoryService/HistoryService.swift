import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseSQLite
import WatthouseStore
import WatthouseSystemCalls

/// The HTTP API of athletes, their activities, and their progress over time.
package struct HistoryService: Sendable {
  /// The paths of what other areas keep for an athlete outside the database.
  package typealias AthleteFiles = @Sendable (Database, _ athleteId: Int) throws -> [String]

  let store: Store
  let athleteFiles: AthleteFiles

  package init(store: Store, athleteFiles: @escaping AthleteFiles = { _, _ in [] }) {
    self.store = store
    self.athleteFiles = athleteFiles
  }

  package var routes: [Route] { athleteRoutes + activityRoutes + progressRoutes + [storageRoute] }

  private var storageRoute: Route {
    Route(
      .get, "/api/storage", "Read the state of the data folder",
      returns: .json(
        "The state",
        [
          .string("warning", "What is wrong with the disk or the database"),
          .string("today", "The service's date"),
          .integer(
            "utc_offset_s", "How far the time zone that days are counted in is ahead of UTC"),
        ])
    ) { _ in
      await store.recoverRides()
      let offset = LocalTime.offset(at: Int(LocalTime.unixNow))
      return .json(["warning": store.warning, "today": CalendarDay.today, "utc_offset_s": offset])
    }
  }

  /// Answers with what `body` reads about the request's athlete, after a crash is tidied up.
  /// Of the athlete's measurements it is given only the FTPs.
  func answer(_ request: Request, _ body: @escaping @Sendable (Database, Athlete) throws -> JSON)
    async throws -> Response
  {
    let id = try request.integer("athlete_id")
    await store.recoverRides()
    return .json(try await store.read { try body($0, $0.athlete(id: id, with: [.ftp])) })
  }
}

extension Request {
  func day(_ name: String) throws -> CalendarDay? {
    try query(name).map { try CalendarDay(parsing: $0, as: name) }
  }
}

extension CalendarDay {
  init(parsing text: String, as key: String) throws(StoreError) {
    guard let day = CalendarDay(text) else {
      throw .invalid("\"\(key)\" must be a date like 2024-01-31")
    }
    self = day
  }
}

extension Sport {
  init(parsing text: String) throws(StoreError) {
    guard (1...40).contains(text.utf8.count) else {
      throw .invalid("\"sport\" must be a name like cycling or rowing")
    }
    self.init(rawValue: text.lowercased())
  }
}
