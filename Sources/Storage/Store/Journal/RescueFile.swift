import Glibc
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
    var absolute = folder.path
    if !absolute.hasPrefix("/"), let current = getcwd(nil, 0) {
      absolute = String(cString: current) + "/" + absolute
      free(current)
    }
    let name = absolute.split(separator: "/").filter { $0 != "." }.joined(separator: "/")
    let suffix = "/watthouse-rescue-\(geteuid())-\(String(name.stableHash, radix: 36))"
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
  private let descriptor: Int32

  var path: String { folder + "/" + name }
  var rideId: String { String(name.prefix { $0 != "." }) }

  /// Makes a new file. Its name is its own, since an earlier leg of the ride may have left one.
  convenience init?(rideId: String, in folder: String) {
    self.init(name: "\(rideId).\(ActivityRecord.makeID()).jsonl", in: folder, creating: true)
  }

  fileprivate init?(name: String, in folder: String, creating: Bool) {
    if creating { mkdir(folder, 0o700) }
    // A spare folder is in a place where anyone could have made it.
    var status = stat()
    guard lstat(folder, &status) == 0, status.st_uid == geteuid(),
      status.st_mode & S_IFMT == S_IFDIR
    else { return nil }
    let flags = O_RDWR | O_APPEND | O_CLOEXEC | O_NOFOLLOW | (creating ? O_CREAT : 0)
    let descriptor = open(folder + "/" + name, flags, 0o600)
    guard descriptor >= 0 else { return nil }
    // Another process may have taken the file in, and removed it, between the two calls.
    guard flock(descriptor, LOCK_EX | LOCK_NB) == 0, access(folder + "/" + name, F_OK) == 0 else {
      close(descriptor)
      return nil
    }
    (self.name, self.folder, self.descriptor) = (name, folder, descriptor)
    if creating { for path in [folder, folder + "/.."] { syncFile(at: path) } }
  }

  deinit { close(descriptor) }

  /// Whether the entry is now on disk.
  func append(_ entry: JournalEntry) -> Bool {
    guard let text = try? JSON.encode(entry) else { return false }
    // The line break comes first, so that a line cut short by a crash does not spoil this one.
    let line = Array(("\n" + text).utf8)
    let end = lseek(descriptor, 0, SEEK_END)
    if write(descriptor, line, line.count) == line.count, fdatasync(descriptor) == 0 { return true }
    _ = ftruncate(descriptor, end)
    return false
  }

  /// All whole entries as one, or `nil` if the file cannot be read.
  func read() -> JournalEntry? {
    guard let bytes = try? Files.read(path, limit: 1 << 30) else { return nil }
    return bytes.split(separator: UInt8(ascii: "\n")).reduce(into: JournalEntry()) { all, line in
      if let entry = try? JSON.decode(JournalEntry.self, from: line) { all.append(entry) }
    }
  }

  func removeIfEmpty() { if lseek(descriptor, 0, SEEK_END) == 0 { remove() } }

  func remove() {
    unlink(path)
    rmdir(folder)
  }
}

/// Makes a file's contents, or a folder's names, outlive a power cut.
@discardableResult
func syncFile(at path: String) -> Bool {
  let descriptor = open(path, O_RDONLY | O_CLOEXEC)
  guard descriptor >= 0 else { return false }
  defer { close(descriptor) }
  return fsync(descriptor) == 0
}
