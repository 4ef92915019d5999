import WatthouseArchives
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseSystemCalls

/// What a list in an export says: Strava's table, or Watthouse's manifest.
struct ExportContents: Sendable {
  static let largestFile = 32 << 20
  static let mostActivities = ZipArchive.mostEntries

  /// By ``key(for:)``.
  var files: [String: ActivityDetails] = [:]
  /// Activities that have only totals.
  var withoutFiles: [ActivityDetails] = []
  var manifest: ExportManifest?
  private(set) var warnings: [String] = []

  var count: Int { files.count + withoutFiles.count }

  mutating func warn(_ message: String) { if warnings.count < 200 { warnings.append(message) } }

  /// Files are named by ids, so the name alone finds one, also after it was moved or unpacked.
  static func key(for path: String) -> String {
    let name = FileName(path)
    return "\(name.stem).\(name.extension)".lowercased()
  }

  static func isList(_ path: String) -> Bool {
    let key = key(for: path)
    return isManifest(path) || (key.hasPrefix(ActivityList.folder) && key.hasSuffix(".csv"))
  }

  private static func isManifest(_ path: String) -> Bool {
    let key = key(for: path)
    return key == ExportManifest.fileName
      || (key.hasPrefix(ExportManifest.boxerPrefix) && key.hasSuffix(".json"))
  }
}

extension ExportContents {
  /// Reads a file for which ``isList(_:)`` holds.
  init(bytes: [UInt8], name: String) throws {
    if Self.isManifest(name) {
      self = try ExportManifest(bytes: bytes).contents
      return
    }
    self = ActivityList(bytes: bytes).contents
    guard count == 0, warnings.isEmpty else { return }
    guard String(fileBytes: bytes).contains(ActivityList.folder + "/") else {
      throw UnrelatedFile("it lists no activities of a Strava export")
    }
    throw FileError("its columns are not those of Strava's list: use the file as it was exported")
  }
}

/// What the lists that have been read say about files that may come after them.
struct ListedFiles: Sendable {
  private var details: [String: ActivityDetails] = [:]

  mutating func add(_ contents: ExportContents) {
    if details.count > ExportContents.mostActivities { details = [:] }
    // Watthouse's export has both lists, and its manifest says more.
    details.merge(contents.files) { old, new in old.exact != nil && new.exact == nil ? old : new }
  }

  subscript(path: String) -> ActivityDetails? {
    // Strava numbers its routes as it does its activities.
    path.split(separator: "/").dropLast().last == "routes"
      ? nil : details[ExportContents.key(for: path)]
  }
}
