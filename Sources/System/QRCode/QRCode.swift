import WatthouseCQREncode

/// A QR code, as a grid of dark and light modules with its quiet zone around it.
package struct QRCode: Sendable {
  /// True where a module is dark.
  package let rows: [[Bool]]

  /// Fails for an empty text, or one that is too long for any QR code.
  package init?(_ text: String) {
    guard let code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L) else { return nil }
    defer { QRcode_free(code) }
    let width = Int(code.pointee.width)
    let span = -4..<width + 4
    rows = span.map { y in
      span.map { x in
        (0..<width).contains(x) && (0..<width).contains(y)
          && code.pointee.data[y * width + x] & 1 == 1
      }
    }
  }

  /// As block characters, two rows to a line.
  package var lines: [String] {
    stride(from: 0, to: rows.count, by: 2).map { y in
      let blocks = zip(rows[y], rows[min(y + 1, rows.count - 1)]).map { top, bottom -> Character in
        top ? (bottom ? "█" : "▀") : (bottom ? "▄" : " ")
      }
      return String(blocks)
    }
  }
}
