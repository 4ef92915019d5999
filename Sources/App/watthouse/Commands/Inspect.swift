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
      details: "It stores nothing. A multisport file gives a summary for each sport."
    ) { invocation in
      for summary in try summaries(ofFile: invocation.arguments[0]) {
        invocation.emit(summary.json, or: summary.text)
      }
    }
  }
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

private func summaries(ofFile path: String) throws -> [any PrintableSummary] {
  // A map can be too large to hold. A pipe has no size, and can be read only once.
  if Files.status(path)?.size ?? 0 > 0, let file = try? InputFile(path: path),
    FileFormat(start: try file.read(at: 0, count: FileFormat.sniffedLength), name: path) == .streets
  {
    return [try StreetMap(path: path, name: Files.name(of: path)).summary]
  }
  switch try TrainingFile(path: path).content {
  case .workout(let workout): return [workout]
  case .activities(let activities): return activities.map { ActivitySummary($0) }
  case .route(let track):
    do { return [try Route(track).summary] } catch { throw FileError(error, file: path) }
  }
}
