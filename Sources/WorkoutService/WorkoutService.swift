import FileDecoding
import RideStore
import WebAPI
import WorkoutFormats

/// The HTTP API of the workout library and its editor.
package struct WorkoutService: Sendable {
  private struct Draft: Decodable {
    var name: String?
    var text: String
  }

  private let store: Store
  private let library: WorkoutLibrary

  package init(store: Store) {
    self.store = store
    library = WorkoutLibrary(store)
  }

  private static let text = Field.string("text", "The steps, in the plain-text syntax").required
  private static let draft = Route.Body.json([.string("name", "What it is called"), text])
  private static let figures: [Field] = [
    .string("name", "What it is called"), .string("notes", "What its author says"),
    .string("sport", "`cycling` or `rowing`"), .number("duration_s", "The timed steps' length"),
    .number("expected_duration_s", "With a guess for the steps that the clock does not end"),
    .boolean("ramp_test", "Whether it lasts until the rider gives up"),
    .number("ftp_w", "The FTP that the figures are for"),
    .number("intensity", "Weighted power over FTP"), .number("load", "100 is an hour at FTP"),
    .array("profile", "Each step's `duration_s`, `start_fraction` and `end_fraction`, to draw"),
  ]
  private static let whole: [Field] =
    [.string("id", "Its id"), .boolean("built_in", "Whether it comes with the program"), text]
    + figures + [.array("steps", "As `watthouse inspect` gives them")]

  package var routes: [Route] {
    [
      Route(
        .get, "/api/workouts", "List workouts: added ones, newest first, then the built-in ones",
        query: [
          .string("search", "Words that the name or the notes must hold"),
          .boolean("built_in", "Only the built-in ones, or only the others"),
          .integer("offset", "How many to skip"), .integer("limit", "1 to 200. Absent: 100"),
          .athleteId,
        ],
        returns: .json(
          "A page of the list",
          [
            .array("workouts", "Each without its `steps` and `text`"),
            .integer("total", "How many match"),
          ]), handler: list),
      Route(
        .post, "/api/workouts", "Add a workout", query: [.athleteId], body: Self.draft,
        returns: .created("The workout", Self.whole)
      ) { request in
        let (workout, text) = try Self.workout(in: request)
        let id = try await library.add(workout, typed: text).id
        return .created(try await whole(id: id, for: request))
      },
      Route(
        .post, "/api/workouts/preview", "Read a workout's text without saving it",
        query: [.athleteId], body: .json([Self.text]),
        returns: .json(
          "What the text means, or why it means nothing",
          Self.figures + [
            .array("step_lines", "The line that each step comes from"),
            .array("lines", "Each step's line: its `line`, its summary and its `parts` as text"),
            .string("error", "What is wrong"), .integer("line", "Where it is wrong, from 1"),
          ]), handler: preview),
      Route(
        .get, "/api/workouts/{id}", "Read a workout", query: [.athleteId],
        returns: .json("The workout", Self.whole)
      ) { .json(try await whole(id: $0.path("id"), for: $0)) },
      Route(
        .put, "/api/workouts/{id}", "Change an added workout", query: [.athleteId],
        body: Self.draft, returns: .json("The workout", Self.whole)
      ) { request in
        let (workout, text) = try Self.workout(in: request)
        try await library.replace(id: request.path("id"), with: workout, typed: text)
        return .json(try await whole(id: request.path("id"), for: request))
      },
      Route(.delete, "/api/workouts/{id}", "Delete an added workout") { request in
        try await library.remove(id: request.path("id"))
        return .noContent
      },
      Route(
        .get, "/api/workouts/{id}/export", "List the formats that a workout can be saved in",
        query: [.athleteId],
        returns: .json("The formats", [.array("formats", "Each `format`, `title` and `warnings`")]),
        handler: formats),
      Route(
        .get, "/api/workouts/{id}/export/{format}",
        "Download a workout as zwo, erg, mrc, fit or txt",
        query: [.athleteId], returns: .file("The file"), handler: download),
    ]
  }

  @Sendable private func list(_ request: Request) async throws -> Response {
    let athlete = try await athlete(of: request)
    let (page, total) = try await library.search(
      String(request.query("search")?.prefix(200) ?? ""),
      isBuiltIn: request.query("built_in").map { _ in request.flag("built_in") },
      offset: request.integer("offset") ?? 0, limit: request.integer("limit", in: 1...200) ?? 100)
    return .json(["workouts": page.map { Self.card(of: $0, for: athlete) }, "total": total])
  }

  @Sendable private func preview(_ request: Request) async throws -> Response {
    let text = try request.decode(Draft.self).text
    let parsed: WorkoutText
    // A text that is still being typed is no failure of the request.
    do { parsed = try WorkoutText(text) } catch {
      return .json(["error": error.cause, "line": error.line])
    }
    var seen: Set<Int> = []
    let lines = zip(parsed.lineNumbers, parsed.workout.steps).filter { seen.insert($0.0).inserted }
    let described = lines.map { line, step -> JSON in
      let parts = WorkoutText.parts(of: step, sport: parsed.workout.sport)
      let texts: JSON = [
        "cues": parts.cues, "length": parts.length, "target": parts.target, "rest": parts.rest,
      ]
      return step.summary.merging(["line": line, "parts": texts])
    }
    let figures = WorkoutFigures(parsed.workout, for: try await athlete(of: request))
    return .json(figures.json.merging(["step_lines": parsed.lineNumbers, "lines": described]))
  }

  @Sendable private func formats(_ request: Request) async throws -> Response {
    let (workout, ftp) = try await workoutAndFTP(of: request)
    let formats = WorkoutFormat.allCases.map { format -> JSON in
      let warnings = workout.file(as: format, ftp: ftp).warnings
      return ["format": format.rawValue, "title": format.title, "warnings": warnings]
    }
    return .json(["formats": formats])
  }

  @Sendable private func download(_ request: Request) async throws -> Response {
    guard let format = WorkoutFormat(fileExtension: request.path("format")) else {
      throw APIError.notFound("a workout can be saved as zwo, erg, mrc, fit or txt")
    }
    let (workout, ftp) = try await workoutAndFTP(of: request)
    let name = "\(workout.name).\(format.rawValue)"
    return .download(workout.file(as: format, ftp: ftp).bytes, name: name)
  }

  private func workoutAndFTP(of request: Request) async throws -> (Workout, Power?) {
    let workout = try await library.workout(id: request.path("id"))
    return (workout, try await athlete(of: request).ftp(for: workout.sport))
  }

  private func whole(id: String, for request: Request) async throws -> JSON {
    let entry = try await library.entry(id: id)
    let card = Self.card(of: entry, for: try await athlete(of: request))
    return card.merging(entry.workout.summary).merging(["text": entry.text])
  }

  private func athlete(of request: Request) async throws -> Athlete {
    let id = try request.integer("athlete_id")
    return try await store.read { try $0.athlete(id: id) }
  }

  private static func card(of entry: WorkoutLibrary.Entry, for athlete: Athlete) -> JSON {
    let identity: JSON = ["id": entry.id, "built_in": entry.isBuiltIn]
    return identity.merging(WorkoutFigures(entry.workout, for: athlete).json)
  }

  private static func workout(in request: Request) throws -> (Workout, text: String) {
    let draft = try request.decode(Draft.self)
    return try APIError.blamingRequest {
      var workout = try WorkoutText(draft.text).workout
      let name = try draft.name?.trimmed(as: "the name", limit: 200)
      workout.name = name ?? (workout.name.isEmpty ? "Workout" : workout.name)
      return (workout, draft.text)
    }
  }
}
