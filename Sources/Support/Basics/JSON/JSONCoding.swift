#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Why a JSON text is not what was expected, in words that name the key.
package struct JSONError: Error, CustomStringConvertible {
  package let description: String

  fileprivate init(_ error: any Error) {
    func name(_ path: [any CodingKey]) -> String {
      let keys = path.map { key in
        key.intValue.map(String.init)
          ?? key.stringValue.map { $0.isUppercase ? "_" + $0.lowercased() : String($0) }.joined()
      }
      return path.isEmpty ? "the JSON" : "\"\(keys.joined(separator: "."))\""
    }
    description =
      switch error as? DecodingError {
      case .keyNotFound(let key, let context): "\(name(context.codingPath + [key])) is missing"
      case .typeMismatch(_, let context), .valueNotFound(_, let context):
        "\(name(context.codingPath)) has the wrong type"
      case .dataCorrupted(let context) where !context.codingPath.isEmpty:
        "\(name(context.codingPath)) has a value that is not allowed"
      default:
        (error as? Refusal)?.description ?? "this is not valid JSON, or a number in it does not fit"
      }
  }
}

extension JSON: Codable {
  /// Reads a JSON text. An object's members come out sorted by key.
  package init(parsing bytes: some Sequence<UInt8>) throws(JSONError) {
    self = try Self.decode(JSON.self, from: bytes)
  }

  /// Reads a typed value: the key `power_w` fills the property `powerW`.
  package static func decode<Value: Decodable>(
    _ type: Value.Type, from bytes: some Sequence<UInt8>
  ) throws(JSONError) -> Value {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    do {
      let text = Array(bytes)
      try requireReadableStrings(in: text)
      return try decoder.decode(type, from: Data(text))
    } catch { throw JSONError(error) }
  }

  /// Swift 6.0's decoder ends the program on a key with a control character, a bad escape or bad
  /// UTF-8. It only throws when such a string stands alone, so each unusual one is read alone first.
  private static func requireReadableStrings(in text: [UInt8]) throws {
    var opening: Int?
    var (isEscaped, isPlain) = (false, true)
    for (index, byte) in text.enumerated() {
      // The decoder would take this for UTF-16 or UTF-32, whose strings cannot be seen here.
      guard byte != 0 else { throw Refusal(.invalid, "this is not JSON in UTF-8") }
      let isQuote = byte == UInt8(ascii: "\"") && !isEscaped
      guard let start = opening else {
        if isQuote { (opening, isPlain) = (index, true) }
        continue
      }
      isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
      isPlain = isPlain && !isEscaped && (0x20..<0x7F).contains(byte)
      guard isQuote || index == text.count - 1 else { continue }
      if !isPlain { _ = try JSONDecoder().decode(String.self, from: Data(text[start...index])) }
      opening = nil
    }
  }

  /// Writes a typed value as ``decode(_:from:)`` reads it.
  package static func encode(_ value: some Encodable) throws -> String {
    let encoder = JSONEncoder()
    encoder.keyEncodingStrategy = .convertToSnakeCase
    encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
    return String(decoding: try encoder.encode(value), as: UTF8.self)
  }

  package init(from decoder: any Decoder) throws {
    // Nesting is bounded here since each level takes stack.
    guard decoder.codingPath.count <= 32 else {
      throw DecodingError.dataCorrupted(.init(codingPath: [], debugDescription: "Too deep"))
    }
    let container = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .null
    } else if let value = try? container.decode(Double.self) {
      self = .number(value)
    } else if let value = try? container.decode(String.self) {
      self = .string(value)
    } else if let value = try? container.decode(Bool.self) {
      self = .bool(value)
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .array(try container.decode([JSON].self))
    } else {
      let members = try container.decode([String: JSON].self)
      self.init(members.sorted { $0.key < $1.key }.map { ($0.key, $0.value) })
    }
  }

  package func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .null: try container.encodeNil()
    case .bool(let value): try container.encode(value)
    case .number(let value): try container.encode(value)
    case .string(let value): try container.encode(value)
    case .array(let elements): try container.encode(elements)
    case .object(let members):
      try container.encode(Dictionary(members.map { ($0.key, $0.value) }) { $1 })
    }
  }
}
