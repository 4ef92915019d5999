import WatthouseHTTPServer
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls

extension HistoryService {
  private static let athleteFields: [Field] = [
    .string("name", "Unique, in any letter case"),
    .string("birth_date", "Like 1990-01-31"),
    .string("sex", "female, male or other"),
    .number("height_m", "The height"),
    .string("units", "metric or imperial, for what people read"),
    .number("mass_kg", "The weight, from `day`"),
    .number("ftp_w", "The FTP in `sport`, from `day`"),
    .number("threshold_heart_rate_bpm", "The threshold heart rate in `sport`, from `day`"),
    .number("max_heart_rate_bpm", "The maximum heart rate in `sport`, from `day`"),
    .string("sport", "Absent: cycling"),
    .string("day", "Absent: today"),
  ]
  private static let athlete = "The athlete, with today's values for cycling and all `measurements`"

  var athleteRoutes: [Route] {
    [
      Route(
        .get, "/api/athletes", "List the athletes",
        returns: .json("The athletes", [.array("athletes", "The first has `is_default`")])
      ) { _ in
        let athletes = try await store.read { try $0.athletes() }
        let list = athletes.map { $0.json.merging(["is_default": $0.id == athletes.first?.id]) }
        return .json(["athletes": list])
      },
      Route(
        .post, "/api/athletes", "Add an athlete", body: .json(Self.athleteFields),
        returns: .created(Self.athlete)
      ) { request in
        let changes = try request.changes()
        let athlete = try await store.write { try $0.save(Athlete(name: ""), with: changes) }
        return .created(athlete.detailedJSON)
      },
      Route(.get, "/api/athletes/{id}", "Read an athlete", returns: .json(Self.athlete)) {
        request in
        let id = try request.pathInteger("id")
        return .json(try await store.read { try $0.athlete(id: id).detailedJSON })
      },
      Route(
        .patch, "/api/athletes/{id}", "Change an athlete, or add dated values",
        body: .json(Self.athleteFields), returns: .json(Self.athlete)
      ) { request in
        let (id, changes) = (try request.pathInteger("id"), try request.changes())
        let athlete = try await store.write { try $0.save($0.athlete(id: id), with: changes) }
        return .json(athlete.detailedJSON)
      },
      Route(
        .delete, "/api/athletes/{id}", "Remove an athlete for good",
        query: [.boolean("with_activities", "Needed for an athlete who has activities")],
        handler: removeAthlete),
      Route(
        .delete, "/api/athletes/{id}/measurements", "Remove a dated value",
        query: [
          .string("kind", "As in `measurements`").required, .string("day", "Its day").required,
          .string("sport", "Absent: cycling"),
        ], handler: removeMeasurement),
    ]
  }

  @Sendable private func removeAthlete(_ request: Request) async throws -> Response {
    let (id, withActivities) = (try request.pathInteger("id"), request.flag("with_activities"))
    let refusal = "this athlete is riding or importing: end the ride, or let the import finish"
    let files = try await store.unlessHeld(.athlete(id), refusal: refusal) {
      await store.recoverRides()
      return try await store.write { database in
        guard try withActivities || database.records(athleteId: id, limit: 1).isEmpty else {
          throw StoreError.conflict(
            "this athlete has activities: add with_activities=true to remove those too")
        }
        let files = try athleteFiles(database, id)
        try database.removeAthlete(id: id)
        return files
      }
    }
    for path in files { Files.remove(path) }
    return .noContent
  }

  @Sendable private func removeMeasurement(_ request: Request) async throws -> Response {
    let (id, day) = (try request.pathInteger("id"), try request.day("day"))
    let (kind, sport) = (request.query("kind"), request.query("sport") ?? "cycling")
    try await store.write { database in
      let entry = try database.athlete(id: id).measurements.first {
        $0.day == day && $0.kind.rawValue == kind && [nil, sport].contains($0.sport?.rawValue)
      }
      guard let entry else {
        throw StoreError.notFound("the athlete has no such value on that day")
      }
      try database.remove(entry, athleteId: id)
    }
    return .noContent
  }
}
