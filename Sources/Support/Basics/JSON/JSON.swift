/// A JSON value as the product writes it: keys keep their order, and an unknown value has no key.
///
///     let line: JSON = ["name": name, "power_w": power?.watts, "laps": laps.map(\.json)]
package enum JSON: Hashable, Sendable {
  package struct Member: Hashable, Sendable {
    package let key: String
    package let value: JSON
  }

  case null
  case bool(Bool)
  case number(Double)
  case string(String)
  case array([JSON])
  case object([Member])

  /// An object of the members that are known.
  package init(_ members: some Sequence<(String, (any JSONConvertible)?)>) {
    self = .object(
      members.compactMap { key, value in
        guard let json = value?.json, json != .null else { return nil }
        return Member(key: key, value: json)
      })
  }

  /// An object's member, or `null`.
  package subscript(key: String) -> JSON { members.first { $0.key == key }?.value ?? .null }

  package var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  package var double: Double? { if case .number(let value) = self { value } else { nil } }
  package var int: Int? { double.flatMap { Int(exactly: $0) } }
  package var string: String? { if case .string(let value) = self { value } else { nil } }
  package var elements: [JSON] { if case .array(let values) = self { values } else { [] } }
  package var members: [Member] { if case .object(let members) = self { members } else { [] } }

  /// This object with another's members added. Where both have a key, the other's value wins.
  package func merging(_ other: JSON) -> JSON {
    .object(members.filter { other[$0.key] == .null } + other.members)
  }
}

extension JSON: ExpressibleByDictionaryLiteral {
  package init(dictionaryLiteral members: (String, (any JSONConvertible)?)...) {
    self.init(members)
  }
}

package protocol JSONConvertible {
  var json: JSON { get }
}

extension JSON: JSONConvertible { package var json: JSON { self } }
extension Bool: JSONConvertible { package var json: JSON { .bool(self) } }
extension Int: JSONConvertible { package var json: JSON { .number(Double(self)) } }
extension String: JSONConvertible { package var json: JSON { .string(self) } }
extension Double: JSONConvertible { package var json: JSON { isFinite ? .number(self) : .null } }

extension Optional: JSONConvertible where Wrapped: JSONConvertible {
  package var json: JSON { self?.json ?? .null }
}

extension Array: JSONConvertible where Element: JSONConvertible {
  package var json: JSON { .array(map(\.json)) }
}

extension Double {
  /// Rounded to this many decimal places, so that it prints short.
  package func rounded(places: Int) -> Double {
    let scale = (0..<places).reduce(1.0) { scale, _ in scale * 10 }
    return (self * scale).isFinite ? (self * scale).rounded() / scale : self
  }

  /// With exactly this many decimal places, for people to read.
  package func text(places: Int) -> String {
    let scale = (0..<places).reduce(1) { scale, _ in scale * 10 }
    guard let units = Int(exactly: (magnitude * Double(scale)).rounded()) else {
      return description
    }
    let whole = (self < 0 && units > 0 ? "-" : "") + String(units / scale)
    return places == 0 ? whole : whole + "." + String(scale + units % scale).dropFirst()
  }
}
