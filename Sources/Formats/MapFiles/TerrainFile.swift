import WatthouseArchives
import WatthouseFileDecoding
import WatthouseRoads

extension Terrain {
  /// A square at its finest takes 26 MB of memory.
  package static let mostSquares = 6
  package static let mostFileBytes = 160 << 20
  private static let sides = [1201, 3601]
  private static let largestSquareBytes = 2 * 3601 * 3601

  /// Reads an HGT file, plain or gzipped, or a zip archive of them. A file's name tells where it
  /// lies, so `name` is the one that the user knows.
  package init(path: String, name: String) throws(FileError) {
    self.init()
    do {
      let file = try InputFile(path: path)
      guard file.size > 0 else { throw FileError("the file is empty: download it again") }
      guard file.size <= Self.mostFileBytes else {
        throw FileError("it is over \(Self.mostFileBytes.byteSize), which is too big for terrain")
      }
      let start = try file.read(at: 0, count: 4)
      if ZipArchive.isZip(start) {
        try read(ZipArchive(file))
      } else if Inflater.isGzip(start) {
        try addSquare(named: name, size: nil) { output in
          let inflater = Inflater(.gzip, limit: Self.largestSquareBytes)
          try file.forEachPiece { try inflater.feed($0, output: output) }
          try inflater.finish()
        }
      } else {
        try addSquare(named: name, size: file.size) { try file.forEachPiece($0) }
      }
    } catch {
      throw FileError(error, file: name)
    }
  }

  private mutating func read(_ archive: ZipArchive) throws {
    // macOS adds a hidden file of the same name for each.
    let entries = archive.entries.filter {
      $0.name.lowercased().hasSuffix(".hgt") && $0.name.split(separator: "/").last?.first != "."
    }
    guard !entries.isEmpty else { throw FileError("the archive holds no .hgt file") }
    guard entries.count <= Self.mostSquares else {
      throw FileError(
        "the archive holds \(entries.count) .hgt files and the limit is \(Self.mostSquares): "
          + "pack only those that the roads lie in")
    }
    for entry in entries {
      try addSquare(named: entry.name, size: entry.size) { try archive.unpack(entry, output: $0) }
    }
  }

  private mutating func addSquare(
    named name: String, size: Int?, read: (([UInt8]) throws -> Void) throws -> Void
  ) throws {
    if let size { _ = try Self.side(ofBytes: size) }
    let corner = try Self.corner(named: name)
    var heights = [Int16](repeating: 0, count: (size ?? Self.largestSquareBytes) / 2)
    var (count, impossible) = (0, 0)
    // The size is known or limited, so the pieces fit.
    try heights.withUnsafeMutableBytes { buffer in
      try read { piece in
        UnsafeMutableRawBufferPointer(rebasing: buffer[count...]).copyBytes(from: piece)
        count += piece.count
      }
    }
    let side = try Self.side(ofBytes: count)
    heights = heights.prefix(side * side).map {
      let height = Int16(bigEndian: $0)
      if height >= -11_000, height <= 9000 { return height }
      if height != Square.void { impossible += 1 }
      return Square.void
    }
    guard impossible * 1000 < heights.count else {
      throw FileError("its heights are not those of any land: download it again")
    }
    squares[corner] = Square(side: side, heights: heights)
  }

  private static func side(ofBytes count: Int) throws(FileError) -> Int {
    guard let side = sides.first(where: { 2 * $0 * $0 == count }) else {
      throw FileError(
        "it holds \(count) bytes, and an HGT file has 2884802 or 25934402: "
          + "it is cut short, or it is not HGT terrain")
    }
    return side
  }

  /// `maps/n43e007 (1).hgt` lies at 43° north, 7° east.
  private static func corner(named name: String) throws(FileError) -> Cell {
    let letters = Array((name.split(separator: "/").last ?? "").uppercased().prefix(7))
    guard letters.count == 7, "NS".contains(letters[0]), "EW".contains(letters[3]),
      let north = UInt(String(letters[1...2])), let east = UInt(String(letters[4...6])),
      north <= 90, east <= 180
    else {
      throw FileError("its name must tell where it lies, like N43E007.hgt: give it back its name")
    }
    return Cell(
      x: Int(east) * (letters[3] == "W" ? -1 : 1), y: Int(north) * (letters[0] == "S" ? -1 : 1))
  }
}
