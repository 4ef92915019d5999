import WatthouseBasics
import WatthouseCommandTable
import WatthouseStore
import WatthouseTrainingFiles
import WatthouseTransferService

extension Command {
  static var export: Command {
    Command(
      "export", arguments: ["ID", "OUT"], summary: "Write an activity as .fit, .tcx, .gpx or .csv",
      details: """
        ID is from "history", or "last". With the ID "all", OUT is a .zip of an athlete's whole history.
        """,
      flags: [.athlete]
    ) { invocation in
      let (id, output, name) = (
        invocation.arguments[0], invocation.arguments[1], invocation.string(.athlete)
      )
      guard id != "all" else { return try await exportAll(invocation, to: output) }
      let (format, store) = (try RideFormat(ofOutput: output), try invocation.openSoundStore())
      let chosen = try await store.read { database in
        guard id == "last", let name else { return id }
        let athlete = try database.athlete(named: name)
        guard let newest = try database.records(athleteId: athlete.id, limit: 1).first else {
          throw StoreError.notFound("\(athlete.name) has no activities yet")
        }
        return newest.id
      }
      let stored = try await StoredActivity(id: chosen, in: store)
      try invocation.save(
        await stored.bytes(as: format), to: output, warnings: format.warnings(for: stored.activity))
    }
  }
}

private func exportAll(_ invocation: Invocation, to path: String) async throws {
  guard path.lowercased().hasSuffix(".zip") else {
    throw UsageError("with \"all\", OUT must end in .zip")
  }
  try invocation.checkOutput(path)
  let store = try invocation.openSoundStore()
  let athlete = try await store.read { try $0.athlete(named: invocation.string(.athlete)) }
  let held = try await ActivityArchive.write(athleteId: athlete.id, from: store, to: path)
  let boxing = [("Boxers", held.boxers), ("Drill results", held.drillResults)]
    .filter { $0.1 > 0 }.map { ". \($0): \($1)" }
  invocation.emit(
    [
      "file": path, "activities": held.activities, "boxers": held.boxers,
      "drill_results": held.drillResults,
    ], or: "Wrote \(path). Activities: \(held.activities)" + boxing.joined())
}
