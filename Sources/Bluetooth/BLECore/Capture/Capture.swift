import WatthouseBasics

/// Why a capture cannot be read.
public struct CaptureError: Error, Hashable, CustomStringConvertible {
  /// The line's number, from 1.
  public let line: Int
  /// What is wrong with it.
  public let reason: String

  public var description: String { "line \(line): \(reason)" }
}

/// A recording of what devices sent and were sent. Its file is JSON Lines.
public struct Capture: Hashable, Sendable {
  /// A file's first line, without its line end.
  public static let header = #"{"watthouse_capture":1}"#

  /// What happened, in order.
  public var lines: [CaptureLine]
  /// Whether the file ended in the middle of a line, which was left out.
  public private(set) var isCutShort = false

  /// A capture of these lines.
  public init(lines: [CaptureLine]) { self.lines = lines }

  /// Reads a file's text. As in an excerpt from a bug report, the header may be missing, and a
  /// code fence may surround it.
  public init(text: String) throws(CaptureError) {
    let bytes = Array(
      text.unicodeScalars.first == "\u{FEFF}" ? text.utf8.dropFirst(3) : text.utf8[...])
    let lineEnd: UInt8 = bytes.contains(0x0A) ? 0x0A : 0x0D
    let rows = bytes.split(separator: lineEnd, omittingEmptySubsequences: false)
    guard bytes.contains(where: { $0 > 0x20 }) else {
      throw CaptureError(line: 1, reason: "the capture is empty")
    }
    lines = []
    for (index, row) in rows.enumerated() where row.contains(where: { $0 > 0x20 }) {
      if row.starts(with: "```".utf8) { continue }
      do {
        if let line = try CaptureLine(parsing: row, number: index + 1) { lines.append(line) }
      } catch {
        // Only a last line with no line end can have been cut.
        guard index > 0, index == rows.count - 1, !Self.isWholeJSON(row) else { throw error }
        isCutShort = true
      }
    }
  }

  /// The ids of the devices, in the order in which they first appear.
  public var devices: [String] {
    var seen: Set<String> = [""]
    return lines.map(\.device).filter { seen.insert($0).inserted }
  }

  /// The capture as a file.
  public var text: String { ([Self.header] + lines.map(\.text)).joined(separator: "\n") + "\n" }

  private static func isWholeJSON(_ row: ArraySlice<UInt8>) -> Bool {
    (try? JSON(parsing: row)) != nil
  }
}
