import WatthouseBasics
import WatthouseCZip
import WatthouseFileDecoding

/// Reads a zip archive. It never writes a file, so an entry's name is only a label.
///
/// It is `@unchecked` because libzip's handle is not safe to share: a lock guards each use of it.
package final class ZipArchive: @unchecked Sendable {
  package struct Entry: Sendable {
    package let name: String
    /// The unpacked size that the archive states. Reading fails rather than give more.
    package let size: Int
    let packedSize: Int
    let index: UInt64
    let method: UInt16
  }

  package static let mostEntries = 200_000
  package static let tooManyEntries = FileError("the archive holds more than 200,000 files")
  /// libzip keeps the list of files in memory, so opening an archive may read only this much.
  private static let longestDirectory = 64 << 20
  private static let damaged = FileError("the zip archive is damaged or cut short")

  /// The files, without the folders.
  package private(set) var entries: [Entry] = []
  private let libzip: zip_library
  private let source: ZipSource
  private let handle: Locked<OpaquePointer>

  package static func isZip(_ bytes: some Collection<UInt8>) -> Bool {
    bytes.starts(with: "PK\u{3}\u{4}".utf8) || bytes.starts(with: "PK\u{5}\u{6}".utf8)
  }

  package init(_ file: InputFile) throws {
    let libzip = try zip_library.loaded()
    let source = ZipSource(file, bytesLeft: Self.longestDirectory, libzip: libzip)
    guard let archive = source.openArchive() else {
      guard source.bytesLeft < 0 else { throw Self.damaged }
      throw FileError("the archive's list of files is over \(Self.longestDirectory.byteSize)")
    }
    source.bytesLeft = .max
    self.libzip = libzip
    self.source = source
    handle = Locked(archive)

    var packedBytesLeft = file.size
    for index in 0..<UInt64(clamping: libzip.get_num_entries(archive, 0)) {
      let entry = try entry(at: index, in: archive)
      // Entries that share their bytes would make a small archive endless work.
      packedBytesLeft -= entry.packedSize
      guard packedBytesLeft >= 0 else { throw Self.damaged }
      if !entry.name.hasSuffix("/") { entries.append(entry) }
      guard entries.count <= Self.mostEntries else { throw Self.tooManyEntries }
    }
  }

  deinit { handle.withLock { libzip.discard($0) } }

  /// Hands over an entry's bytes in pieces, and throws at the end if they are not what was packed.
  package func unpack(_ entry: Entry, output: ([UInt8]) throws -> Void) throws {
    let file = try handle.withLock { try open(entry, in: $0) }
    defer { _ = handle.withLock { _ in libzip.fclose(file) } }
    var total = 0
    while case let piece = try nextPiece(of: file), !piece.isEmpty {
      total += piece.count
      guard total <= entry.size else { throw FileError("it is larger than the archive says") }
      try output(piece)
    }
    guard total == entry.size else { throw Self.damaged }
  }

  private func entry(at index: UInt64, in archive: OpaquePointer) throws -> Entry {
    var status = zip_stat_t()
    guard libzip.stat_index(archive, index, ZIP_FL_ENC_RAW, &status) == 0, let name = status.name
    else { throw Self.damaged }
    // Windows separates folders with a backslash.
    let bytes = sequence(first: name) { $0 + 1 }.prefix { $0.pointee != 0 }
      .map { max(UInt8(truncatingIfNeeded: $0.pointee), UInt8(ascii: " ")) }
    // Callers add sizes up, which must not overflow.
    return Entry(
      name: String(fileBytes: bytes).replacing("\\", with: "/"),
      size: Int(min(status.size, 1 << 56)), packedSize: Int(min(status.comp_size, 1 << 56)),
      index: index, method: status.comp_method)
  }

  private func open(_ entry: Entry, in archive: OpaquePointer) throws -> OpaquePointer {
    if let file = libzip.fopen_index(archive, entry.index, 0) { return file }
    let cure = "unpack the archive and use the folder"
    switch libzip.error_code_zip(libzip.get_error(archive)) {
    case ZIP_ER_NOPASSWD, ZIP_ER_ENCRNOTSUPP: throw FileError("it has a password: \(cure)")
    case ZIP_ER_COMPNOTSUPP: throw FileError("it is packed by method \(entry.method): \(cure)")
    default: throw Self.damaged
    }
  }

  private func nextPiece(of file: OpaquePointer) throws -> [UInt8] {
    let room = 1 << 16
    return try [UInt8](unsafeUninitializedCapacity: room) { buffer, count in
      let start = UnsafeMutableRawPointer(buffer.baseAddress!)
      let read = handle.withLock { _ in libzip.fread(file, start, UInt64(room)) }
      guard read >= 0 else { throw Self.damaged }
      count = Int(read)
    }
  }
}
