import FitnessDevices
import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls

extension RideService {
  private static let liveFields: [Field] = [
    .string("id", "The ride's id, which its activity has too").required,
    .object("status", "All that the ride screen shows").required,
    .array("devices", "The ride's devices"),
    .string("warning", "Why the ride is not reaching the history"),
    .string("load_warning", "Says that a trainer has not taken a light load"),
  ]
  private static let wholeFields =
    liveFields + [
      .string("name", "The workout's or the road's"),
      .object("plan", "The workout as ridden and planned"),
      .object("course", "The route or city"), .array("samples", "One for each second ridden"),
    ]

  var rideRoutes: [Route] {
    [
      Route(
        .post, "/api/rides", "Start a ride, whose clock waits for the pedals", query: [.athleteId],
        body: .json([
          .string("workout_id", "Absent: a free ride"), .object("course", "A route or a city"),
          .object("options", "As the ride's status has them"),
        ]), returns: .created("The ride", Self.wholeFields), handler: start),
      Route(
        .get, "/api/rides", "List the rides that are running or can be resumed",
        returns: .json(
          "Every athlete's",
          [
            .array(
              "running",
              "Each has `id`, `athlete_id`, `name`, `state`, `elapsed_s` and `is_standing_by`"
            ).required,
            .array("interrupted", "Each has `id`, `athlete_id`, `name`, `start` and `duration_s`")
              .required,
          ]), handler: list),
      Route(
        .get, "/api/rides/{id}", "Read a running ride",
        returns: .json("The ride so far", Self.wholeFields)
      ) {
        .json(await (try await ride(of: $0)).session.whole.json)
      },
      Route(
        .post, "/api/rides/{id}/commands", "Give a ride a command",
        body: .json([.string("action", "Such as `pause`. Some take further keys").required]),
        returns: .json("The ride after it", Self.liveFields)
      ) { request in
        let json = try request.json()
        let command = try APIError.blamingRequest { try RideCommand(json: json) }
        let session = try await ride(of: request).session
        await session.perform(command)
        return .json(await session.live.json)
      },
      Route(.post, "/api/rides/{id}/program", "Program the workout into the ride's PM5") {
        try await ride(of: $0).session.programMonitor()
        return .noContent
      },
      Route(
        .post, "/api/rides/{id}/resume",
        "Carry on an interrupted ride, unless it has resumed already",
        returns: .json("The ride", Self.wholeFields)
      ) {
        .json(await (try await host.resume($0.path("id"))).session.whole.json)
      },
      Route(
        .post, "/api/rides/{id}/finish", "End and save a running or interrupted ride",
        returns: .json(
          "How it ended",
          [
            .string("activity_id", "Absent if the pedals never turned, or with a warning"),
            .string("warning", "Why the ride is not in the history yet, and where it is"),
          ]), handler: finish),
      Route(
        .get, "/api/activities/{id}/capture", "Download a ride's capture, for a bug report",
        returns: .file("JSON Lines, with no address or serial number", type: "application/jsonl"),
        handler: capture),
    ]
  }

  private func ride(of request: Request) async throws -> RideHost.Running {
    guard let ride = await host.running[request.path("id")] else {
      throw APIError.notFound("no such ride is running: look for it in the history")
    }
    return ride
  }

  @Sendable private func start(_ request: Request) async throws -> Response {
    struct Body: Decodable { let workoutId: String?, course: CourseChoice?, options: RideOptions? }
    let body: Body = try JSON.decode(
      Body.self, from: request.bytes.isEmpty ? Array("{}".utf8) : request.bytes)
    var wish = RideRequest(athlete: try await athlete(of: request))
    if let id = body.workoutId { wish.workout = try await workout(id) }
    (wish.course, wish.options) = (body.course, body.options)
    return .created(await (try await host.start(wish)).session.whole.json)
  }

  @Sendable private func list(_ request: Request) async throws -> Response {
    let running = await host.entries()
    let interrupted = ((try? await host.store.interruptedRides()) ?? []).map {
      $0.summary.json.merging([
        "id": $0.id, "athlete_id": $0.athleteId, "origin": $0.origin.rawValue,
      ])
    }
    return .json(["running": running, "interrupted": interrupted])
  }

  @Sendable private func finish(_ request: Request) async throws -> Response {
    .json(try await host.finish(request.path("id")).json)
  }

  @Sendable private func capture(_ request: Request) async throws -> Response {
    let id = request.path("id")
    guard let path = CaptureFolder(dataFolder: host.store.path).file(of: id),
      Files.status(path) != nil
    else {
      throw APIError.notFound(
        "this activity has no capture: it was imported, or newer captures have taken its room")
    }
    return try .download(path: path, name: "capture-\(id).jsonl", type: "application/jsonl")
  }
}

extension DeviceError: HTTPFailure {
  package var status: Int { 409 }
}
