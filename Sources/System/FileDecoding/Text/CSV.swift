/// Comma-separated values, after RFC 4180.
package struct CSV {
  package enum Cell {
    /// Text from a user or a file. A spreadsheet never runs it as a formula.
    case text(String?)
    case number(Double?)
  }

  /// The UTF-8 of the table so far.
  package private(set) var bytes: [UInt8] = []

  package init(columns: [String]) { append(columns.map(Cell.text)) }

  package mutating func append(_ row: [Cell]) {
    bytes += row.map(Self.spelt).joined(separator: ",").utf8
    bytes += "\r\n".utf8
  }

  private static func spelt(_ cell: Cell) -> String {
    switch cell {
    case .number(let value?) where value.isFinite:
      return Int(exactly: value)?.description ?? value.description
    case .text(var text?):
      let starts = [text.utf8.first, text.trimmed.utf8.first].compactMap { $0 }
      if starts.contains(where: startsFormula) { text = "'" + text }
      guard text.utf8.contains(where: "\",;\t\r\n".utf8.contains) else { return text }
      let escaped = text.utf8.flatMap { $0 == UInt8(ascii: "\"") ? [$0, $0] : [$0] }
      return "\"\(String(decoding: escaped, as: UTF8.self))\""
    default: return ""
    }
  }

  private static func startsFormula(_ byte: UInt8) -> Bool { "=+-@\t\r".utf8.contains(byte) }

  /// Reads a table and hands over each row that is not empty. Cells past the 1,000th are dropped.
  ///
  /// Strava can write a quote as `\"`. That is taken so in a table that RFC 4180 can't explain.
  package static func forEachRow(
    in fileBytes: [UInt8], separator: UInt8 = UInt8(ascii: ","), _ body: ([String]) -> Void
  ) {
    let text = Array((String(fileBytes: fileBytes) + "\n").utf8)
    let isStandard = read(text, separator: separator, backslashEscapes: false) { _ in }
    _ = read(text, separator: separator, backslashEscapes: !isStandard, body)
  }

  /// Returns whether each quoted cell ended at a separator or at the end of a line.
  private static func read(
    _ text: [UInt8], separator: UInt8, backslashEscapes: Bool, _ body: ([String]) -> Void
  )
    -> Bool
  {
    let (quote, backslash) = (UInt8(ascii: "\""), UInt8(ascii: "\\"))
    func endsCell(_ byte: UInt8?) -> Bool {
      byte.map { $0 == separator || "\r\n".utf8.contains($0) } ?? true
    }
    var (row, cell) = ([String](), [UInt8]())
    var (rest, isQuoted, isSound) = (text[...], false, true)
    while let byte = rest.popFirst() {
      if backslashEscapes, byte == backslash, rest.first == quote || rest.first == backslash {
        cell.append(rest.removeFirst())
      } else if isQuoted, byte == quote, rest.first == quote {
        cell.append(rest.removeFirst())
      } else if byte == quote, isQuoted || cell.isEmpty {
        if isQuoted, !endsCell(rest.first) { isSound = false }
        isQuoted.toggle()
      } else if !isQuoted, endsCell(byte) {
        let isDefused = cell.count > 1 && cell[0] == UInt8(ascii: "'") && startsFormula(cell[1])
        if row.count < 1000 {
          row.append(String(decoding: cell.dropFirst(isDefused ? 1 : 0), as: UTF8.self))
        }
        cell.removeAll(keepingCapacity: true)
        guard byte != separator else { continue }
        if row != [""] { body(row) }
        row = []
      } else {
        cell.append(byte)
      }
    }
    return isSound && !isQuoted
  }
}
