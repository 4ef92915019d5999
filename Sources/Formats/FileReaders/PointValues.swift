import Training
import WatthouseFileDecoding

/// What GPX and TCX share: values that stand as the text of an element.
enum PointValues {
  /// Empty text, `nan` and `inf` are unknown. Other text that is no number is an error, since a
  /// guess could misread the whole file.
  static func number(_ text: String, in element: String) throws(FileError) -> Double? {
    if let value = Double(lenient: text) { return value }
    let unknown = [
      "", "-", "nan", "-nan", "inf", "-inf", "infinity", "-infinity", "null", "none", "n/a",
      "undefined",
    ]
    guard unknown.contains(text.lowercased()) else {
      throw FileError("\(element) is \"\(text.prefix(40))\", which is not a number like 1234.5")
    }
    return nil
  }
}

/// Reads the times of a track. Most share their minute with the one before, and are not parsed again.
struct PointTimes {
  /// Where the seconds are in `2024-01-31T12:00:00Z`.
  private static let seconds = 17..<19
  private var last: (minute: [UInt8], time: Int)?

  mutating func time(_ text: String) throws(FileError) -> Int? {
    guard !text.isEmpty else { return nil }
    let parts = Self.split(text)
    if let parts, let last, parts.minute == last.minute { return last.time + parts.second }
    guard let exact = ISO8601.unixTime(text) else {
      throw FileError("the time \"\(text.prefix(40))\" is not written like 2024-01-31T12:00:00Z")
    }
    let time = Int(saturating: exact.rounded(.down))
    last = parts.map { ($0.minute, time - $0.second) }
    return time
  }

  /// The text without its seconds and their fraction, and the whole seconds.
  private static func split(_ text: String) -> (minute: [UInt8], second: Int)? {
    var bytes = Array(text.utf8)
    guard bytes.count >= seconds.upperBound, bytes[13] == UInt8(ascii: ":"), bytes[16] == bytes[13],
      let second = UInt8(String(decoding: bytes[seconds], as: UTF8.self)), second < 60
    else { return nil }
    let fraction = bytes[seconds.upperBound...].prefix { "0123456789.".utf8.contains($0) }.count
    bytes.removeSubrange(seconds.lowerBound..<seconds.upperBound + fraction)
    return (bytes, Int(second))
  }
}

extension String {
  /// As the name of a ride or a route: one line of at most 200 characters, or `nil` if it is blank.
  package var asTitle: String? {
    let line = String(String.UnicodeScalarView(trimmed.unicodeScalars.prefix(1000))).lines[0]
    return line.isEmpty ? nil : line.prefix(200).trimmed
  }
}

extension TrainingFile {
  /// A route through these points, without those that are plainly wrong.
  init(route points: [Track.Point], name: String?, fileName: String, warnings: [String] = [])
    throws(FileError)
  {
    guard points.count <= SampleCollector.mostPoints else { throw SampleCollector.tooManyPoints }
    guard !points.isEmpty else { throw FileError("it has no points with a position") }
    var points = points
    let wild = points.removeWildPositions()
    points.removeFalseZeroHeights()
    self.init(
      .route(Track(name: name?.asTitle ?? FileName(fileName).stem, points: points)),
      warnings: warnings + (wild > 0 ? [wildPositionsWarning(count: wild)] : []))
  }
}

extension Track {
  /// The line of a recorded activity, or `nil` if it has no positions.
  package init?(_ activity: Activity, fallbackName: String) {
    let points = activity.samples.compactMap { sample in
      sample.position.map { Point(position: $0, altitudeMetres: sample.altitudeMetres) }
    }
    guard !points.isEmpty else { return nil }
    self.init(name: activity.name ?? fallbackName, points: points)
  }
}
