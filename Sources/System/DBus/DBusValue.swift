/// An argument of a D-Bus message.
package indirect enum DBusValue: Hashable, Sendable {
  case byte(UInt8)
  case bool(Bool)
  case int16(Int16)
  case uint16(UInt16)
  case int32(Int32)
  case uint32(UInt32)
  case int64(Int64)
  case uint64(UInt64)
  case double(Double)
  case string(String)
  case path(String)
  case bytes([UInt8])
  /// An array. It names its elements' signature, since it may be empty.
  case array(of: String, [DBusValue])
  case structure([DBusValue])
  case entry(DBusValue, DBusValue)
  case variant(DBusValue)

  package static func strings(_ strings: [String]) -> Self { .array(of: "s", strings.map(string)) }

  /// A dictionary of variants, `a{sv}`: the form of all properties and options.
  package static func properties(_ values: [String: DBusValue]) -> Self {
    .array(of: "{sv}", values.map { .entry(.string($0.key), .variant($0.value)) })
  }

  package var signature: String {
    switch self {
    case .byte: "y"
    case .bool: "b"
    case .int16: "n"
    case .uint16: "q"
    case .int32: "i"
    case .uint32: "u"
    case .int64: "x"
    case .uint64: "t"
    case .double: "d"
    case .string: "s"
    case .path: "o"
    case .bytes: "ay"
    case .array(let element, _): "a" + element
    case .structure(let fields): "(\(fields.map(\.signature).joined()))"
    case .entry(let key, let value): "{\(key.signature)\(value.signature)}"
    case .variant: "v"
    }
  }
}

/// Each accessor looks through variants, and gives `nil` or nothing for a value of another type.
extension DBusValue {
  package var flag: Bool? {
    if case .bool(let flag) = content { flag } else { nil }
  }

  package var integer: Int? {
    switch content {
    case .byte(let number): Int(number)
    case .int16(let number): Int(number)
    case .uint16(let number): Int(number)
    case .int32(let number): Int(number)
    case .uint32(let number): Int(exactly: number)
    case .int64(let number): Int(exactly: number)
    case .uint64(let number): Int(exactly: number)
    default: nil
    }
  }

  /// A string or an object path.
  package var text: String? {
    switch content {
    case .string(let text), .path(let text): text
    default: nil
    }
  }

  package var data: [UInt8]? {
    if case .bytes(let bytes) = content { bytes } else { nil }
  }

  package var elements: [DBusValue] {
    if case .array(_, let elements) = content { elements } else { [] }
  }

  package var texts: [String] { elements.compactMap(\.text) }

  /// A dictionary whose keys are strings or object paths.
  package var dictionary: [String: DBusValue] {
    var dictionary: [String: DBusValue] = [:]
    for case .entry(let key, let value) in elements {
      if let name = key.text { dictionary[name] = value.content }
    }
    return dictionary
  }

  private var content: DBusValue {
    if case .variant(let value) = self { value.content } else { self }
  }
}
