/// Turns text in any usual encoding into UTF-8, a piece at a time.
///
/// A byte order mark decides. Without one, what is valid UTF-8 stays, and any other byte is read in
/// the encoding that an XML declaration names, or else as Windows-1252.
struct TextTranscoder {
  private enum Encoding {
    case utf8(orElse: CodePage)
    case utf16(isBigEndian: Bool)
  }

  /// Enough for an XML declaration.
  private static let sniffedLength = 200
  private var encoding: Encoding?
  private var pending: [UInt8] = []

  mutating func transcode(_ bytes: some Collection<UInt8>, isLast: Bool) -> [UInt8] {
    pending += bytes
    if encoding == nil, isLast || pending.count >= Self.sniffedLength { encoding = sniff() }
    switch encoding {
    case nil: return []
    case .utf8(let page): return takeUTF8(orElse: page, isLast: isLast)
    case .utf16(let isBigEndian): return takeUTF16(isBigEndian: isBigEndian, isLast: isLast)
    }
  }

  private mutating func sniff() -> Encoding {
    for (mark, isBigEndian) in [([0xFF, 0xFE] as [UInt8], false), ([0xFE, 0xFF], true)]
    where pending.starts(with: mark) {
      pending.removeFirst(2)
      return .utf16(isBigEndian: isBigEndian)
    }
    if pending.starts(with: [0xEF, 0xBB, 0xBF]) { pending.removeFirst(3) }
    let zeros = pending.prefix(4).map { $0 == 0 }
    if zeros == [false, true, false, true] { return .utf16(isBigEndian: false) }
    if zeros == [true, false, true, false] { return .utf16(isBigEndian: true) }
    return .utf8(orElse: declaredEncoding.flatMap(CodePage.init(named:)) ?? .windows1252)
  }

  private var declaredEncoding: String? {
    let declaration = pending.prefix(Self.sniffedLength).prefix { $0 != UInt8(ascii: ">") }
    let parts = declaration.split { $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: "'") }
      .map { String(decoding: $0, as: UTF8.self).filter { !$0.isWhitespace } }
    return zip(parts, parts.dropFirst()).first { $0.0.lowercased().hasSuffix("encoding=") }?.1
  }

  private mutating func takeUTF8(orElse page: CodePage, isLast: Bool) -> [UInt8] {
    var output: [UInt8] = []
    var (copied, index) = (0, 0)
    pending.withUnsafeBufferPointer { input in
      // A character may go on in the next piece.
      let end = isLast ? input.count : input.count - 3
      while index < end {
        if input[index] < 0x80 {
          index += 1
        } else if let length = Self.lengthOfUTF8Character(in: input, at: index) {
          index += length
        } else {
          output += input[copied..<index]
          output += page[input[index]].utf8
          index += 1
          copied = index
        }
      }
      output += input[copied..<index]
    }
    pending = Array(pending[index...])
    return output
  }

  /// The Unicode Standard, table 3-7.
  private static func lengthOfUTF8Character(in input: UnsafeBufferPointer<UInt8>, at index: Int)
    -> Int?
  {
    let lead = input[index]
    let length = (~lead).leadingZeroBitCount
    guard (0xC2...0xF4).contains(lead), index + length <= input.count else { return nil }
    let lowest: UInt8 = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80
    let highest: UInt8 = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF
    let rest = input[index + 2..<index + length]
    let isValid = (lowest...highest).contains(input[index + 1]) && rest.allSatisfy { $0 >> 6 == 2 }
    return isValid ? length : nil
  }

  private mutating func takeUTF16(isBigEndian: Bool, isLast: Bool) -> [UInt8] {
    var units = stride(from: 0, to: pending.count - 1, by: 2).map { index in
      let unit = UInt16(pending[index]) | UInt16(pending[index + 1]) << 8
      return isBigEndian ? unit.byteSwapped : unit
    }
    if !isLast, let last = units.last, UTF16.isLeadSurrogate(last) { units.removeLast() }
    pending = Array(pending[(units.count * 2)...])
    return Array(String(decoding: units, as: UTF16.self).utf8)
  }
}
