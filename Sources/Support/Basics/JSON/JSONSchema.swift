/// A type whose JSON has a known shape, which the OpenAPI document states.
package protocol JSONValue: JSONConvertible, Sendable {
  static var schema: JSONSchema { get }
}

/// The shape of a JSON value.
package indirect enum JSONSchema: Sendable {
  case boolean, integer, number, string
  /// One of these strings.
  case choice([String])
  case array(JSONSchema)
  /// An object with any keys, whose values have one shape.
  case dictionary(JSONSchema)
  case object(any JSONObject.Type)
  /// Unknown at times. An object then lacks the key, and an array has `null`.
  case optional(JSONSchema)
  case oneOf([JSONSchema])
  /// A shape that a higher layer knows, and gives to the OpenAPI document under this name.
  case named(String)

  /// A key of an object.
  package struct Property: Sendable {
    package let key: String
    package let summary: String
    package let schema: JSONSchema

    package init(key: String, summary: String, schema: JSONSchema) {
      self.key = key
      self.summary = summary
      self.schema = schema
    }
  }
}

extension Bool: JSONValue { package static var schema: JSONSchema { .boolean } }
extension Int: JSONValue { package static var schema: JSONSchema { .integer } }
extension Double: JSONValue { package static var schema: JSONSchema { .number } }
extension String: JSONValue { package static var schema: JSONSchema { .string } }

extension Optional: JSONValue where Wrapped: JSONValue {
  package static var schema: JSONSchema { .optional(Wrapped.schema) }
}

extension Array: JSONValue where Element: JSONValue {
  package static var schema: JSONSchema { .array(Element.schema) }
}

extension Dictionary: JSONConvertible where Key == String, Value: JSONConvertible {
  package var json: JSON { JSON(sorted { $0.key < $1.key }.map { ($0.key, $0.value) }) }
}

extension Dictionary: JSONValue where Key == String, Value: JSONValue {
  package static var schema: JSONSchema { .dictionary(Value.schema) }
}

/// An enum that is written as its raw value.
package protocol JSONChoice: JSONValue, CaseIterable, RawRepresentable where RawValue == String {}

extension JSONChoice {
  package var json: JSON { .string(rawValue) }
  package static var schema: JSONSchema { .choice(allCases.map(\.rawValue)) }
}
