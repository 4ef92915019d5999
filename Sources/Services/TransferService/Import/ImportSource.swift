import WatthouseArchives
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseSystemCalls
import WatthouseTrainingFiles

/// A file or folder to import, on disk or inside an archive. Reading it blocks.
struct ImportSource: Sendable {
  enum Place: Sendable {
    case path(String)
    case entry(ZipArchive.Entry, in: ZipArchive)
  }

  /// For an archive or a street map, which are not read into memory.
  static let largest = TransferService.largestUpload
  private static let deepestArchive = 3
  private static let deepestFolder = 32

  /// What messages call it.
  let label: String
  let place: Place
  /// Whether the user named it. If so, being about something else is an error.
  var isNamed = true
  /// Shared by all that came out of one archive.
  var unpackingLimit: UnpackingLimit?
  private var archiveDepth = 0
  private var folderDepth = 0
  /// How many parts of the label only say where on this machine the named file lies.
  private var outerParts = 0

  init(path: String, label: String) {
    self.init(label: label, place: .path(path))
    if label == path { outerParts = max(0, label.split(separator: "/").count - 1) }
  }

  private init(label: String, place: Place) {
    self.label = label
    self.place = place
  }

  var folder: String? {
    if case .path(let path) = place, Files.status(path)?.isFolder == true { path } else { nil }
  }

  /// Whether it lies where Garmin's or Strava's export keeps recordings. A phone's track there has no
  /// sensor values, and is an activity all the same.
  var isAmongRecordings: Bool {
    let folders = label.split(separator: "/").dropLast()
    return folders.contains { $0 == "DI-Connect-Uploaded-Files" || $0.hasPrefix("UploadedFiles_") }
      || (folders.last == ActivityList.folder[...] && Int(FileName(label).stem) != nil)
  }

  /// The folders and archives that it came in, like `Plans/Base`.
  var libraryFolder: String? {
    var names: [Substring] = []
    for part in label.split(separator: "/").dropFirst(outerParts).dropLast() {
      let name = part.lowercased().hasSuffix(".zip") ? part.dropLast(4) : part
      // An archive often holds one folder of its own name.
      if name != names.last, !name.allSatisfy({ $0 == "." }) { names.append(name.prefix(80)) }
    }
    return names.isEmpty ? nil : names.prefix(6).joined(separator: "/")
  }

  /// Enough bytes to tell the format.
  func start() throws -> [UInt8] {
    struct Enough: Error {}
    var bytes: [UInt8] = []
    do {
      try forEachPiece { piece in
        bytes += piece
        if bytes.count >= FileFormat.sniffedLength { throw Enough() }
      }
    } catch is Enough {}
    return bytes
  }

  func bytes(limit: Int = TrainingFile.largest) throws -> [UInt8] {
    let size = try size(within: limit)
    var bytes: [UInt8] = []
    bytes.reserveCapacity(size)
    try forEachPiece { bytes += $0 }
    return bytes
  }

  /// A path that holds the bytes for as long as `scratch` lasts.
  func path(using scratch: ScratchFile) throws -> String {
    if case .path(let path) = place { return path }
    _ = try size(within: Self.largest)
    let output = try OutputFile(scratch.path, mode: 0o600)
    try forEachPiece(output.write)
    return scratch.path
  }

  func children(ofFolder path: String) throws -> [ImportSource] {
    guard folderDepth < Self.deepestFolder else {
      throw FileError("folders are nested more than \(Self.deepestFolder) deep")
    }
    return try children(Files.list(path).map { ($0, .path("\(path)/\($0)")) }) {
      $0.folderDepth += 1
    }
  }

  func childrenOfArchive(scratchFolder: String) throws -> [ImportSource] {
    guard archiveDepth < Self.deepestArchive else {
      throw FileError("archives are nested more than \(Self.deepestArchive) deep")
    }
    let scratch = ScratchFile(in: scratchFolder)
    defer { withExtendedLifetime(scratch) {} }
    // The open file outlasts its name.
    let file = try InputFile(path: path(using: scratch))
    let (archive, unpackingLimit) = (
      try ZipArchive(file), unpackingLimit ?? UnpackingLimit(archiveSize: file.size)
    )
    for entry in archive.entries { try unpackingLimit.spend(entry.size, files: 1) }
    return children(archive.entries.map { ($0.name, .entry($0, in: archive)) }) {
      $0.archiveDepth += 1
      $0.unpackingLimit = unpackingLimit
    }
  }

  private func children(
    _ places: [(name: String, place: Place)], adjust: (inout ImportSource) -> Void
  )
    -> [ImportSource]
  {
    // macOS packs a hidden file of attributes beside each file.
    let visible = places.filter { !Files.name(of: $0.name).hasPrefix(".") }
    return visible.map { name, place in
      let prefix = label.hasSuffix("/") ? label : label + "/"
      var child = ImportSource(label: prefix + name, place: place)
      (child.isNamed, child.unpackingLimit) = (false, unpackingLimit)
      (child.archiveDepth, child.folderDepth) = (archiveDepth, folderDepth)
      child.outerParts = outerParts
      adjust(&child)
      return child
    }
  }

  private func size(within limit: Int) throws -> Int {
    let size =
      switch place {
      case .path(let path): try InputFile(path: path).size
      case .entry(let entry, _): entry.size
      }
    guard size <= limit else { throw FileError("it is over \(limit.byteSize)") }
    return size
  }

  private func forEachPiece(_ body: ([UInt8]) throws -> Void) throws {
    switch place {
    case .path(let path): try InputFile(path: path).forEachPiece(body)
    case .entry(let entry, let archive): try archive.unpack(entry, output: body)
    }
  }
}

/// How much an archive may unpack to, with all that is packed inside it. Real exports grow less than
/// 40-fold, and one made to fill a disk grows 1,000-fold at each level.
final class UnpackingLimit: Sendable {
  private let limit: Int
  private let spent = Locked((bytes: 0, files: 0))

  init(archiveSize: Int) { limit = 256 << 20 + 100 * archiveSize }

  func spend(_ bytes: Int, files: Int = 0) throws(FileError) {
    let total = spent.withLock { spent in
      spent = (min(spent.bytes + bytes, limit + 1), spent.files + files)
      return spent
    }
    guard total.bytes <= limit else {
      throw FileError(
        "the archive unpacks to over \(limit.byteSize), which is too much for its size: "
          + "if you trust it, unpack it and import the folder")
    }
    guard total.files <= ZipArchive.mostEntries else { throw ZipArchive.tooManyEntries }
  }
}
