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
    ]
    guard unknown.contains(text.lowercased()) else {
      throw FileError("\(element) is \"\(text.prefix(40))\", which is not a number like 1234.5")
    }
    return nil
  }

  static func time(_ text: String) throws(FileError) -> Int? {
    guard !text.isEmpty else { return nil }
    guard let time = ISO8601.unixTime(text) else {
      throw FileError("the time \"\(text.prefix(40))\" is not written like 2024-01-31T12:00:00Z")
    }
    return Int(saturating: time.rounded(.down))
  }
}

extension String {
  /// As the name of a ride or a route: one line of at most 200 characters, or `nil` if it is blank.
  package var asTitle: String? {
    let line = String(String.UnicodeScalarView(trimmed.unicodeScalars.prefix(1000))).lines[0]
    return line.isEmpty ? nil : line.prefix(200).trimmed
  }
}

extension Track {
  init(checking points: [Point], name: String?, fileName: String) throws(FileError) {
    guard points.count <= SampleCollector.mostPoints else { throw SampleCollector.tooManyPoints }
    guard !points.isEmpty else { throw FileError("it has no points with a position") }
    self.init(name: name?.asTitle ?? FileName(fileName).stem, points: points)
  }

  /// The line of a recorded activity, or `nil` if it has no positions.
  package init?(_ activity: Activity, fallbackName: String) {
    let points = activity.samples.compactMap { sample in
      sample.position.map { Point(position: $0, altitudeMetres: sample.altitudeMetres) }
    }
    guard !points.isEmpty else { return nil }
    self.init(name: activity.name ?? fallbackName, points: points)
  }
}
