/// Why a file can't be used. It prints as `ride.gpx, line 12: the cause`.
package struct FileError: Error, Equatable, CustomStringConvertible {
  package var cause: String
  package var line: Int?
  package var file: String?

  package init(_ cause: String, line: Int? = nil, file: String? = nil) {
    self.cause = cause
    self.line = line
    self.file = file
  }

  /// Any error, with the file and the line added where it does not name them yet.
  package init(_ error: any Error, line: Int? = nil, file: String? = nil) {
    let known = error as? FileError
    self.init(known?.cause ?? "\(error)", line: known?.line ?? line, file: known?.file ?? file)
  }

  package var description: String {
    let place = [file, line.map { "line \($0)" }].compactMap { $0 }.joined(separator: ", ")
    return place.isEmpty ? cause : "\(place): \(cause)"
  }
}
