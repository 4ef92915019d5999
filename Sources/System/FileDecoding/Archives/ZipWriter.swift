import WatthouseCZlib

/// Writes a zip archive of up to 65,535 files and 4 GB, a file at a time.
///
/// Each method returns the next bytes of the archive.
package struct ZipWriter: Sendable {
  private var directory: [UInt8] = []
  private var count = 0
  private var offset = 0

  package init() {}

  package mutating func add(_ bytes: [UInt8], name: String) throws(FileError) -> [UInt8] {
    let (packed, name) = (Deflater.pack(bytes, as: .raw), Array(name.utf8.prefix(1000)))
    guard count < UInt16.max, offset + max(bytes.count, packed.count) + 2000 < UInt32.max else {
      throw FileError("a zip archive can't hold more than 65,535 files or 4 GB")
    }
    let checksum = Int(crc32(0, bytes, uInt(bytes.count)))
    // Version 2.0, UTF-8 names, DEFLATE, and the earliest date that zip knows.
    let shared =
      Self.words(20, 0x800, 8, 0, 0x21) + Self.longs(checksum, packed.count, bytes.count)
      + Self.words(name.count, 0)
    directory += Self.longs(0x0201_4B50) + Self.words(20) + shared
    directory += Self.words(0, 0, 0) + Self.longs(0, offset) + name
    let entry = Self.longs(0x0403_4B50) + shared + name + packed
    count += 1
    offset += entry.count
    return entry
  }

  package var ending: [UInt8] {
    let record = Self.longs(0x0605_4B50) + Self.words(0, 0, count, count)
    return directory + record + Self.longs(directory.count, offset) + Self.words(0)
  }

  private static func words(_ values: Int...) -> [UInt8] {
    values.flatMap { [UInt8(truncatingIfNeeded: $0), UInt8(truncatingIfNeeded: $0 >> 8)] }
  }

  private static func longs(_ values: Int...) -> [UInt8] { values.flatMap { words($0, $0 >> 16) } }
}
