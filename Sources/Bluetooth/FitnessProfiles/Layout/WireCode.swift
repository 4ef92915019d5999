import BLECore

/// A number on the wire whose values have names. Values without a name are kept as they came.
protocol WireCode: RawRepresentable where RawValue: FixedWidthInteger {
  init(rawValue: RawValue)
}

extension WireCode {
  /// Reads the number.
  public init(from reader: inout ByteReader) throws(PacketError) {
    self.init(rawValue: try reader.read("value"))
  }

  /// Writes the number.
  public func encode(to writer: inout ByteWriter) { writer.write(rawValue) }
}
