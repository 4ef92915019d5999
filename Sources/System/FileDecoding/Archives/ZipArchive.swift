import WatthouseCZlib

/// Reads a zip archive (PKWARE's APPNOTE 6.3), Zip64 too. It never writes a file, so an entry's name is
/// only a label.
package struct ZipArchive: Sendable {
  package struct Entry: Sendable {
    package let name: String
    /// The unpacked size that the archive states. Reading fails rather than give more.
    package let size: Int
    let packedSize: Int
    let offset: Int
    let method: Int
    let isEncrypted: Bool
    let checksum: Int
  }

  package static let mostEntries = 200_000
  package static let tooManyEntries = FileError("the archive holds more than 200,000 files")
  private static let longestDirectory = 64 << 20
  private static let damaged = FileError("the zip archive is damaged or cut short")

  /// The files, without the folders.
  package private(set) var entries: [Entry] = []
  private let file: InputFile

  package static func isZip(_ bytes: some Collection<UInt8>) -> Bool {
    bytes.starts(with: [0x50, 0x4B, 3, 4]) || bytes.starts(with: [0x50, 0x4B, 5, 6])
  }

  package init(_ file: InputFile) throws {
    self.file = file
    var rest = try Self.directory(of: file)[...]
    var packedTotal = 0
    while !rest.isEmpty {
      let entry = try Self.takeEntry(from: &rest)
      // Entries that share their bytes would make a small archive endless work.
      packedTotal += entry.packedSize
      guard packedTotal <= file.size else { throw Self.damaged }
      if !entry.name.hasSuffix("/") { entries.append(entry) }
      guard entries.count <= Self.mostEntries else { throw Self.tooManyEntries }
    }
  }

  /// Hands over an entry's bytes in pieces, and throws at the end if they are not what was packed.
  package func unpack(_ entry: Entry, output: ([UInt8]) throws -> Void) throws {
    guard !entry.isEncrypted else {
      throw FileError("it has a password: unpack the archive and use the folder")
    }
    guard entry.method == 0 || entry.method == 8 else {
      throw FileError(
        "it is packed by method \(entry.method): unpack the archive and use the folder")
    }
    let header = try file.read(at: entry.offset, count: 30)[...]
    guard header.number(0, 4) == 0x0403_4B50 else { throw Self.damaged }
    let start = entry.offset + 30 + header.number(26, 2) + header.number(28, 2)
    var (checksum, count) = (uLong(0), 0)
    func take(_ piece: [UInt8]) throws {
      guard !piece.isEmpty else { return }
      checksum = crc32(checksum, piece, uInt(piece.count))
      count += piece.count
      guard count <= entry.size else { throw FileError("it is larger than the archive says") }
      try output(piece)
    }
    let inflater = entry.method == 8 ? Inflater(.raw, limit: .max) : nil
    try file.forEachPiece(in: start..<start + entry.packedSize) { piece in
      try inflater?.feed(piece, output: take) ?? take(piece)
    }
    guard count == entry.size, checksum == entry.checksum else { throw Self.damaged }
  }

  /// The central directory, which the record at the archive's end points to.
  private static func directory(of file: InputFile) throws -> [UInt8] {
    let window = 20 + 22 + Int(UInt16.max)
    let tail = try file.read(at: max(0, file.size - window), count: window)
    guard
      let end = tail.indices.dropLast(21).last(where: { tail[$0...].number(0, 4) == 0x0605_4B50 })
    else { throw damaged }
    var (length, offset) = (tail[end...].number(12, 4), tail[end...].number(16, 4))
    if end >= 20, tail[(end - 20)...].number(0, 4) == 0x0706_4B50 {
      let record = try file.read(at: tail[(end - 20)...].number(8, 8), count: 56)[...]
      guard record.number(0, 4) == 0x0606_4B50 else { throw damaged }
      (length, offset) = (record.number(40, 8), record.number(48, 8))
    }
    guard length <= longestDirectory else {
      throw FileError("the archive's list of files is over \(longestDirectory.byteSize)")
    }
    let directory = try file.read(at: offset, count: length)
    guard directory.count == length else { throw damaged }
    return directory
  }

  private static func takeEntry(from rest: inout ArraySlice<UInt8>) throws -> Entry {
    let (nameLength, extraLength) = (rest.number(28, 2), rest.number(30, 2))
    let length = 46 + nameLength + extraLength + rest.number(32, 2)
    guard rest.number(0, 4) == 0x0201_4B50, length <= rest.count else { throw damaged }
    defer { rest = rest.dropFirst(length) }

    // A number that does not fit in 32 bits is in the extra field with id 1, in this order.
    var extra = rest.dropFirst(46 + nameLength).prefix(extraLength)
    while !extra.isEmpty, extra.number(0, 2) != 1 {
      extra = extra.dropFirst(4 + extra.number(2, 2))
    }
    var wide = extra.dropFirst(4)
    let numbers = [24, 20, 42].map { offset in
      guard rest.number(offset, 4) == UInt32.max else { return rest.number(offset, 4) }
      defer { wide = wide.dropFirst(8) }
      return wide.number(0, 8)
    }
    let name = rest.dropFirst(46).prefix(nameLength).map { $0 == 0x5C ? 0x2F : max($0, 0x20) }
    return Entry(
      name: String(fileBytes: name), size: numbers[0], packedSize: numbers[1], offset: numbers[2],
      method: rest.number(10, 2), isEncrypted: rest.number(8, 2) & 1 != 0,
      checksum: rest.number(16, 4))
  }
}

extension ArraySlice<UInt8> {
  /// A little-endian number. Bytes past the end count as 0, and sums of a few results can't overflow.
  fileprivate func number(_ offset: Int, _ size: Int) -> Int {
    let value = dropFirst(offset).prefix(size).reversed().reduce(UInt64(0)) { $0 << 8 | UInt64($1) }
    return Int(Swift.min(value, 1 << 56))
  }
}
