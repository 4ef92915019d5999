/// Makes XML as people save it acceptable to a strict parser, a piece of UTF-8 at a time.
///
/// It escapes a bare `&` or `<`, puts names in lower case, and drops control characters, comments and
/// declarations, so that the parser never meets an entity's definition. Lines keep their numbers.
struct XMLMender {
  private enum State {
    case text, tag, quoted, characterData, comment, instruction, declaration
  }

  /// The longest tag, or text of one element, in bytes.
  static let longestToken = 1 << 20
  /// The longest thing to recognise is a character reference.
  private static let lookAhead = 16

  private var state = State.text
  private var quote: UInt8 = 0
  private var tagLength = 0
  private var pending: [UInt8] = []

  mutating func mend(_ bytes: [UInt8], isLast: Bool) throws -> [UInt8] {
    let input = pending + bytes
    var output: [UInt8] = []
    output.reserveCapacity(input.count + 64)
    var index = 0
    try input.withUnsafeBufferPointer { input in
      let end = isLast ? input.count : input.count - Self.lookAhead
      while index < end { index += try step(input, at: index, output: &output) }
    }
    pending = Array(input[index...])
    return output
  }

  /// Handles the byte at an index, and returns how many bytes it used.
  private mutating func step(
    _ input: UnsafeBufferPointer<UInt8>, at index: Int, output: inout [UInt8]
  ) throws -> Int {
    let byte = input[index]
    func sees(_ text: String) -> Bool { input[index...].starts(with: text.utf8) }
    func leave(after text: String) -> Int {
      guard sees(text) else { return 1 }
      state = .text
      return text.utf8.count
    }

    if byte < 0x20 {
      if byte == 0x0A || byte == 0x0D || byte == 0x09 { output.append(byte) }
      return 1
    }
    if state == .tag || state == .quoted {
      tagLength += 1
      guard tagLength <= Self.longestToken else {
        throw FileError("a tag is over 1 MB long; a closing quote may be missing")
      }
    }
    switch state {
    case .text where byte == 0x3C:
      return open(input[index...].prefix(Self.lookAhead), output: &output)
    case .text where byte == 0x26, .quoted where byte == 0x26:
      output +=
        (Self.isReference(input[(index + 1)...].prefix(Self.lookAhead)) ? "&" : "&amp;").utf8
    case .text where byte == 0x3E: output += "&gt;".utf8
    case .text: output.append(byte)
    case .quoted where byte == 0x3C: output += "&lt;".utf8
    case .quoted:
      if byte == quote { state = .tag }
      output.append(byte)
    case .tag:
      if byte == 0x22 || byte == 0x27 { (state, quote) = (.quoted, byte) }
      if byte == 0x3E { state = .text }
      output.append(byte &- 0x41 < 26 ? byte | 0x20 : byte)
    case .characterData:
      let used = leave(after: "]]>")
      output += input[index..<index + used]
      return used
    case .comment: return leave(after: "-->")
    case .instruction: return leave(after: "?>")
    case .declaration:
      guard byte != UInt8(ascii: "[") else {
        throw FileError("it defines its own XML entities, which is not allowed: remove the DOCTYPE")
      }
      return leave(after: ">")
    }
    return 1
  }

  private mutating func open(_ ahead: Slice<UnsafeBufferPointer<UInt8>>, output: inout [UInt8])
    -> Int
  {
    let next = ahead.count > 1 ? ahead[ahead.startIndex + 1] : 0x2F
    if (next | 0x20) &- 0x61 < 26 || next == 0x2F || next == 0x5F {
      (state, tagLength) = (.tag, 0)
      output.append(0x3C)
    } else if ahead.starts(with: "<![CDATA[".utf8) {
      state = .characterData
      output.append(0x3C)
    } else if ahead.starts(with: "<!--".utf8) {
      state = .comment
      return 4
    } else if next == UInt8(ascii: "?") {
      state = .instruction
    } else if next == UInt8(ascii: "!") {
      state = .declaration
    } else {
      output += "&lt;".utf8
    }
    return 1
  }

  /// Whether what follows an `&` is one of XML's five entities or a character that it allows.
  private static func isReference(_ ahead: Slice<UnsafeBufferPointer<UInt8>>) -> Bool {
    guard let end = ahead.firstIndex(of: UInt8(ascii: ";")) else { return false }
    let name = String(decoding: ahead[..<end], as: UTF8.self)
    guard name.hasPrefix("#") else { return ["amp", "lt", "gt", "quot", "apos"].contains(name) }
    let isHex = name.hasPrefix("#x")
    let digits = name.dropFirst(isHex ? 2 : 1)
    guard digits.first != "+", let code = UInt32(digits, radix: isHex ? 16 : 10) else {
      return false
    }
    return Unicode.Scalar(code)?.isAllowedInXML == true
  }
}

extension Unicode.Scalar {
  var isAllowedInXML: Bool {
    value < 0x20 ? [0x09, 0x0A, 0x0D].contains(value) : value != 0xFFFE && value != 0xFFFF
  }
}
