/// A value that travels as the bytes of a characteristic.
public protocol DataConvertible: Sendable {
  /// Reads the value. Bytes after it are left unread, since newer firmware often adds some.
  init(from reader: inout ByteReader) throws(PacketError)
  /// Writes the value.
  func encode(to writer: inout ByteWriter)
}

extension DataConvertible {
  /// Decodes one packet.
  @inlinable public init(bytes: [UInt8]) throws(PacketError) {
    var reader = ByteReader(bytes)
    try self.init(from: &reader)
  }

  /// Decodes one packet from `Data`, or any other bytes.
  @inlinable public init(data: some Sequence<UInt8>) throws(PacketError) {
    try self.init(bytes: Array(data))
  }

  /// The value as a packet.
  public var bytes: [UInt8] {
    var writer = ByteWriter()
    encode(to: &writer)
    return writer.bytes
  }
}

extension DataConvertible where Self: FixedWidthInteger {
  /// Reads a little-endian integer.
  public init(from reader: inout ByteReader) throws(PacketError) { self = try reader.read("value") }
  /// Writes a little-endian integer.
  public func encode(to writer: inout ByteWriter) { writer.write(self) }
}

extension UInt8: DataConvertible {}
extension UInt16: DataConvertible {}
extension UInt32: DataConvertible {}
extension Int8: DataConvertible {}
extension Int16: DataConvertible {}
extension Int32: DataConvertible {}

extension Array: DataConvertible where Element: DataConvertible & FixedWidthInteger {
  /// Reads integers to the end of the packet.
  public init(from reader: inout ByteReader) throws(PacketError) {
    self = []
    while reader.remaining > 0 { append(try reader.read("list")) }
  }

  /// Writes the integers one after another.
  public func encode(to writer: inout ByteWriter) { for element in self { writer.write(element) } }
}

extension String: DataConvertible {
  /// Reads UTF-8 to the end of the packet, less the zeros and spaces that devices pad it with.
  public init(from reader: inout ByteReader) {
    var bytes = reader.readRest()
    while bytes.last == 0 || bytes.last == 0x20 { bytes.removeLast() }
    self.init(decoding: bytes, as: UTF8.self)
  }

  /// Writes UTF-8 with no terminator.
  public func encode(to writer: inout ByteWriter) { writer.write(bytes: utf8) }
}
