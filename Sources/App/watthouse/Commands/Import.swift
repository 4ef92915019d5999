import WatthouseBasics
import WatthouseCommandTable
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTransferService

extension Command {
  static var `import`: Command {
    Command(
      "import", arguments: ["PATH..."],
      summary: "Add files, folders and archives to the library and the history",
      details: """
        It takes workouts, routes, activities and street maps, gzipped or not, and whole exports from \
        Strava, Garmin and Watthouse, zipped or not. Importing twice adds nothing. A bad file does not \
        stop the rest, but makes the exit status 1.
        """,
      flags: [.athlete]
    ) { invocation in
      let store = try invocation.openSoundStore()
      let athlete = try await store.read { try $0.athlete(named: invocation.string(.athlete)) }
      let report = try await Signals.cancellingOnTermination {
        var importer = Importer(store: store, athleteId: athlete.id, observer: invocation.show)
        defer { showProgress("") }
        do {
          try await importer.add(invocation.arguments.map { ($0, $0) })
        } catch is CancellationError {
          throw CommandFailure(
            "stopped after \(importer.report.done) files: import again to add the rest")
        }
        return importer.report
      }
      guard report.failed == 0 else { throw CommandFailure(report.sentence) }
      guard report.storedCount + report.entries.count > 0 else {
        throw CommandFailure("found no workout, route, activity or street map there")
      }
      Console.note(report.sentence)
    }
  }
}

/// Replaces the line of progress, which only a terminal shows.
private func showProgress(_ text: String) {
  if Console.isErrorTerminal { Console.note("\r\u{1B}[K" + text, terminator: "") }
}

extension Invocation {
  @Sendable fileprivate func show(_ item: ImportItem?, report: ImportReport) {
    guard let item else { return showProgress("\(report.done) of \(report.total) files") }
    showProgress("")
    for warning in item.warnings { Console.warn("\(item.file): \(warning)") }
    switch item.outcome {
    case .failed(let error):
      if wantsJSON { Console.print(item.json.text) }
      Console.note("watthouse: \(Console.harmless(error))")
    case .list:
      break
    case .stored(let stored):
      let verb = stored.isNew ? "Added" : "Already have"
      let title = stored.name.map { " \"\($0)\"" } ?? ""
      emit(item.json, or: "\(verb) \(stored.kind)\(title) from \(item.file)")
    }
  }
}

extension ImportReport {
  fileprivate var sentence: String {
    func added(_ count: Int, _ thing: String) -> (Int, String) {
      (count, "\(thing)\(count == 1 ? "" : "s") added")
    }
    let counts = [
      added(entries.boxers, "boxer"), added(entries.drills, "drill"),
      added(entries.drillResults, "drill result"), added(entries.datedValues, "dated value"),
      (duplicates, "already there"), (ignored, "unrelated and skipped"),
      (failed, "could not be read"),
    ]
    let rest = counts.filter { $0.0 > 0 }.map { "\($0) \($1)" }
    let files = storedCount - duplicates
    return ((files > 0 || entries.count == 0 ? ["\(files) added"] : []) + rest)
      .joined(separator: ", ")
  }
}
