import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseTransferService

/// The HTTP API of imports, downloads, backups and intervals.icu.
package struct TransferEndpoints: Sendable {
  package static let events: [Field] = [
    .event(.importProgress), .event(.restored), .event(.intervals),
  ]

  private let service: TransferService
  private let store: Store

  package init(_ service: TransferService, store: Store) {
    self.service = service
    self.store = store
  }

  package var routes: [Route] {
    [importing, restoring] + ExportEndpoints(store: store).routes
      + IntervalsEndpoints(service: service.intervals, store: store).routes
  }

  private var importing: Route {
    Route(
      .post, "/api/imports",
      "Import a workout, route, activity, street map or zip archive. `import` events tell the progress",
      query: [
        .string(
          "name",
          "The file's name or path. An export's `activities.csv` or `watthouse.json` describes the files that follow it"
        ), .athleteId,
        .boolean(
          "skip_unrelated", "Count a file about something else as ignored, as in an archive"),
      ],
      body: .file("The file", limit: TransferService.largestUpload),
      answer: "What came of it. A lone file that can't be read is a 400 instead"
    ) { request -> ImportReport in
      let (upload, athlete) = (try request.upload(), try await request.athlete(in: store))
      defer { withExtendedLifetime(upload) {} }
      return try await service.imports.add(
        upload.path, name: String((request.query("name") ?? "upload").suffix(255)),
        athleteId: athlete.id, skippingUnrelated: request.flag("skip_unrelated"))
    }
  }

  private var restoring: Route {
    Route(
      .post, "/api/restore", "Replace everything with a backup",
      body: .file("A backup", limit: TransferService.largestUpload), answer: "It is restored"
    ) { request -> RestoreResult in
      let upload = try request.upload()
      defer { withExtendedLifetime(upload) {} }
      return RestoreResult(kept: try await service.restore(from: upload.path))
    }
  }
}

private struct RestoreResult: JSONObject {
  let kept: String

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("kept", "The file that keeps what was there before", \.kept)
  }
}
