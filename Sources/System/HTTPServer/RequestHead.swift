/// What is known of a request before its body is read.
package struct RequestHead: Sendable {
  package let method: String
  /// The path's segments, each percent-decoded.
  package let segments: [String]
  package let query: [String: String]
  /// By name, in lower case.
  package let headers: [String: String]

  package var path: String { "/" + segments.joined(separator: "/") }

  /// The target is as on the wire, like `/api/workouts?search=sweet%20spot`.
  package init(method: String, target: String, headers: [String: String] = [:]) {
    let (path, query) = Array(target.utf8)[...].cut(at: "?")
    self.method = method
    self.headers = headers
    segments = path.split(separator: UInt8(ascii: "/")).map(\.percentDecoded)
    let pairs = query.split(separator: UInt8(ascii: "&")).map { pair -> (String, String) in
      let (name, value) = pair.map { $0 == UInt8(ascii: "+") ? UInt8(ascii: " ") : $0 }[...].cut(
        at: "=")
      return (name.percentDecoded, value.percentDecoded)
    }
    self.query = Dictionary(pairs) { first, _ in first }
  }
}

extension ArraySlice<UInt8> {
  fileprivate func cut(at separator: Unicode.Scalar) -> (Self, Self) {
    guard let index = firstIndex(of: UInt8(ascii: separator)) else { return (self, []) }
    return (self[..<index], self[(index + 1)...])
  }

  /// A `%` without two hex digits after it stands for itself.
  fileprivate var percentDecoded: String {
    var rest = self
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      let digits =
        byte == UInt8(ascii: "%")
        ? rest.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue } : []
      if digits.count == 2 {
        bytes.append(UInt8(digits[0] * 16 + digits[1]))
        rest = rest.dropFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}
