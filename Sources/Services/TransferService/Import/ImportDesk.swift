import Synchronization
import WatthouseRouting
import WatthouseStore

/// Takes uploads, and imports one at a time so that several can't add up in memory.
actor ImportDesk {
  private let store: Store
  private let events: EventHub
  private var isBusy = false
  private var waiting: [CheckedContinuation<Void, Never>] = []

  init(store: Store, events: EventHub) {
    self.store = store
    self.events = events
  }

  nonisolated var route: Route {
    Route(
      .post, "/api/imports",
      "Import a workout, route, activity, street map or zip archive. `import` events tell the progress",
      query: [
        .string("name", "The file's name"), .athleteId,
        .boolean(
          "skip_unrelated", "Count a file about something else as ignored, as in an archive"),
      ],
      body: .file("The file", limit: ImportSource.largest),
      returns: .json(
        "What came of it. A lone file that can't be read is a 400 instead",
        [
          .integer("total", "The files found"), .integer("done", "The files dealt with"),
          .object("added", "The number of new things of each kind"),
          .integer("duplicates", "The things that were there already"),
          .integer("ignored", "The files that are about something else"),
          .integer("failed", "The files that could not be read"),
          .array(
            "items", "The first 200 things, each with `file`, `kind`, `id`, `name` and `is_new`"),
          .array("problems", "The first 200 errors and warnings, each naming its file"),
        ])
    ) { request in
      let (upload, athlete) = (try request.upload(), try await self.store.athlete(of: request))
      defer { withExtendedLifetime(upload) {} }
      let name = String((request.query("name") ?? "upload").suffix(255))
      let report = try await self.take(
        upload.path, name: name, athleteId: athlete.id,
        skipsUnrelated: request.flag("skip_unrelated"))
      if report.total == 1, report.storedCount == 0, let problem = report.problems.first {
        throw APIError.badRequest(problem)
      }
      return .json(report.json)
    }
  }

  private func take(_ path: String, name: String, athleteId: Int, skipsUnrelated: Bool) async throws
    -> ImportReport
  {
    if isBusy { await withCheckedContinuation { waiting.append($0) } }
    isBusy = true
    defer { if waiting.isEmpty { isBusy = false } else { waiting.removeFirst().resume() } }

    let lastEvent = Mutex(ContinuousClock.now)
    var importer = Importer(store: store, athleteId: athleteId) { [events] _, report in
      let isDue = lastEvent.withLock { last in
        guard last.duration(to: .now) > .milliseconds(200) || report.done == report.total else {
          return false
        }
        last = .now
        return true
      }
      if isDue {
        events.publish("import", report.counts.merging(["name": name, "athlete_id": athleteId]))
      }
    }
    try await importer.add([(path, name)], skippingUnrelated: skipsUnrelated)
    return importer.report
  }
}
