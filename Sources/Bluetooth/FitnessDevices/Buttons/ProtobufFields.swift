import BLECore

/// The fields of a small protobuf message, in order. Those of a fixed width are skipped.
struct ProtobufFields {
  private var numbers: [(field: UInt64, value: UInt64)] = []
  private var strings: [(field: UInt64, bytes: [UInt8])] = []

  /// Reads to the end of the packet.
  init(from reader: inout ByteReader) throws(PacketError) {
    while reader.remaining > 0 {
      let offset = reader.offset
      let key = try reader.readVarint("key")
      switch key & 7 {
      case 0: numbers.append((key >> 3, try reader.readVarint("number")))
      case 1: try reader.skip(8, "number")
      case 2:
        let count = Int(clamping: try reader.readVarint("length"))
        strings.append((key >> 3, try reader.readBytes(count, "message")))
      case 5: try reader.skip(4, "number")
      default: throw .invalid(field: "key", offset: offset)
      }
    }
  }

  func number(_ field: UInt64) -> UInt64? { numbers.last { $0.field == field }?.value }

  /// A number in the zigzag form.
  func signed(_ field: UInt64) -> Int? {
    number(field).map { Int(clamping: $0 >> 1) ^ -Int($0 & 1) }
  }

  func messages(_ field: UInt64) throws(PacketError) -> [ProtobufFields] {
    var messages: [ProtobufFields] = []
    for string in strings where string.field == field {
      var reader = ByteReader(string.bytes)
      messages.append(try ProtobufFields(from: &reader))
    }
    return messages
  }
}

extension ByteReader {
  fileprivate mutating func readVarint(_ field: String) throws(PacketError) -> UInt64 {
    let start = offset
    var value: UInt64 = 0
    for shift in stride(from: 0, to: 70, by: 7) {
      let byte: UInt8 = try read(field)
      value |= UInt64(byte & 0x7F) << shift
      if byte < 0x80 { return value }
    }
    throw .invalid(field: field, offset: start)
  }
}
