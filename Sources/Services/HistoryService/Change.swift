import WatthouseBasics

/// A key of a request that edits something. If it is absent nothing changes, and `null` clears.
package struct Change<Value: Decodable & JSONValue>: Decodable, JSONValue {
  private var value: Value??

  package static var schema: JSONSchema { .optional(.oneOf([.optional(Value.schema)])) }
  package var json: JSON { newValue.json }

  /// No change.
  package init() {}

  /// Sets a value, or with `nil`, changes nothing.
  package init(ifGiven value: Value?) { self.value = value.map { .some($0) } }

  package init(from decoder: any Decoder) throws { value = .some(try Value?(from: decoder)) }

  var isGiven: Bool { value != nil }
  var newValue: Value? { value ?? nil }

  func apply(to target: inout Value?) { apply(to: &target) { $0 } }

  func apply<Target>(to target: inout Target?, _ convert: (Value) throws -> Target) rethrows {
    if let value { target = try value.map(convert) }
  }
}

extension KeyedDecodingContainer {
  /// The compiler's decoding of a struct calls this, so that an absent key is no error.
  package func decode<Value>(_ type: Change<Value>.Type, forKey key: Key) throws -> Change<Value> {
    contains(key) ? try Change(from: superDecoder(forKey: key)) : Change()
  }
}
