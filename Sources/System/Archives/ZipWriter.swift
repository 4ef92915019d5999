import WatthouseBasics
import WatthouseCZip
import WatthouseFileDecoding
import WatthouseSystemCalls

/// Writes a zip archive of up to 65,535 files and 4 GB. Its methods block.
///
/// libzip packs everything at the end, so until then the files wait on disk, one after the other.
package final class ZipWriter: Sendable {
  private typealias Entry = (name: String, range: Range<Int>)
  private static let fastestCompression: UInt32 = 1

  private let path: String
  private let waitingPath: String
  private let waiting: OutputFile
  private let entries = Locked<[Entry]>([])

  package init(path: String) throws {
    self.path = path
    waitingPath = path + ".partial"
    waiting = try OutputFile(waitingPath)
  }

  deinit { Files.remove(waitingPath) }

  package func add(_ bytes: [UInt8], name: String) throws {
    try entries.withLock { entries in
      let start = entries.last?.range.upperBound ?? 0
      guard entries.count < UInt16.max, start + bytes.count < UInt32.max else {
        throw FileError("a zip archive can't hold more than 65,535 files or 4 GB")
      }
      try waiting.write(bytes)
      entries.append((name, start..<start + bytes.count))
    }
  }

  /// Writes the archive. A file that was at the path stays until the new one is whole.
  package func finish() throws {
    let libzip = try zip_library.loaded()
    guard let archive = libzip.open(path, ZIP_CREATE | ZIP_TRUNCATE, nil) else {
      throw FileError("it can't be replaced with a zip archive", file: path)
    }
    func add(_ entry: Entry) -> Bool {
      // To libzip, a length of 0 means the rest of the file.
      let (start, count) = (UInt64(entry.range.lowerBound), Int64(entry.range.count))
      let source =
        count == 0
        ? libzip.source_buffer(archive, nil, 0, 0)
        : libzip.source_file(archive, waitingPath, start, count)
      guard let source else { return false }
      let index = libzip.file_add(archive, entry.name, source, ZIP_FL_ENC_UTF_8)
      guard index >= 0 else {
        libzip.source_free(source)
        return false
      }
      let level = Self.fastestCompression
      return libzip.set_file_compression(archive, UInt64(index), ZIP_CM_DEFLATE, level) == 0
    }
    guard entries.withLock({ $0 }).allSatisfy(add), libzip.close(archive) == 0 else {
      defer { libzip.discard(archive) }
      let cause: UnsafePointer<CChar>! = libzip.strerror(archive)
      throw FileError("cannot write \(path): \(String(cString: cause).lowercased())")
    }
  }
}
