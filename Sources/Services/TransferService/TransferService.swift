import WatthouseRouting
import WatthouseSQLite
import WatthouseStore

/// The ways in and out: imports, downloads, backups, intervals.icu and Shortcuts.
package struct TransferService: Sendable {
  package let routes: [Route]
  let queue: UploadQueue

  package init(store: Store, events: EventHub, intervals: IntervalsClient) {
    ScratchFile.sweep(store.path)
    let queue = UploadQueue(store: store, client: intervals, events: events)
    self.queue = queue
    routes =
      [ImportDesk(store: store, events: events).route]
      + ExportRoutes(store: store, events: events, onRestore: queue.wake).routes
      + IntervalsRoutes(store: store, client: intervals, queue: queue).routes
  }

  /// The file with an athlete's intervals.icu key.
  package static func files(ofAthlete id: Int, in database: Database, of store: Store) throws
    -> [String]
  {
    try IntervalsAccount.of(athleteId: id, in: database).map { [$0.keyPath(in: store)] } ?? []
  }

  /// Uploads finished rides until the task is cancelled.
  package func run() async { await queue.run() }
}

extension Store {
  func athlete(of request: Request) async throws -> Athlete {
    let id = try request.integer("athlete_id")
    return try await read { try $0.athlete(id: id) }
  }
}
