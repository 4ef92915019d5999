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
  /// Writes each activity's original file, or else a FIT file, and returns how many activities there
  /// are. Demo and replay rides are left out.
  package static func write(athleteId: Int, from store: Store, to path: String) async throws -> Int
  {
    let (athlete, all) = try await store.read {
      (try $0.athlete(id: athleteId), try $0.records(athleteId: athleteId))
    }
    let records = all.filter { $0.origin.counts && $0.summary.movingSeconds > 0 }
    let readings = try await store.read { try $0.morningReadings(athleteId: athlete.id) }
    let boxer = try await store.read { try $0.boxer(athleteId: athlete.id) }
    let zip = try ZipWriter(path: path)
    var list = CSV(columns: ActivityList.columns)
    var manifest = ExportManifest(athlete: athlete, readings: readings, boxer: boxer)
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
    try await offload { try zip.finish() }
    return records.count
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
