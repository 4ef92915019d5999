import WatthouseBasics
import WatthouseSystemCalls

/// Where rides go while the database cannot take them, best place first.
struct RescueFolders: Sendable {
  private let folder: DataFolder
  private let spares: [String]

  init(for folder: DataFolder, spares: [String]) {
    self.folder = folder
    self.spares = spares
  }

  /// A spare place is named for its user and its data folder, so that only that store takes it in.
  var paths: [String] {
    let absolute = (folder.path.hasPrefix("/") ? "" : ThisProcess.workingFolder + "/") + folder.path
    let name = absolute.split(separator: "/").filter { $0 != "." }.joined(separator: "/")
    let suffix = "/watthouse-rescue-\(ThisProcess.userId)-\(String(name.stableHash, radix: 36))"
    return [folder.path + "/rescue"] + spares.map { $0 + suffix }
  }

  /// The rescue files that no live ride is writing.
  func abandonedFiles() -> [RescueFile] {
    paths.flatMap { path -> [RescueFile] in
      let names = (try? Files.list(path)) ?? []
      return names.filter { $0.hasSuffix(".jsonl") }.compactMap {
        RescueFile(name: $0, in: path, creating: false)
      }
    }
  }
}

/// A ride's journal entries as lines of JSON. Whoever has it open holds its lock.
final class RescueFile {
  let folder: String
  private let name: String
  private let file: LogFile

  var path: String { file.path }
  var rideId: String { String(name.prefix { $0 != "." }) }

  /// Makes a new file. Its name is its own, since an earlier leg of the ride may have left one.
  convenience init?(rideId: String, in folder: String) {
    self.init(name: "\(rideId).\(ActivityRecord.makeID()).jsonl", in: folder, creating: true)
  }

  fileprivate init?(name: String, in folder: String, creating: Bool) {
    guard let file = LogFile(name: name, in: folder, creating: creating) else { return nil }
    (self.name, self.folder, self.file) = (name, folder, file)
  }

  /// Whether the entry is now on disk.
  func append(_ entry: JournalEntry) -> Bool {
    guard let text = try? JSON.encode(entry) else { return false }
    // The line break comes first, so that a line cut short by a crash does not spoil this one.
    return file.append(Array(("\n" + text).utf8))
  }

  /// All whole entries as one, or `nil` if the file cannot be read.
  func read() -> JournalEntry? {
    guard let bytes = try? Files.read(path, limit: 1 << 30) else { return nil }
    return bytes.split(separator: UInt8(ascii: "\n")).reduce(into: JournalEntry()) { all, line in
      if let entry = try? JSON.decode(JournalEntry.self, from: line) { all.append(entry) }
    }
  }

  func removeIfEmpty() { if file.isEmpty { remove() } }

  func remove() {
    Files.removeFile(path)
    Files.removeEmptyFolder(folder)
  }
}
