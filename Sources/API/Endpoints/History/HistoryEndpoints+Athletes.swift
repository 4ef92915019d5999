import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseHistoryService
import WatthouseRouting
import WatthouseStore

extension HistoryEndpoints {
  var athleteRoutes: [Route] {
    [
      Route(.get, "/api/athletes", "List the athletes", answer: "The athletes") { _ in
        AthleteList(athletes: try await history.athletes())
      },
      Route(
        .post, "/api/athletes", "Add an athlete", body: .json(AthleteChanges.self),
        answer: "The athlete", status: 201
      ) { AthleteDetails(try await history.addAthlete($0.changes())) },
      Route(.get, "/api/athletes/{id}", "Read an athlete", answer: "The athlete") {
        AthleteDetails(try await history.athlete(id: $0.pathInteger("id")))
      },
      Route(
        .patch, "/api/athletes/{id}", "Change an athlete, or add or correct dated values",
        body: .json(AthleteChanges.self), answer: "The athlete"
      ) { AthleteDetails(try await history.changeAthlete(id: $0.pathInteger("id"), $0.changes())) },
      Route(
        .delete, "/api/athletes/{id}", "Remove an athlete for good",
        query: [.boolean("with_activities", "Needed for an athlete who has activities")]
      ) { request in
        try await history.removeAthlete(
          id: request.pathInteger("id"), withActivities: request.flag("with_activities"))
        return .noContent
      },
      Route(
        .delete, "/api/athletes/{id}/measurements", "Remove a dated value",
        query: [
          .string("kind", "As in `measurements`").required, .string("day", "Its day").required,
          .string("sport", "Absent: cycling"),
        ]
      ) { request in
        try await history.removeMeasurement(
          request.query("kind").flatMap(Athlete.Measurement.Kind.init(rawValue:)),
          for: request.sport() ?? .cycling, on: request.day("day"),
          athleteId: request.pathInteger("id"))
        return .noContent
      },
      Route(
        .get, "/api/athletes/{id}/past-ftps", "List the past FTPs that imported files state",
        answer: "Those that the athlete does not have"
      ) { PastFTPOffers(offers: try await history.pastFTPs(athleteId: $0.pathInteger("id"))) },
      Route(
        .post, "/api/athletes/{id}/past-ftps", "Accept past FTPs, to judge the rides of their time",
        body: .json(PastFTPChoice.self), answer: "The athlete"
      ) { request -> AthleteDetails in
        let (id, choice) = (try request.pathInteger("id"), try request.changes() as PastFTPChoice)
        return AthleteDetails(
          try await history.acceptPastFTPs(athleteId: id, of: choice.activityIds))
      },
      Route(
        .post, "/api/activities/{id}/accept-ftp",
        "Make a test's result the FTP from now on. Earlier rides keep theirs", answer: "The athlete"
      ) { AthleteDetails(try await history.acceptTest(of: $0.path("id"))) },
    ]
  }
}

private struct AthleteList: JSONObject {
  struct Item: JSONObject {
    let athlete: Athlete
    let isDefault: Bool

    static func list(_ fields: inout JSONFields<Self>) {
      fields.include(\.athlete)
      fields.add("is_default", "Whether a request that names nobody is for them", \.isDefault)
    }
  }

  let athletes: [Athlete]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("athletes", "In the order that they were added") {
      $0.athletes.enumerated().map { Item(athlete: $1, isDefault: $0 == 0) }
    }
  }
}

private struct AthleteDetails: JSONObject {
  let athlete: Athlete

  init(_ athlete: Athlete) { self.athlete = athlete }

  static func list(_ fields: inout JSONFields<Self>) {
    fields.include(\.athlete)
    fields.add("measurements", "Every dated value, oldest first", \.athlete.measurements)
  }
}

private struct PastFTPOffers: JSONObject {
  let offers: [PastFTP]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("offers", "Oldest first", \.offers)
  }
}

private struct PastFTPChoice: Decodable, JSONObject {
  let activityIds: [String]?

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("activity_ids", "The offers to take. Absent: all", \.activityIds)
  }
}
