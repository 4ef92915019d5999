import WatthouseBasics
import WatthouseCommandTable
import WatthouseMapFiles
import WatthouseRoadService
import WatthouseRoads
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
      flags: [.athlete, .terrain]
    ) { invocation in
      let terrain = try invocation.terrainToImport()
      let roads = Locked<[ImportItem]>([])
      let store = try invocation.openSoundStore()
      let athlete = try await store.read { try $0.athlete(named: invocation.string(.athlete)) }
      let report = try await Signals.cancellingOnTermination {
        var importer = Importer(store: store, athleteId: athlete.id) { item, report in
          invocation.show(item, report: report)
          if let item, item.isRoad { roads.withLock { $0.append(item) } }
        }
        defer { showProgress("") }
        do {
          try await importer.add(invocation.arguments.map { ($0, $0) })
        } catch is CancellationError {
          throw CommandFailure(
            "stopped after \(importer.report.done) files: import again to add the rest")
        }
        return importer.report
      }
      if let terrain { try await add(terrain: terrain, to: roads.withLock { $0 }, in: store) }
      guard report.failed == 0 else { throw CommandFailure(report.sentence) }
      guard report.storedCount + report.entries.count > 0 else {
        throw CommandFailure("found no workout, route, activity or street map there")
      }
      Console.note(report.sentence)
    }
  }
}

/// Gives heights to each map and route, whether it is new or was there already.
private func add(terrain path: String, to roads: [ImportItem], in store: Store) async throws {
  guard !roads.isEmpty else { throw CommandFailure("--terrain is for a street map or a route") }
  let (library, terrain) = (RoadLibrary(store), try Terrain(path: path, name: path))
  var failed = 0
  for road in roads {
    guard let stored = road.stored, case .number(let id) = stored.id else { continue }
    do {
      if stored.kind == .streets {
        try await library.addTerrain(toCity: id, name: path) { terrain }
      } else {
        _ = try await library.addTerrain(toRoute: id, name: path) { terrain }
      }
      Console.note(Console.harmless("Added hills to \(road.file)"))
    } catch {
      failed += 1
      Console.note(Console.harmless("watthouse: \(road.file) got no hills: \(error)"))
    }
  }
  guard failed == 0 else { throw CommandFailure("\(failed) of \(roads.count) got no hills") }
}

extension ImportItem {
  fileprivate var isRoad: Bool { stored?.kind == .streets || stored?.kind == .route }
}

/// Replaces the line of progress, which only a terminal shows.
private func showProgress(_ text: String) {
  if Console.isErrorTerminal { Console.note("\r\u{1B}[K" + text, terminator: "") }
}

extension Invocation {
  /// Reads the terrain once beforehand, so that a bad file stops the import before it begins. It is
  /// not kept meanwhile, since a map needs the memory.
  fileprivate func terrainToImport() throws -> String? {
    for path in arguments where Files.name(of: path).lowercased().contains(".hgt") {
      Console.warn("\(path) looks like terrain: give it with --terrain, beside its map or route")
    }
    guard let path = string(.terrain) else { return nil }
    _ = try Terrain(path: path, name: path)
    return path
  }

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
