import Glibc

/// The upper half of an encoding that has a byte for each character.
struct CodePage {
  private let scalars: [Unicode.Scalar]

  /// Latin-1, but for the row that starts at 0x80.
  static let windows1252 = CodePage(
    scalars: Array("€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ".unicodeScalars)
      + (0xA0...UInt8.max).map(Unicode.Scalar.init))

  subscript(byte: UInt8) -> Unicode.Scalar { scalars[Int(byte & 0x7F)] }
}

extension CodePage {
  /// A Windows or ISO 8859 page. Files that claim Latin-1 are in practice Windows-1252.
  init?(named name: String) {
    let name = name.lowercased()
    guard name != "iso-8859-1",
      ["windows-125", "iso-8859-", "koi8-"].contains(where: name.hasPrefix),
      let converter = iconv_open("UTF-32LE", name), Int(bitPattern: converter) != -1
    else { return nil }
    defer { iconv_close(converter) }
    scalars = (0x80...UInt8.max).map { byte in
      var input = CChar(truncatingIfNeeded: byte)
      var output = UInt32(0xFFFD).littleEndian
      withUnsafeMutablePointer(to: &input) { input in
        withUnsafeMutableBytes(of: &output) { output in
          var source: UnsafeMutablePointer<CChar>? = input
          var target = output.baseAddress?.assumingMemoryBound(to: CChar.self)
          var (sourceCount, targetCount) = (1, 4)
          _ = iconv(converter, &source, &sourceCount, &target, &targetCount)
        }
      }
      return Unicode.Scalar(UInt32(littleEndian: output)) ?? "\u{FFFD}"
    }
  }
}
