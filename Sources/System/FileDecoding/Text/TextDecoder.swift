#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Turns a file's bytes into UTF-8, a piece at a time.
///
/// A file is UTF-16 or UTF-8. Editors mix encodings, so in UTF-8 a stray byte is read by itself, in
/// an older encoding.
final class TextDecoder {
  private let converter: TextConverter
  private let isUTF16: Bool
  private let olderEncoding: String
  private lazy var olderConverter =
    TextConverter(from: olderEncoding) ?? TextConverter(from: "WINDOWS-1252")
  /// The start of a character that goes on in the next piece.
  private var pending: [UInt8] = []
  private var isAtStart = true

  /// - Parameters:
  ///   - start: The file's first piece, of four bytes or more.
  ///   - olderEncoding: iconv's name for an encoding that has a byte for each character.
  init(start: some Collection<UInt8>, olderEncoding: String? = nil) {
    let wide = [(String.Encoding.utf16LittleEndian, "UTF-16LE"), (.utf16BigEndian, "UTF-16BE")]
      .first { encoding, _ in
        // Read in the right order, UTF-16 opens with its byte order mark or with Latin letters.
        let scalars = String(bytes: Array(start.prefix(4)), encoding: encoding)?.unicodeScalars
        return start.starts(with: "\u{FEFF}".data(using: encoding)!)
          || scalars?.count(where: { (1...0xFF).contains($0.value) }) == 2
      }
    let converter = wide.flatMap { TextConverter(from: $0.1) }
    isUTF16 = converter != nil
    // Every iconv has UTF-8.
    self.converter = converter ?? TextConverter(from: "UTF-8")!
    self.olderEncoding = olderEncoding ?? "WINDOWS-1252"
  }

  /// The text of the next bytes, without the file's byte order mark.
  func decode(_ bytes: some Collection<UInt8>, isLast: Bool) -> [UInt8] {
    var rest = (pending + bytes)[...]
    var text: [UInt8] = []
    while case let end = converter.convert(&rest, into: &text), !rest.isEmpty {
      if end == .insideCharacter, !isLast { break }
      if isUTF16 {
        if rest.count > 1 { text += "\u{FFFD}".utf8 }
        rest = rest.dropFirst(2)
      } else {
        var byte = rest.prefix(1)
        if olderConverter?.convert(&byte, into: &text) != .whole { text += " ".utf8 }
        rest = rest.dropFirst()
      }
    }
    pending = Array(rest)
    if isAtStart, text.starts(with: "\u{FEFF}".utf8) { text.removeFirst(3) }
    isAtStart = false
    return text
  }
}

extension String {
  /// A file's text, whether it is UTF-8, UTF-16 or Windows-1252, without any byte order mark.
  package init(fileBytes bytes: some Collection<UInt8>) {
    self.init(decoding: TextDecoder(start: bytes).decode(bytes, isLast: true), as: UTF8.self)
  }
}
