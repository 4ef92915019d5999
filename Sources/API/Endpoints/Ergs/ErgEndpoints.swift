import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore

/// The HTTP API of an athlete's results on rowers, SkiErgs and BikeErgs.
package struct ErgEndpoints: Sendable {
  private let store: Store

  package init(store: Store) { self.store = store }

  package var routes: [Route] {
    [
      Route(
        .get, "/api/ergs", "Read an athlete's metres, bests and classic pieces on each erg",
        query: [
          .athleteId, .boolean("demo", "The demo rides' results, in place of the real ones"),
        ],
        answer: "A logbook for each machine"
      ) { request -> ErgLogbooks in
        let (athlete, isDemo) = (try await request.athlete(in: store), request.flag("demo"))
        return try await store.read { database in
          ErgLogbooks(
            machines: try Discipline.ergs.map {
              ErgLogbook(
                $0, results: try database.ergResults(of: athlete.id, on: $0, isDemo: isDemo),
                distances: try database.ergDistances(of: athlete.id, on: $0, isDemo: isDemo),
                ftp: athlete.ftp(for: $0.sport) ?? Athlete.assumedFTP(for: $0.sport), today: .today)
            })
        }
      },
      Route(
        .get, "/api/activities/{id}/erg-bests", "List the bests that an activity set on an erg",
        answer: "A demo ride is compared with demo rides"
      ) { request -> NewErgBests in
        let id = request.path("id")
        return try await store.read { database in
          let record = try database.record(id: id)
          guard let erg = record.summary.erg else { return NewErgBests(bests: []) }
          let results = try database.ergResults(
            of: record.athleteId, on: erg.discipline, isDemo: record.origin == .demo)
          return NewErgBests(bests: results.bestsSet(by: record.id))
        }
      },
    ]
  }
}

struct ErgLogbooks: JSONObject {
  let machines: [ErgLogbook]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("season", "The year of the last 1 May") { _ in CalendarDay.today.ergSeason }
    fields.add("machines", "The rower, the SkiErg and the BikeErg", \.machines)
  }
}

struct NewErgBests: JSONObject {
  let bests: [NewErgBest]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("bests", "None for most activities", \.bests)
  }
}
