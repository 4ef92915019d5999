import Training
import WatthouseBasics
import WatthouseCoach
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
        .get, "/api/workouts",
        "List workouts: by default added ones, newest first, then the built-in ones",
        query: [
          .string("search", "Words that the name, the notes or the folder must hold"),
          .boolean("built_in", "Only the built-in ones, or only the others"),
          .boolean("favourite", "Only the athlete's favourites"),
          .string("folder", "Only those in this folder, or in one inside it"),
          .number("min_duration_s", "The least length"), .number("max_duration_s", "The most"),
          .number("min_load", "The least load"), .number("max_load", "The most"),
          .value("zone", "That of the hard work", TrainingZone.self),
          .value(
            "order", "`ridden` lists only those that the athlete has ridden. Absent: `newest`",
            WorkoutSearch.Order.self),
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
        try await library.remove(ids: [request.path("id")])
        return .noContent
      },
      Route(
        .post, "/api/workouts/delete", "Delete many added workouts: all of them, or none",
        body: .json(WorkoutIds.self)
      ) { request in
        try await library.remove(ids: Set(request.decode(WorkoutIds.self).ids))
        return .noContent
      },
      Route(
        .put, "/api/workouts/{id}/favourite", "Mark a workout as a favourite", query: [.athleteId]
      ) { try await setFavourite(true, for: $0) },
      Route(
        .delete, "/api/workouts/{id}/favourite", "Take that mark away", query: [.athleteId]
      ) { try await setFavourite(false, for: $0) },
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
    let found = try await library.search(
      WorkoutSearch(request), for: athlete, offset: request.integer("offset") ?? 0,
      limit: request.integer("limit", in: 1...200) ?? 100)
    return WorkoutList(
      workouts: found.page.map { WorkoutCard($0, for: athlete, marks: found.marks) },
      total: found.total, folders: found.folders)
  }

  private func setFavourite(_ isFavourite: Bool, for request: Request) async throws -> Response {
    let athlete = try await request.athlete(in: store)
    try await library.setFavourite(isFavourite, id: request.path("id"), athleteId: athlete.id)
    return .noContent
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
    let athlete = try await request.athlete(in: store)
    return try await WorkoutDetails(
      card: WorkoutCard(
        library.entry(id: id), for: athlete, marks: library.marks(athleteId: athlete.id)))
  }
}

extension WorkoutSearch {
  fileprivate init(_ request: Request) throws {
    func range(_ name: String) throws -> ClosedRange<Double>? {
      let all = 0.0...1_000_000
      let (least, most) = try (
        request.number("min_" + name, in: all), request.number("max_" + name, in: all)
      )
      guard least != nil || most != nil else { return nil }
      guard least ?? 0 <= most ?? .infinity else {
        throw Refusal.invalid("\"min_\(name)\" is above \"max_\(name)\"")
      }
      return (least ?? 0)...(most ?? .infinity)
    }
    self.init()
    text = String(request.query("search")?.prefix(200) ?? "")
    isBuiltIn = request.query("built_in").map { _ in request.flag("built_in") }
    isFavouritesOnly = request.flag("favourite")
    folder = request.query("folder")
    (seconds, load) = try (range("duration_s"), range("load"))
    zone = try request.query("zone").map { try TrainingZone(parsing: $0, as: "zone") }
    guard let order = Order(rawValue: request.query("order") ?? "newest") else {
      let names = Order.allCases.map(\.rawValue).joined(separator: ", ")
      throw Refusal.invalid("\"order\" must be one of \(names)")
    }
    self.order = order
  }
}

private struct WorkoutIds: Decodable, JSONObject {
  var ids: [String]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("ids", "At most \(WorkoutLibrary.mostToRemove)", \.ids)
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
