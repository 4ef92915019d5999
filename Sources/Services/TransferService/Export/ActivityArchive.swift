import Training
import WatthouseArchives
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// An athlete's whole history as a zip archive. It is laid out as Strava's is, so that other programs
/// can import it, and has a manifest from which Watthouse gets back all that the user entered.
package enum ActivityArchive {
  /// How many of each an archive holds.
  package struct Contents: Sendable {
    package let activities: Int
    package var boxers = 0
    package var drillResults = 0
  }

  /// Writes each activity's original file, or else a FIT file. Demo and replay rides are left out.
  package static func write(athleteId: Int, from store: Store, to path: String) async throws
    -> Contents
  {
    let (athlete, all) = try await store.read {
      (try $0.athlete(id: athleteId), try $0.records(athleteId: athleteId))
    }
    let records = all.filter { $0.origin.counts && $0.summary.movingSeconds > 0 }
    var manifest = try await store.read { try ExportManifest(athlete: athlete, in: $0) }
    manifest.gym = try await store.read { try GymExport(for: athlete, in: $0) }
    let zip = try ZipWriter(path: path)
    var list = CSV(columns: ActivityList.columns)
    func add(_ bytes: [UInt8], name: String) async throws {
      try await offload { try zip.add(bytes, name: name) }
    }
    for record in records.reversed() {
      try Task.checkCancellation()
      let summary = record.summary
      var entry = ExportManifest.Entry(
        start: summary.start, name: summary.name, sport: summary.sport, setting: record.setting,
        isPowerEstimated: record.isPowerEstimated, entries: record.entries)
      if record.isTotalsOnly {
        entry.totals = try await store.read { try $0.activity(id: record.id).totals }
      }
      if let file = try await file(of: record, in: store) {
        let name = "\(ActivityList.folder)/\(record.day)-\(record.id).\(file.extension)"
        try await add(file.bytes, name: name)
        entry.file = name
      }
      manifest.activities.append(entry)
      let start = summary.start.map(CalendarDay.timestamp)
      let cells = [
        record.id, start, summary.name, summary.sport.rawValue, record.notes, entry.file,
      ]
      list.append(cells.map(CSV.Cell.text))
    }
    try await add(list.bytes, name: ActivityList.fileName)
    try await add(Array(JSON.encode(manifest).utf8), name: ExportManifest.fileName)
    var contents = Contents(activities: records.count)
    contents.drillResults = manifest.athlete.drillResults?.count ?? 0
    for boxer in try await store.read({ try GymExport.boxers(of: athlete, in: $0) }) {
      try Task.checkCancellation()
      var own = try await store.read { try ExportManifest(athlete: boxer, in: $0) }
      own.isOfOtherAthlete = true
      let name = "\(ExportManifest.boxerPrefix)\(boxer.id).json"
      try await add(Array(JSON.encode(own).utf8), name: name)
      contents.boxers += 1
      contents.drillResults += own.athlete.drillResults?.count ?? 0
    }
    try await offload { try zip.finish() }
    return contents
  }

  private static func file(of record: ActivityRecord, in store: Store) async throws
    -> (bytes: [UInt8], extension: String)?
  {
    guard let original = try await store.read({ try $0.originalFile(of: record.id) }) else {
      guard !record.isTotalsOnly else { return nil }
      return (try await StoredActivity(id: record.id, in: store).bytes(as: .fit), "fit")
    }
    let format = RideFormat(rawValue: FileName(original.name).extension)?.rawValue ?? "dat"
    return (original.bytes, format + (Inflater.isGzip(original.bytes) ? ".gz" : ""))
  }
}
