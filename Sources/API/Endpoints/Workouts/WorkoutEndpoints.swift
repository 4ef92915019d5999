import Training
import WatthouseBasics
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseStore
import WatthouseTrainingFiles
import WatthouseWorkoutService

/// The HTTP API of the workout library and its editor.
package struct WorkoutEndpoints: Sendable {
  private let store: Store
  private let library: WorkoutLibrary

  package init(store: Store) {
    self.store = store
    library = WorkoutLibrary(store)
  }

  package var routes: [Route] {
    [
      Route(
        .get, "/api/workouts", "List workouts: added ones, newest first, then the built-in ones",
        query: [
          .string("search", "Words that the name or the notes must hold"),
          .boolean("built_in", "Only the built-in ones, or only the others"),
          .integer("offset", "How many to skip"), .integer("limit", "1 to 200. Absent: 100"),
          .athleteId,
        ], answer: "A page of the list", handler: list),
      Route(
        .post, "/api/workouts", "Add a workout", query: [.athleteId],
        body: .json(WorkoutDraft.self), answer: "The workout", status: 201
      ) { request -> WorkoutDetails in
        let draft: WorkoutDraft = try request.decode()
        let id = try await library.add(draft.workout(), typed: draft.text).id
        return try await details(id: id, for: request)
      },
      Route(
        .post, "/api/workouts/preview", "Read a workout's text without saving it",
        query: [.athleteId], body: .json(WorkoutDraft.self),
        answer: "What the text means, or why it means nothing", handler: preview),
      Route(
        .get, "/api/workouts/{id}", "Read a workout", query: [.athleteId], answer: "The workout"
      ) { try await details(id: $0.path("id"), for: $0) },
      Route(
        .put, "/api/workouts/{id}", "Change an added workout", query: [.athleteId],
        body: .json(WorkoutDraft.self), answer: "The workout"
      ) { request -> WorkoutDetails in
        let draft: WorkoutDraft = try request.decode()
        try await library.replace(id: request.path("id"), with: draft.workout(), typed: draft.text)
        return try await details(id: request.path("id"), for: request)
      },
      Route(.delete, "/api/workouts/{id}", "Delete an added workout") { request in
        try await library.remove(id: request.path("id"))
        return .noContent
      },
      Route(
        .get, "/api/workouts/{id}/export", "List the formats that a workout can be saved in",
        query: [.athleteId], answer: "The formats", handler: formats),
      Route(
        .get, "/api/workouts/{id}/export/{format}",
        "Download a workout as zwo, erg, mrc, fit or txt",
        query: [.athleteId], returns: .file("The file"), handler: download),
    ]
  }

  @Sendable private func list(_ request: Request) async throws -> WorkoutList {
    let athlete = try await request.athlete(in: store)
    let (page, total) = try await library.search(
      String(request.query("search")?.prefix(200) ?? ""),
      isBuiltIn: request.query("built_in").map { _ in request.flag("built_in") },
      offset: request.integer("offset") ?? 0, limit: request.integer("limit", in: 1...200) ?? 100)
    return WorkoutList(workouts: page.map { WorkoutCard($0, for: athlete) }, total: total)
  }

  @Sendable private func preview(_ request: Request) async throws -> WorkoutPreview {
    let text = try request.decode(WorkoutDraft.self).text
    let parsed: WorkoutText
    // A text that is still being typed is no failure of the request.
    do { parsed = try WorkoutText(text) } catch {
      return WorkoutPreview(mistake: (error.cause, error.line))
    }
    var seen: Set<Int> = []
    let lines = zip(parsed.lineNumbers, parsed.workout.steps).filter { seen.insert($0.0).inserted }
    return WorkoutPreview(
      figures: WorkoutFigures(parsed.workout, for: try await request.athlete(in: store)),
      stepLines: parsed.lineNumbers,
      lines: lines.map { .init(number: $0, step: $1, sport: parsed.workout.sport) })
  }

  @Sendable private func formats(_ request: Request) async throws -> WorkoutFormatList {
    let (workout, ftp) = try await workoutAndFTP(of: request)
    return WorkoutFormatList(
      formats: WorkoutFormat.allCases.map {
        .init(format: $0, warnings: workout.file(as: $0, ftp: ftp).warnings)
      })
  }

  @Sendable private func download(_ request: Request) async throws -> Response {
    guard let format = WorkoutFormat(fileExtension: request.path("format")) else {
      throw Refusal.notFound("a workout can be saved as zwo, erg, mrc, fit or txt")
    }
    let (workout, ftp) = try await workoutAndFTP(of: request)
    let name = "\(workout.name).\(format.rawValue)"
    return .download(workout.file(as: format, ftp: ftp).bytes, name: name)
  }

  private func workoutAndFTP(of request: Request) async throws -> (Workout, Power?) {
    let workout = try await library.workout(id: request.path("id"))
    return (workout, try await request.athlete(in: store).ftp(for: workout.sport))
  }

  private func details(id: String, for request: Request) async throws -> WorkoutDetails {
    try await WorkoutDetails(card: WorkoutCard(library.entry(id: id), for: request.athlete(in: store)))
  }
}

private struct WorkoutDraft: Decodable, JSONObject {
  var name: String?
  var text: String

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "What it is called", \.name)
    fields.add("text", "The steps, in the plain-text syntax", \.text)
  }

  func workout() throws -> Workout {
    try Refusal.blamingInput {
      var workout = try WorkoutText(text).workout
      let name = try name?.trimmed(as: "the name", limit: 200)
      workout.name = name ?? (workout.name.isEmpty ? "Workout" : workout.name)
      return workout
    }
  }
}
