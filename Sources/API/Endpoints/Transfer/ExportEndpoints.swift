import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseHTTPServer
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles
import WatthouseTransferService

/// The routes by which data leaves.
struct ExportEndpoints {
  let store: Store

  var routes: [Route] { [activity, archive, backup, shortcuts] }

  private var activity: Route {
    Route(
      .get, "/api/activities/{id}/export/{format}",
      "Download an activity as `fit`, `tcx`, `gpx`, `csv`, or the `original` that was imported",
      returns: .file("The file")
    ) { request in
      let (id, name) = (request.path("id"), request.path("format").lowercased())
      if name == "original" {
        guard let file = try await store.read({ try $0.originalFile(of: $0.record(id: id).id) })
        else { throw Refusal.notFound("no original file is kept with this activity") }
        return .download(file.bytes, name: file.name)
      }
      guard let format = RideFormat(rawValue: name) else {
        throw Refusal.notFound("the format must be fit, tcx, gpx, csv or original")
      }
      let stored = try await StoredActivity(id: id, in: store)
      do {
        let bytes = try await stored.bytes(as: format)
        return .download(bytes, name: stored.fileName(as: format), type: format.mediaType)
      } catch let error as FileError {
        throw Refusal.conflict("\(error)")
      }
    }
  }

  private var archive: Route {
    Route(
      .get, "/api/archive", "Download all of an athlete's activities", query: [.athleteId],
      returns: .file("A file for each activity, and a table of them", type: "application/zip")
    ) { request in
      let athlete = try await request.athlete(in: store)
      return try await download(
        "watthouse-activities-\(CalendarDay.today).zip", type: "application/zip"
      ) {
        _ = try await ActivityArchive.write(athleteId: athlete.id, from: store, to: $0)
      }
    }
  }

  private var backup: Route {
    Route(
      .get, "/api/backup", "Download a backup of everything. It is safe during a ride",
      returns: .file("One SQLite database")
    ) { _ in
      try await download(
        "watthouse-backup-\(CalendarDay.today).sqlite", type: "application/octet-stream",
        writing: store.backUp(to:))
    }
  }

  private var shortcuts: Route {
    Route(
      .get, "/api/shortcuts/workouts", "List recent rides for the Shortcuts action Log Workout",
      query: [
        .athleteId, .integer("hours", "How far back a ride may have ended. The default is 24"),
      ],
      answer: "Rides on real devices"
    ) { request -> ShortcutsWorkouts in
      let athlete = try await request.athlete(in: store)
      let since = Int(LocalTime.unixNow) - (try request.integer("hours", in: 1...8784) ?? 24) * 3600
      let records = try await store.read {
        try $0.realRides(athleteId: athlete.id, finishedAfter: since)
      }
      return ShortcutsWorkouts(workouts: records.map(ShortcutsWorkout.init))
    }
  }

  private func download(_ name: String, type: String, writing write: (String) async throws -> Void)
    async throws
    -> Response
  {
    let scratch = ScratchFile(in: store.path)
    defer { withExtendedLifetime(scratch) {} }
    try await write(scratch.path)
    return try .download(path: scratch.path, name: name, type: type)
  }
}

private struct ShortcutsWorkouts: JSONObject {
  let workouts: [ShortcutsWorkout]

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("workouts", "Oldest first", \.workouts)
  }
}

/// A ride in the units that the action Log Workout takes.
private struct ShortcutsWorkout: JSONObject {
  let record: ActivityRecord

  static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "The activity", \.record.id)
    fields.add("name", "What it is called", \.record.summary.name)
    fields.add("type", "`Cycling`, `Rowing` or `Other`") {
      [Sport.cycling: "Cycling", .rowing: "Rowing"][$0.record.summary.sport] ?? "Other"
    }
    fields.add("start", "When it began, in UTC") {
      CalendarDay.timestamp(unixTime: $0.record.listedAt)
    }
    fields.add("duration_min", "Its length, without pauses") {
      (Double($0.record.summary.movingSeconds) / 60).rounded(places: 2)
    }
    fields.add("energy_kcal", "The food energy spent") { $0.record.summary.kilocalories?.rounded() }
    fields.add("distance_km", "The distance") {
      $0.record.summary.distanceMetres.map { ($0 / 1000).rounded(places: 3) }
    }
  }
}
