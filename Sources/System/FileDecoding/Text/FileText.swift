extension StringProtocol {
  /// Without white space at either end.
  package var trimmed: String {
    let scalars = String(self).unicodeScalars
    guard let first = scalars.firstIndex(where: { !$0.isBlank }),
      let last = scalars.lastIndex(where: { !$0.isBlank })
    else { return "" }
    return String(scalars[first...last])
  }

  /// The lines, empty ones too, whether they end in LF, CRLF or CR.
  package var lines: [SubSequence] {
    split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
  }
}

extension Unicode.Scalar {
  fileprivate var isBlank: Bool {
    isASCII ? value <= 0x20 : properties.isWhitespace || self == "\u{FEFF}" || self == "\u{200B}"
  }
}

extension Double {
  /// A decimal number as people write it: one comma with no point is a decimal point, and white
  /// space around it is allowed. `nan`, `inf`, empty text and anything else give `nil`.
  package init?(lenient text: some StringProtocol) {
    let text = String(text)
    if let plain = Double(plain: text.utf8) {
      self = plain
      return
    }
    let spelt = text.trimmed.unicodeScalars.map { $0 == "," ? "." : $0 == "−" ? "-" : $0 }
    guard spelt.allSatisfy("0123456789.+-eE".unicodeScalars.contains),
      let value = Double(String(String.UnicodeScalarView(spelt))), value.isFinite
    else { return nil }
    self = value
  }

  /// The usual case, quickly. With up to 15 digits, one division rounds correctly.
  init?(plain bytes: some Sequence<UInt8>) {
    var (units, digits, scale) = (0, 0, 1.0)
    var (isNegative, isFraction) = (false, false)
    for byte in bytes {
      if byte &- 0x30 < 10, digits < 15 {
        units = units * 10 + Int(byte - 0x30)
        digits += 1
        if isFraction { scale *= 10 }
      } else if byte == UInt8(ascii: "."), !isFraction {
        isFraction = true
      } else if byte == UInt8(ascii: "-"), digits == 0, !isNegative, !isFraction {
        isNegative = true
      } else {
        return nil
      }
    }
    guard digits > 0 else { return nil }
    self = Double(isNegative ? -units : units) / scale
  }
}
