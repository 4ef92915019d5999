import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRideService
import WatthouseRouting
import WatthouseStore

/// The HTTP API of rides.
package struct RideEndpoints: Sendable {
  package static let events: [Field] = [
    .event(.ride), .event(.power), .event(.rides), .event(.sample), .event(.plan), .event(.cue),
  ]

  private let service: RideService

  package init(_ service: RideService) { self.service = service }

  package var routes: [Route] {
    [
      Route(
        .post, "/api/rides", "Start a ride, whose clock waits for the pedals", query: [.athleteId],
        body: .json(NewRide.fields), answer: "The ride", status: 201
      ) { request -> WholeRide in
        let new: NewRide = try request.decode()
        var wish = RideRequest(athlete: try await request.rider(of: service))
        (wish.course, wish.options) = (new.course, new.options)
        guard new.piece == nil || new.workoutId == nil else {
          throw Refusal.invalid("a ride takes \"workout_id\" or \"piece\", and not both")
        }
        wish.workout = try new.piece?.workout()
        guard
          (new.workoutId == nil && new.piece == nil)
            || (new.rounds == nil && new.morningReading != true)
        else {
          throw Refusal.invalid("a round timer or a morning reading takes no workout")
        }
        try wish.useStrap(
          sport: new.sport, rounds: new.rounds, isMorningReading: new.morningReading ?? false)
        return try await service.start(wish, workoutId: new.workoutId, race: new.race)
      },
      Route(
        .get, "/api/rides", "List the rides that are running or can be resumed",
        answer: "Every athlete's"
      ) { _ in await service.rides() },
      Route(.get, "/api/rides/{id}", "Read a running ride", answer: "The ride so far") {
        try await service.session(ofRide: $0.path("id")).whole
      },
      Route(
        .post, "/api/rides/{id}/commands", "Give a ride a command", body: .json(Self.command),
        answer: "The ride after it"
      ) { request -> LiveRide in
        let json = try request.json()
        let command = try Refusal.blamingInput { try RideCommand(json: json) }
        let session = try await service.session(ofRide: request.path("id"))
        await session.perform(command)
        return await session.live
      },
      Route(.post, "/api/rides/{id}/program", "Program the workout into the ride's PM5") {
        try await service.session(ofRide: $0.path("id")).programMonitor()
        return .noContent
      },
      Route(
        .post, "/api/rides/{id}/resume",
        "Carry on an interrupted ride, unless it has resumed already", answer: "The ride"
      ) { try await service.host.resume($0.path("id")).session.whole },
      Route(
        .post, "/api/rides/{id}/finish", "End and save a running or interrupted ride",
        answer: "How it ended. A ride that was running has its last status too"
      ) { try await service.host.finish($0.path("id")) },
      Route(
        .get, "/api/activities/{id}/capture", "Download a ride's capture, for a bug report",
        returns: .file("JSON Lines, with no address or serial number", type: "application/jsonl")
      ) { request in
        let id = request.path("id")
        return try .download(
          path: try service.capturePath(ofActivity: id), name: "capture-\(id).jsonl",
          type: "application/jsonl")
      },
    ]
  }

  private static let command: [Field] = [
    .string("action", "Such as `pause`, `skip` or `gear`. A wrong one's error lists them").required,
    .number("percent", "For `intensity`, `resistance`, `grade` and `grade_scale`: the new value"),
    .number("change_percent", "For the same: how far to move it"),
    .number("power_w", "For `power`, `ceiling` and `outside`: the new value"),
    .number("change_w", "For `power` and `ceiling`: how far to move it"),
    .number("gear", "For `gear`: the new gear"),
    .number("change", "For `gear`: how many gears up"),
    .number("heart_rate_bpm", "For `heart_rate`: the rate to hold"),
    .number("change_bpm", "For `heart_rate`: how far to move it"),
    .number("duration_s", "For `extend`. Absent: 60"),
    .value("mode", "For `mode`", ControlMode.self),
    .string("name", "For `option`: a key of the options that is true or false"),
    .boolean("on", "For `option`"),
    .string("measure", "For `source`: a key of the status's `sources`"),
    .string("device", "For `source`. Absent: the ride chooses"),
    .string("choice", "For `steer`: one of the course's choices"),
    .number("grade_percent", "For `outside`: another app's slope"),
    .number("resistance_fraction", "For `outside`: another app's resistance, from 0 to 1"),
  ]
}

private struct NewRide: Decodable {
  static let fields: [Field] = [
    .string("workout_id", "Absent: a free ride"),
    .value("piece", "In place of a workout, on an erg", Piece.self),
    .value("race", "A boat to race, on an erg", RaceChoice.self),
    .value("course", "A route or a city", CourseChoice.self),
    .string("sport", "Asks for a session with only a strap, and names what it is saved as"),
    .value(
      "rounds", "Makes it a round timer. Its sport is boxing, unless one is given", Rounds.self),
    .boolean("morning_reading", "Makes it a reading of two minutes, which saves no activity"),
    .partial("options", "A key that is left out keeps its default", RideOptions.self),
  ]

  let workoutId: String?
  let piece: Piece?
  let race: RaceChoice?
  let course: CourseChoice?
  let options: RideOptions?
  let sport: String?
  let rounds: Rounds?
  let morningReading: Bool?
}

extension Request {
  /// The athlete that the query or the body names, or else the default one.
  func rider(of service: RideService) async throws -> Athlete {
    try await service.athlete(id: try integer("athlete_id") ?? (try? json())?["athlete_id"].int)
  }
}
