import Training
import WatthouseArchives
import WatthouseBasics
import WatthouseCommandTable
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseMapFiles
import WatthouseRoads
import WatthouseSystemCalls
import WatthouseTrainingFiles

extension Command {
  static var inspect: Command {
    Command(
      "inspect", arguments: ["FILE"], summary: "Summarise a workout, route, activity or street map",
      details: "It stores nothing. A multisport file gives a summary for each sport.",
      flags: [.terrain]
    ) { invocation in
      let terrain = try invocation.string(.terrain).map { try Terrain(path: $0, name: $0) }
      for summary in try summaries(ofFile: invocation.arguments[0], terrain: terrain) {
        invocation.emit(summary.json, or: summary.text)
      }
    }
  }
}

extension Flag {
  static let terrain = Flag(
    "terrain", "FILE", help: "Take a map's or a route's heights from this HGT file")
}

extension TrainingFile {
  /// Reads a file that the user named, and prints its warnings.
  init(path: String) throws {
    try self.init(bytes: Files.read(path, limit: Self.largest), name: path)
    for warning in warnings { Console.warn("\(path): \(warning)") }
  }
}

extension Console {
  static func warn(_ message: String) { note("watthouse: warning: \(harmless(message))") }
}

private func summaries(ofFile path: String, terrain: Terrain?) throws -> [any PrintableSummary] {
  // A map can be too large to hold. A pipe has no size, and can be read only once.
  if Files.status(path)?.size ?? 0 > 0, let file = try? InputFile(path: path),
    FileFormat(start: try file.read(at: 0, count: FileFormat.sniffedLength), name: path) == .streets
  {
    let map = try StreetMap(path: path, name: Files.name(of: path))
    guard let terrain else { return [map.summary] }
    do {
      var (city, summary) = (try BuiltCity(map).city, map.summary)
      try city.addHills(from: terrain)
      summary.hills = city.hillSummary
      return [summary]
    } catch { throw FileError(error, file: path) }
  }
  switch try TrainingFile(path: path).content {
  case .workout where terrain != nil, .activities where terrain != nil:
    throw CommandFailure("\(path): --terrain is for a street map or a route")
  case .workout(let workout): return [workout]
  case .activities(let activities): return activities.map { ActivitySummary($0) }
  case .route(let track):
    do {
      var route = try Route(track)
      if let terrain { route = try Route(route.track(on: terrain)) }
      return [route.summary]
    } catch { throw FileError(error, file: path) }
  }
}
