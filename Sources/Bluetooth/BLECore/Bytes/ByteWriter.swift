/// Builds a packet from little-endian fields.
public struct ByteWriter: Sendable {
  /// What has been written so far.
  public private(set) var bytes: [UInt8] = []

  /// Starts an empty packet.
  public init() {}

  /// Writes an integer as wide as its type.
  public mutating func write<T: FixedWidthInteger>(_ value: T) {
    write(value, size: T.bitWidth / 8)
  }

  /// Writes the lowest `size` bytes of an integer, as for a u24.
  public mutating func write(_ value: some FixedWidthInteger, size: Int) {
    for index in 0..<size { bytes.append(UInt8(truncatingIfNeeded: value >> (8 * index))) }
  }

  /// Writes bytes as they are.
  public mutating func write(bytes: some Sequence<UInt8>) { self.bytes += bytes }
}
