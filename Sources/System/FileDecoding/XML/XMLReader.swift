import WatthouseCExpat

/// Takes the elements of a document in order. Names come in lower case and without a prefix.
package protocol XMLHandler: AnyObject {
  func start(_ tag: XMLTag) throws
  /// `text` is what follows the element's last child, trimmed. `parent` is empty for the root.
  func end(_ name: String, text: String, parent: String) throws
}

/// Reads XML of any size in constant memory, in any usual encoding and with the usual faults mended.
/// Every error, the handler's too, comes out as a ``FileError`` with its line.
package final class XMLReader {
  private static let deepest = 64
  private static let pieceLength = 1 << 16

  private let parser: XML_Parser
  private let handler: any XMLHandler
  private var decoder: TextDecoder?
  /// The first bytes, until they are enough to make the decoder.
  private var opening: [UInt8] = []
  private var mender = XMLMender()
  private var path: [String] = []
  private var text: [UInt8] = []
  private var failure: FileError?

  /// Reads a whole document.
  package static func read(_ bytes: [UInt8], into handler: any XMLHandler) throws(FileError) {
    let reader = XMLReader(handler)
    try reader.feed(bytes)
    try reader.finish()
  }

  /// The name of the root element, judged from the first bytes of a file, or `nil` if it is not XML.
  package static func rootName(of bytes: [UInt8]) -> String? {
    final class Root: XMLHandler {
      var name: String?
      func start(_ tag: XMLTag) throws {
        name = tag.name
        throw CancellationError()
      }
      func end(_ name: String, text: String, parent: String) {}
    }
    let root = Root()
    try? read(Array(bytes.prefix(pieceLength)), into: root)
    return root.name
  }

  package init(_ handler: any XMLHandler) {
    self.handler = handler
    parser = XML_ParserCreate("UTF-8")
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartElementHandler(parser) { reader, name, attributes in
      XMLReader.call(reader) { try $0.start(name!, attributes: attributes!) }
    }
    XML_SetEndElementHandler(parser) { reader, _ in XMLReader.call(reader) { try $0.end() } }
    XML_SetCharacterDataHandler(parser) { reader, characters, count in
      XMLReader.call(reader) {
        try $0.append(UnsafeRawBufferPointer(start: characters, count: Int(count)))
      }
    }
  }

  deinit { XML_ParserFree(parser) }

  /// Takes the next part of the file, of any length.
  package func feed(_ bytes: [UInt8]) throws(FileError) {
    for start in stride(from: 0, to: bytes.count, by: Self.pieceLength) {
      try parse(bytes[start...].prefix(Self.pieceLength), isLast: false)
    }
  }

  /// Says that the file has ended. Throws if the document has not.
  package func finish() throws(FileError) { try parse([], isLast: true) }

  private var line: Int { Int(clamping: expat_current_line(parser)) }

  private func parse(_ bytes: ArraySlice<UInt8>, isLast: Bool) throws(FileError) {
    let mended: [UInt8]
    do {
      mended = try mender.mend(decode(bytes, isLast: isLast), isLast: isLast)
    } catch {
      throw FileError(error)
    }
    let status = mended.withUnsafeBytes { buffer in
      let characters = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
      return XML_Parse(parser, characters, Int32(buffer.count), isLast ? 1 : 0)
    }
    guard status == XML_STATUS_OK else { throw failure ?? FileError(cause, line: line) }
  }

  private func decode(_ bytes: ArraySlice<UInt8>, isLast: Bool) -> [UInt8] {
    if let decoder { return decoder.decode(bytes, isLast: isLast) }
    opening += bytes
    guard isLast || opening.count >= XMLDeclaration.longest else { return [] }
    let declared = XMLDeclaration.olderEncoding(in: opening)
    decoder = TextDecoder(start: opening, olderEncoding: declared)
    return decode(opening[...], isLast: isLast)
  }

  private var cause: String {
    let code = XML_GetErrorCode(parser)
    switch (code, path.last) {
    case (XML_ERROR_TAG_MISMATCH, let open?): return "<\(open)> is not closed"
    case (XML_ERROR_NO_ELEMENTS, let open?), (XML_ERROR_UNCLOSED_TOKEN, let open?):
      return "the file is cut short, inside <\(open)>"
    default: return "the XML is broken here: \(String(cString: XML_ErrorString(code)))"
    }
  }

  private static func call(_ pointer: UnsafeMutableRawPointer?, _ body: (XMLReader) throws -> Void)
  {
    let reader = Unmanaged<XMLReader>.fromOpaque(pointer!).takeUnretainedValue()
    // expat may call once more after it is told to stop.
    guard reader.failure == nil else { return }
    do { try body(reader) } catch {
      reader.failure = FileError(error, line: reader.line)
      XML_StopParser(reader.parser, 0)
    }
  }

  private func start(
    _ name: UnsafePointer<CChar>, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>
  ) throws {
    guard path.count < Self.deepest else {
      throw FileError("elements are nested more than \(Self.deepest) deep")
    }
    let name = String(cString: XMLTag.localPart(of: name))
    let tag = XMLTag(name: name, parent: path.last ?? "", parser: parser, pairs: attributes)
    path.append(name)
    text.removeAll(keepingCapacity: true)
    try handler.start(tag)
  }

  private func end() throws {
    let name = path.removeLast()
    let content = text.isEmpty ? "" : String(decoding: text, as: UTF8.self).trimmed
    text.removeAll(keepingCapacity: true)
    try handler.end(name, text: content, parent: path.last ?? "")
  }

  private func append(_ characters: UnsafeRawBufferPointer) throws {
    if text.isEmpty, characters.allSatisfy({ $0 <= 0x20 }) { return }
    guard text.count + characters.count <= XMLMender.longestToken else {
      throw FileError("an element has over 1 MB of text")
    }
    text += characters
  }
}
