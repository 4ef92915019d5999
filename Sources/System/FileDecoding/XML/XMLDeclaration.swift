import WatthouseCExpat

/// The `<?xml … ?>` at the start of a document.
enum XMLDeclaration {
  /// In bytes.
  static let longest = 200

  /// The encoding that a document names, if that has a byte for each character. Files that claim
  /// Latin-1 are in practice Windows-1252, so that gives `nil` too.
  static func olderEncoding(in start: some Collection<UInt8>) -> String? {
    let declaration = start.prefix(longest).drop { $0 != UInt8(ascii: "<") }.map {
      CChar(truncatingIfNeeded: $0)
    }
    let parser = XML_ParserCreate("ISO-8859-1")
    defer { XML_ParserFree(parser) }
    var name = ""
    withUnsafeMutablePointer(to: &name) { name in
      XML_SetUserData(parser, name)
      XML_SetXmlDeclHandler(parser) { name, _, encoding, _ in
        guard let encoding else { return }
        name!.assumingMemoryBound(to: String.self).pointee = String(cString: encoding).lowercased()
      }
      XML_Parse(parser, declaration, Int32(declaration.count), 0)
    }
    let isOlder = ["windows-125", "iso-8859-", "koi8-"].contains(where: name.hasPrefix)
    return isOlder && name != "iso-8859-1" ? name : nil
  }
}
