import Training
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// An athlete's whole history as a zip archive that other programs can import, laid out as Strava's is.
package enum ActivityArchive {
  /// Writes each activity's original file, or else a FIT file, and returns how many there are. Demo and
  /// replay rides are left out.
  package static func write(athleteId: Int, from store: Store, to path: String) async throws -> Int
  {
    let records = try await store.read { try $0.records(athleteId: athleteId) }
      .filter { $0.origin.counts && $0.summary.movingSeconds > 0 }
    let zip = try ZipWriter(path: path)
    var list = CSV(columns: ActivityList.columns)
    func add(_ bytes: [UInt8], name: String) async throws {
      try await offload { try zip.add(bytes, name: name) }
    }
    for record in records.reversed() {
      try Task.checkCancellation()
      let file = try await file(of: record, in: store)
      let name = "\(ActivityList.folder)/\(record.day)-\(record.id).\(file.extension)"
      try await add(file.bytes, name: name)
      let start = record.summary.start.map(CalendarDay.timestamp)
      let cells = [
        record.id, start, record.summary.name, record.summary.sport.rawValue, record.notes, name,
      ]
      list.append(cells.map(CSV.Cell.text))
    }
    try await add(list.bytes, name: ActivityList.fileName)
    try await offload { try zip.finish() }
    return records.count
  }

  private static func file(of record: ActivityRecord, in store: Store) async throws
    -> (bytes: [UInt8], extension: String)
  {
    guard let original = try await store.read({ try $0.originalFile(of: record.id) }) else {
      return (try await StoredActivity(id: record.id, in: store).bytes(as: .fit), "fit")
    }
    let format = RideFormat(rawValue: FileName(original.name).extension)?.rawValue ?? "dat"
    return (original.bytes, format + (Inflater.isGzip(original.bytes) ? ".gz" : ""))
  }
}
