import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseStore

/// What the web app remembers: each athlete's options, and the athlete whom a screen has chosen.
package struct ScreenEndpoints: Sendable {
  package static let events: [Field] = [.event(.options)]

  private let store: Store
  private let publisher: any EventPublisher

  package init(store: Store, events: any EventPublisher) {
    self.store = store
    publisher = events
  }

  package var routes: [Route] {
    [
      Route(.get, "/api/options", "Read the web app's options", answer: "Everyone's options") { _ in
        try await store.read { try AthleteOptions(in: $0) }
      },
      Route(
        .patch, "/api/options", "Set some options. An empty text removes one",
        body: .json(AthleteOptions.self), answer: "Everyone's options"
      ) { try await change($0.changes()) },
      Route(.get, "/api/screen", "Read this browser's cookie", answer: "Its choice") {
        ScreenChoice(athleteId: $0.head.cookie("athlete").flatMap { Int($0) })
      },
      Route(
        .put, "/api/screen", "Keep this browser's athlete in a cookie. Other routes ignore it",
        query: [.athleteId]
      ) { request in
        let wanted = try request.integer("athlete_id")
        let id = try await store.read { try $0.athleteId(wanted) }
        return Response(status: 204, headers: request.head.cookieHeader("athlete", to: "\(id)"))
      },
    ]
  }

  private func change(_ changes: AthleteOptions) async throws -> AthleteOptions {
    let byId = try changes.athletes.map { key, options -> (Int, [String: String]) in
      guard let id = Int(key) else { throw Refusal.invalid("the keys of \"athletes\" must be ids") }
      return (id, options)
    }
    let all = try await store.write { database -> AthleteOptions in
      for (id, options) in byId { try database.changeOptions(options, athleteId: id) }
      return try AthleteOptions(in: database)
    }
    publisher.publish(.options, OptionsChange(athleteIds: byId.map(\.0).sorted()))
    return all
  }
}

private struct AthleteOptions: Decodable, JSONObject {
  let athletes: [String: [String: String]]

  init(in database: Records) throws {
    athletes = try database.optionsByAthlete().reduce(into: [:]) { $0["\($1.key)"] = $1.value }
  }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athletes", "By athlete's id, then by name: each value as JSON text", \.athletes)
  }
}

private struct ScreenChoice: JSONObject {
  let athleteId: Int?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athlete_id", "The athlete that it last chose", \.athleteId)
  }
}

private struct OptionsChange: JSONObject {
  let athleteIds: [Int]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athlete_ids", "Whose they are", \.athleteIds)
  }
}

extension EventKind<OptionsChange> {
  fileprivate static var options: Self { Self("options", "Options of the web app have changed") }
}
