/// Writes an indented XML document in which text stays text. A `nil` value is left out.
///
///     var xml = XMLWriter()
///     xml.element("trk") { $0.leaf("name", text: name) }
package struct XMLWriter {
  package typealias Attributes = KeyValuePairs<String, String?>

  /// The UTF-8 of the document so far.
  package private(set) var bytes = Array("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".utf8)
  private var depth = 0

  package init() {}

  /// An element with children. If the closure writes none, the tag closes itself.
  package mutating func element(
    _ name: String, _ attributes: Attributes = [:], children: (inout XMLWriter) -> Void = { _ in }
  ) {
    open(name, attributes)
    bytes += ">\n".utf8
    let length = bytes.count
    depth += 1
    children(&self)
    depth -= 1
    if bytes.count == length {
      bytes.removeLast(2)
      bytes += "/>\n".utf8
    } else {
      indent()
      bytes += "</\(name)>\n".utf8
    }
  }

  /// An element that holds only text.
  package mutating func leaf(_ name: String, text: String?) {
    guard let text else { return }
    open(name, [:])
    bytes += ">".utf8
    escape(text)
    bytes += "</\(name)>\n".utf8
  }

  private mutating func indent() { bytes += repeatElement(UInt8(ascii: " "), count: depth * 2) }

  private mutating func open(_ name: String, _ attributes: Attributes) {
    indent()
    bytes += "<\(name)".utf8
    for case (let key, let value?) in attributes {
      bytes += " \(key)=\"".utf8
      escape(value)
      bytes += "\"".utf8
    }
  }

  private mutating func escape(_ text: String) {
    for scalar in text.unicodeScalars where scalar.isAllowedInXML {
      switch scalar {
      case "&": bytes += "&amp;".utf8
      case "<": bytes += "&lt;".utf8
      case ">": bytes += "&gt;".utf8
      case "\"": bytes += "&quot;".utf8
      case "\n", "\r", "\t": bytes += "&#\(scalar.value);".utf8
      default: bytes += scalar.utf8
      }
    }
  }
}
