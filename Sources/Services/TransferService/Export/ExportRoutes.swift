import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// The routes by which data leaves, and by which a backup comes back.
struct ExportRoutes {
  let store: Store
  let events: EventHub
  let onRestore: @Sendable () -> Void

  var routes: [Route] { [activity, archive, backup, restore, shortcuts] }

  private var activity: Route {
    Route(
      .get, "/api/activities/{id}/export/{format}",
      "Download an activity as `fit`, `tcx`, `gpx`, `csv`, or the `original` that was imported",
      returns: .file("The file")
    ) { request in
      let (id, name) = (request.path("id"), request.path("format").lowercased())
      if name == "original" {
        guard let file = try await store.read({ try $0.originalFile(of: $0.record(id: id).id) })
        else { throw APIError.notFound("no original file is kept with this activity") }
        return .download(file.bytes, name: file.name)
      }
      guard let format = RideFormat(rawValue: name) else {
        throw APIError.notFound("the format must be fit, tcx, gpx, csv or original")
      }
      let stored = try await StoredActivity(id: id, in: store)
      do {
        let bytes = try await stored.bytes(as: format)
        return .download(bytes, name: stored.fileName(as: format), type: format.mediaType)
      } catch let error as FileError {
        throw APIError.conflict("\(error)")
      }
    }
  }

  private var archive: Route {
    Route(
      .get, "/api/archive", "Download all of an athlete's activities", query: [.athleteId],
      returns: .file("A file for each activity, and a table of them", type: "application/zip")
    ) { request in
      let athlete = try await store.athlete(of: request)
      return try await download("watthouse-activities-\(CalendarDay.today).zip") {
        _ = try await ActivityArchive.write(athleteId: athlete.id, from: store, to: $0)
      }
    }
  }

  private var backup: Route {
    Route(
      .get, "/api/backup", "Download a backup of everything. It is safe during a ride",
      returns: .file("One SQLite database")
    ) { _ in
      try await download("watthouse-backup-\(CalendarDay.today).sqlite", writing: store.backUp(to:))
    }
  }

  private var restore: Route {
    Route(
      .post, "/api/restore", "Replace everything with a backup",
      body: .file("A backup", limit: ImportSource.largest),
      returns: .json(
        "It is restored", [.string("kept", "The file that keeps what was there before")])
    ) { request in
      let upload = try request.upload()
      defer { withExtendedLifetime(upload) {} }
      let kept = try await store.restore(from: upload.path)
      events.publish("restored", [:])
      onRestore()
      return .json(["kept": kept])
    }
  }

  private var shortcuts: Route {
    Route(
      .get, "/api/shortcuts/workouts", "List recent rides for the Shortcuts action Log Workout",
      query: [
        .athleteId, .integer("hours", "How far back a ride may have ended. The default is 24"),
      ],
      returns: .json(
        "Rides on real devices, oldest first",
        [
          .array(
            "workouts",
            "Each has `id`, `name`, `type`, `start`, `duration_min`, `energy_kcal` and `distance_km`"
          )
        ])
    ) { request in
      let athlete = try await store.athlete(of: request)
      let since = Int(LocalTime.unixNow) - (try request.integer("hours", in: 1...8784) ?? 24) * 3600
      let records = try await store.read { database in
        try database.rows(
          """
          SELECT id FROM activity WHERE athlete_id = \(athlete.id) AND origin = 'real'
            AND finished_at > \(since) AND deleted_at IS NULL ORDER BY listed_at
          """
        ) { try $0[0] as String }.map(database.record(id:))
      }
      return .json(["workouts": records.map(\.loggedWorkout)])
    }
  }

  private func download(_ name: String, writing write: (String) async throws -> Void) async throws
    -> Response
  {
    let scratch = ScratchFile(in: store.path)
    defer { withExtendedLifetime(scratch) {} }
    try await write(scratch.path)
    return try .download(path: scratch.path, name: name)
  }
}

extension ActivityRecord {
  /// In the units that the action's fields take.
  fileprivate var loggedWorkout: JSON {
    [
      "id": id, "name": summary.name,
      "type": [Sport.cycling: "Cycling", .rowing: "Rowing"][summary.sport] ?? "Other",
      "start": CalendarDay.timestamp(unixTime: listedAt),
      "duration_min": (Double(summary.movingSeconds) / 60).rounded(places: 2),
      "energy_kcal": summary.kilocalories?.rounded(),
      "distance_km": summary.distanceMetres.map { ($0 / 1000).rounded(places: 3) },
    ]
  }
}
