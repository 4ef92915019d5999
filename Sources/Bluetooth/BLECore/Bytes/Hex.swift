extension Sequence<UInt8> {
  /// Two lower-case digits a byte.
  package var hex: String {
    func digit(_ nibble: UInt8) -> UInt8 { nibble + (nibble < 10 ? 0x30 : 0x57) }
    return String(decoding: flatMap { [digit($0 >> 4), digit($0 & 15)] }, as: UTF8.self)
  }
}

extension [UInt8] {
  /// Reads pairs of digits as logs and tools print them: `0x` may lead, and white space, dashes and
  /// colons may come between.
  package init?(hex text: some StringProtocol) {
    self = []
    var high: UInt8?
    let start = text.hasPrefix("0x") || text.hasPrefix("0X") ? 2 : 0
    for character in text.dropFirst(start) {
      if character.isWhitespace || character == "-" || character == ":" { continue }
      guard character.isASCII, let nibble = character.hexDigitValue.map(UInt8.init) else {
        return nil
      }
      if let high { append(high << 4 | nibble) }
      high = high == nil ? nibble : nil
    }
    if high != nil { return nil }
  }
}
