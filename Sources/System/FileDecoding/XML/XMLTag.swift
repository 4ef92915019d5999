import WatthouseCExpat

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

/// An element's opening tag. It points into the parser, so it is valid only during the handler's call.
package struct XMLTag {
  package let name: String
  /// The enclosing element's name, or empty for the root.
  package let parent: String
  let parser: XML_Parser
  /// Names and values in turn, up to a null pointer.
  let pairs: UnsafeMutablePointer<UnsafePointer<CChar>?>

  package var line: Int { Int(clamping: expat_current_line(parser)) }

  /// An attribute's value. Give its name in lower case.
  package subscript(attribute: StaticString) -> String? {
    value(of: attribute).map { String(cString: $0) }
  }

  /// An attribute's value as `Double(lenient:)` reads it.
  package func number(_ attribute: StaticString) -> Double? {
    guard let value = value(of: attribute) else { return nil }
    return Double(plain: UnsafeRawBufferPointer(start: value, count: strlen(value)))
      ?? Double(lenient: String(cString: value))
  }

  /// All attributes, by local name. One with no prefix wins over a foreign one of the same name.
  package var attributes: [String: String] {
    var (result, pair) = ([String: String](), pairs)
    while let name = pair[0], let value = pair[1] {
      let local = Self.localPart(of: name)
      let key = String(cString: local)
      if local == name || result[key] == nil { result[key] = String(cString: value) }
      pair += 2
    }
    return result
  }

  private func value(of attribute: StaticString) -> UnsafePointer<CChar>? {
    let wanted = UnsafeRawPointer(attribute.utf8Start).assumingMemoryBound(to: CChar.self)
    var pair = pairs
    while let name = pair[0] {
      if strcmp(name, wanted) == 0 { return pair[1] }
      pair += 2
    }
    return nil
  }

  static func localPart(of name: UnsafePointer<CChar>) -> UnsafePointer<CChar> {
    strrchr(name, Int32(UInt8(ascii: ":"))).map { UnsafePointer($0 + 1) } ?? name
  }
}
