import WatthouseArchives
import WatthouseFileDecoding
import WatthouseRoads

extension StreetMap {
  /// The largest extract, which is XML. A PBF file holds the same in far less.
  package static let mostFileBytes = 2 << 30
  private static let mostPBFBytes = 150 << 20
  /// Of a PBF file of which only a part is kept.
  package static let mostCroppedBytes = 600 << 20

  /// Reads an OpenStreetMap extract: PBF or XML, plain or in a zip archive, or XML in gzip. The map is named after `name`, which
  /// is the file's name as the user knows it, unless it is given a title.
  package init(path: String, name: String, title: String? = nil, crop: Crop? = nil)
    throws(FileError)
  {
    do {
      self = try Self.read(
        InputFile(path: path), title: title ?? Self.title(ofFile: name), crop: crop)
    } catch {
      throw FileError(error, file: name)
    }
  }

  /// An extract's bytes, wherever they are.
  private struct Source {
    let size: Int
    /// Hands over all of them, in pieces.
    let forEachPiece: (([UInt8]) throws -> Void) throws -> Void
    /// Set if they can be read at any place.
    var file: InputFile?

    func bytes(upTo count: Int) throws -> [UInt8] {
      var bytes: [UInt8] = []
      do {
        try forEachPiece { piece in
          bytes += piece
          if bytes.count > count { throw CancellationError() }
        }
      } catch is CancellationError {}
      return bytes
    }
  }

  private static func read(_ file: InputFile, title: String, crop: Crop?) throws -> StreetMap {
    guard ZipArchive.isZip(try file.read(at: 0, count: 4)) else {
      let source = Source(size: file.size, forEachPiece: { try file.forEachPiece($0) }, file: file)
      return try read(source, title: title, crop: crop)
    }
    let archive = try ZipArchive(file)
    // macOS packs a hidden file beside each one.
    let maps = archive.entries.filter {
      let name = FileName($0.name)
      return ["osm", "pbf", "xml"].contains(name.extension) && !name.stem.hasPrefix(".")
    }
    guard let map = maps.first, maps.count == 1 else {
      throw FileError("the archive must hold one .osm or .osm.pbf file, and has \(maps.count)")
    }
    let source = Source(size: map.size, forEachPiece: { try archive.unpack(map, output: $0) })
    return try read(source, title: title, crop: crop)
  }

  private static func read(_ source: Source, title: String, crop: Crop?) throws -> StreetMap {
    let start = try source.bytes(upTo: 1 << 16)
    let isPBF = ExtractPBF.isPBF(start)
    let limit = !isPBF ? mostFileBytes : crop == nil ? mostPBFBytes : mostCroppedBytes
    guard source.size > 0 else { throw FileError("the file is empty: download it again") }
    guard source.size <= limit else { throw Extract.tooBig(limit.byteSize) }
    if isPBF {
      var reader = ExtractPBF(name: title, crop: crop)
      let unpacked = source.file == nil ? try source.bytes(upTo: limit) : []
      try reader.read(size: source.size) { range in
        try source.file?.read(at: range.lowerBound, count: range.count) ?? Array(unpacked[range])
      }
      return try reader.extract.finish()
    }
    let handler = ExtractXML(name: title, crop: crop)
    let reader = XMLReader(handler)
    if Inflater.isGzip(start) {
      let inflater = Inflater(.gzip, limit: mostFileBytes)
      try source.forEachPiece { try inflater.feed($0) { try reader.feed($0) } }
      try inflater.finish()
    } else if start.starts(with: "BZh".utf8) {
      throw FileError("it is packed with bzip2: unpack it with \"bunzip2\", or get the .osm.pbf")
    } else if XMLReader.rootName(of: start) == nil {
      throw FileError("it is not an OpenStreetMap extract: use an .osm or .osm.pbf file")
    } else {
      try source.forEachPiece { try reader.feed($0) }
    }
    try reader.finish()
    return try handler.extract.finish()
  }

  /// `maps/west-oakland-latest.osm.pbf` gives `West Oakland`.
  private static func title(ofFile name: String) -> String {
    var stem = name.split(separator: "/").last ?? ""
    for ending in [".zip", ".gz", ".pbf", ".xml", ".osm", "-latest"]
    where stem.lowercased().hasSuffix(ending) {
      stem = stem.dropLast(ending.count)
    }
    let words = stem.prefix(100).split { "-_ ".contains($0) }
    let title = words.map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined(separator: " ")
    return title.isEmpty ? "Map" : title
  }
}
