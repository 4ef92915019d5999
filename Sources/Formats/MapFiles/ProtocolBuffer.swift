import WatthouseRoads

/// A field of a Protocol Buffers message.
struct ProtocolField {
  let number: UInt64
  /// The value of a varint, and otherwise 0.
  var value: UInt64 = 0
  /// A string, a message or a packed list, and otherwise empty.
  var body = VarintReader([])

  var int: Int64 { Int64(bitPattern: value) }
  var signed: Int64 { Int64(zigzag: value) }
}

extension VarintReader {
  /// The message's next field, or `nil` at its end.
  mutating func field() throws(DamagedData) -> ProtocolField? {
    guard !isAtEnd else { return nil }
    let key = try unsigned()
    var field = ProtocolField(number: key >> 3)
    switch key & 7 {
    case 0: field.value = try unsigned()
    case 1: _ = try take(8)
    case 2: field.body = try section()
    case 5: _ = try take(4)
    default: throw DamagedData()
    }
    return field
  }

  /// A small message's fields with numbers up to 31, by number. Of repeats, the last wins.
  func fields() throws(DamagedData) -> [ProtocolField] {
    var fields = [ProtocolField](repeating: ProtocolField(number: 0), count: 32)
    var reader = self
    while let field = try reader.field() {
      if field.number < 32 { fields[Int(field.number)] = field }
    }
    return fields
  }
}
