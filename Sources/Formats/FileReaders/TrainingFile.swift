import FIT
import Training
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseTrainingFiles

/// A file that is sound, as far as can be told, but is about something else: a photo in an export,
/// or a watch's settings.
package struct UnrelatedFile: Error, CustomStringConvertible {
  package let cause: String
  package let description: String

  package init(_ cause: String, file: String? = nil) {
    self.cause = cause
    description = FileError(cause, file: file).description
  }
}

/// What a file holds, judged by its content. The name only settles what the content leaves open.
package struct TrainingFile: Sendable {
  package enum Content: Sendable {
    case workout(Workout)
    case route(Track)
    /// At least one. A multisport file has one for each sport.
    case activities([Activity])
  }

  /// The most bytes in a file, packed or unpacked. A day of TCX at a point a second takes half of it.
  package static let largest = 128 << 20

  static let mostActivities = 5000
  static let tooManyActivities = FileError("it has more than 5,000 activities: split it")

  package let content: Content
  /// Faults that reading passed over or mended. Each activity also has those that concern it.
  package let warnings: [String]

  /// - Parameter warnings: Those about the whole file.
  init(_ content: Content, warnings: [String] = []) {
    guard case .activities(var activities) = content else {
      self.content = content
      self.warnings = warnings
      return
    }
    var seen: Set<String> = []
    let all = (warnings + activities.flatMap(\.warnings)).filter { seen.insert($0).inserted }
    for index in activities.indices { activities[index].warnings += warnings }
    self.content = .activities(activities)
    self.warnings = Array(all.prefix(20))
  }

  init(workout bytes: [UInt8], fileName: String) throws {
    var warnings: [String] = []
    let workout = try Workout(fileBytes: bytes, name: fileName) { warnings.append($0) }
    self.init(.workout(workout), warnings: warnings)
  }

  /// Reads a file, gzipped or not. It throws ``UnrelatedFile``, or a `FileError` with the name.
  ///
  /// - Parameters:
  ///   - isRecorded: Whether the file is known to be a recording, so that a GPX track with times is an
  ///     activity whatever it looks like.
  ///   - unpacking: Hears of each number of bytes that is unpacked, and may refuse them.
  package init(
    bytes: [UInt8], name: String, isRecorded: Bool = false,
    unpacking: (Int) throws -> Void = { _ in }
  ) throws {
    try self.init(bytes, name: name, isRecorded: isRecorded ? true : nil, unpacking: unpacking)
  }

  /// - Parameter isRecorded: `nil` if the content must tell.
  fileprivate init(
    _ bytes: [UInt8], name: String, isRecorded: Bool?, unpacking: (Int) throws -> Void
  ) throws {
    do {
      var (bytes, warnings) = (bytes, [String]())
      if Inflater.isGzip(bytes) { bytes = try Self.unpack(bytes, unpacking, warnings: &warnings) }
      let file = try Self.read(bytes, name: name, isRecorded: isRecorded)
      self =
        warnings.isEmpty || !file.warnings.isEmpty ? file : Self(file.content, warnings: warnings)
    } catch let unrelated as UnrelatedFile {
      throw UnrelatedFile(unrelated.cause, file: name)
    } catch {
      throw FileError(error, file: name)
    }
  }

  private static func unpack(
    _ packed: [UInt8], _ unpacking: (Int) throws -> Void, warnings: inout [String]
  ) throws -> [UInt8] {
    let inflater = Inflater(.gzip, limit: largest)
    var bytes: [UInt8] = []
    try inflater.feed(packed) { piece in
      try unpacking(piece.count)
      bytes += piece
    }
    do { try inflater.finish() } catch  where FITFile.isFIT(bytes) { warnings.append("\(error)") }
    return bytes
  }

  private static func read(_ bytes: [UInt8], name: String, isRecorded: Bool?) throws -> TrainingFile
  {
    switch FileFormat(start: bytes, name: name) {
    case .fit: return try FITRideReader.read(bytes, fileName: name)
    case .gpx: return try GPXReader.read(bytes, fileName: name, isRecorded: isRecorded)
    case .tcx: return try TCXReader.read(bytes, fileName: name)
    case .workout: return try TrainingFile(workout: bytes, fileName: name)
    case .brokenXML:
      _ = try XMLTree(fileBytes: bytes)
      throw FileError("its XML does not begin within the first 64 kB")
    case .zip: throw FileError("it is a zip archive: import it, or unpack it first")
    case .streets: throw FileError("it is a street map, which can only be inspected or imported")
    case .gzip: throw FileError("it is gzipped twice: unpack it first")
    case nil: throw refusal(of: bytes, name: name)
    }
  }

  /// The error for a file whose start is of no known format.
  package static func refusal(of start: [UInt8], name: String) -> any Error {
    let cause = cause(ofUnknown: start, name: name)
    return FileFormat.isExpected(named: name) ? FileError(cause) : UnrelatedFile(cause)
  }

  private static func cause(ofUnknown start: [UInt8], name: String) -> String {
    if start.isEmpty { return "the file is empty" }
    if let packer = FileFormat.foreignPacker(of: start) {
      return "it is packed with \(packer): unpack it first"
    }
    let known = "FIT, TCX, GPX, ZWO, ERG, MRC, workout text or an OpenStreetMap extract"
    switch XMLReader.rootName(of: start) {
    case "html": return "it is a web page, and not \(known): download the file itself"
    case let root?: return "it is XML that starts with <\(root.prefix(40))>, and not \(known)"
    case nil: break
    }
    let text = String(fileBytes: start)
    if FileName(name).extension == "txt", text.trimmed.hasPrefix("-") {
      do { _ = try WorkoutText(text) } catch { return "it is no workout text: \(error)" }
    }
    return "it is not \(known)"
  }
}

extension Track {
  /// Reads a route, or the line of a recorded activity.
  package init(fileBytes: [UInt8], name: String) throws {
    switch try TrainingFile(fileBytes, name: name, isRecorded: false, unpacking: { _ in }).content {
    case .route(let track): self = track
    case .workout: throw FileError("it is a workout, not a route", file: name)
    case .activities(let activities):
      let tracks = activities.compactMap { Track($0, fallbackName: FileName(name).stem) }
      guard let longest = tracks.max(by: { $0.points.count < $1.points.count }) else {
        throw FileError("this activity has no positions, so it can't be a route", file: name)
      }
      self = longest
    }
  }
}
