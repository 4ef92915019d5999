import FIT
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// The kinds of file that the product reads.
package enum FileFormat: Sendable {
  case fit, gpx, tcx, zip, gzip
  /// An OpenStreetMap extract, gzipped or not.
  case streets
  /// ZWO, ERG, MRC or the text syntax.
  case workout
  /// XML that fails before its first element.
  case brokenXML

  /// How much of a file's start is enough to judge it.
  package static let sniffedLength = 1 << 16

  /// Whether a name promises a file that can be read, so that failing to read it deserves a word.
  static func isExpected(named name: String) -> Bool {
    let file = FileName(name)
    let isPacked = ["bz2", "xz", "zst", "7z", "rar"].contains(file.extension)
    return ["fit", "gpx", "tcx", "zwo", "erg", "mrc", "osm", "pbf", "zip"].contains(
      isPacked ? FileName(file.stem).extension : file.extension)
  }

  /// The program that packed a file, if it is one whose files can't be read.
  static func foreignPacker(of start: [UInt8]) -> String? {
    let marks: [(name: String, bytes: [UInt8])] = [
      ("bzip2", Array("BZh".utf8)), ("xz", [0xFD] + "7zXZ".utf8), ("RAR", Array("Rar!".utf8)),
      ("7-Zip", [0x37, 0x7A, 0xBC, 0xAF]), ("Zstandard", [0x28, 0xB5, 0x2F, 0xFD]),
    ]
    return marks.first { start.starts(with: $0.bytes) }?.name
  }

  package init?(start bytes: [UInt8], name: String) {
    guard let format = Self.binaryFormat(of: bytes) ?? Self.textFormat(of: bytes, name: name) else {
      return nil
    }
    self = format
  }

  private static func binaryFormat(of bytes: [UInt8]) -> FileFormat? {
    if FITFile.isFIT(bytes) { return .fit }
    if ZipArchive.isZip(bytes) { return .zip }
    if Inflater.isGzip(bytes) {
      return XMLReader.rootName(of: Inflater.start(ofGzip: bytes)) == "osm" ? .streets : .gzip
    }
    return bytes.dropFirst(4).starts(with: "\n\tOSMHeader".utf8) ? .streets : nil
  }

  private static func textFormat(of bytes: [UInt8], name: String) -> FileFormat? {
    let text = String(fileBytes: bytes.prefix(1024)).trimmed
    if text.hasPrefix("<") || text.isEmpty {
      let roots: [String: FileFormat] = [
        "gpx": .gpx, "trainingcenterdatabase": .tcx, "workout_file": .workout, "osm": .streets,
      ]
      if let root = XMLReader.rootName(of: bytes) { return roots[root] }
      if !text.isEmpty { return isExpected(named: name) ? .brokenXML : nil }
    }
    guard !bytes.isEmpty, !text.utf8.contains(0) else { return nil }
    return WorkoutFormat(recognising: bytes, name: name) == nil ? nil : .workout
  }
}
