/// Why some bytes are not the value that they should be.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum PacketError: Error, Hashable, CustomStringConvertible {
  /// The bytes end before this field does.
  case truncated(field: String, offset: Int)
  /// The field holds a value that its specification does not allow.
  case invalid(field: String, offset: Int)

  public var description: String {
    switch self {
    case .truncated(let field, let offset): "the packet ends before its \(field), at byte \(offset)"
    case .invalid(let field, let offset): "the packet's \(field), at byte \(offset), is not valid"
    }
  }
}

/// Reads little-endian fields in order, and throws rather than pass the end.
public struct ByteReader: Sendable {
  @usableFromInline let bytes: [UInt8]
  @usableFromInline var position = 0

  /// Starts at the first byte.
  @inlinable public init(_ bytes: [UInt8]) { self.bytes = bytes }

  /// How many bytes have been read.
  @inlinable public var offset: Int { position }
  /// How many bytes are left.
  @inlinable public var remaining: Int { bytes.count - position }

  /// Reads an integer as wide as its type. `field` names it in the error.
  @inlinable public mutating func read<T: FixedWidthInteger>(_ field: String) throws(PacketError)
    -> T
  {
    try read(field, size: T.bitWidth / 8)
  }

  /// Reads an unsigned integer that is narrower on the wire than its type, such as a u24.
  @inlinable @inline(__always)
  public mutating func read<T: FixedWidthInteger>(_ field: String, size: Int)
    throws(PacketError) -> T
  {
    let start = position
    try skip(size, field)
    var value: T = 0
    for index in 0..<size { value |= T(truncatingIfNeeded: bytes[start + index]) << (8 * index) }
    return value
  }

  /// Reads a number that must be one of an enumeration's cases.
  public mutating func readCase<T: RawRepresentable>(_ field: String) throws(PacketError) -> T
  where T.RawValue: FixedWidthInteger {
    let start = position
    guard let value = T(rawValue: try read(field)) else {
      throw .invalid(field: field, offset: start)
    }
    return value
  }

  /// Reads this many bytes as they are.
  public mutating func readBytes(_ count: Int, _ field: String) throws(PacketError) -> [UInt8] {
    try skip(count, field)
    return Array(bytes[(position - count)..<position])
  }

  /// Reads all the bytes that are left.
  public mutating func readRest() -> [UInt8] {
    defer { position = bytes.count }
    return Array(bytes[position...])
  }

  /// Goes back to an earlier ``offset``.
  package mutating func rewind(to offset: Int) { position = offset }

  /// Passes over a field.
  @inlinable @inline(__always)
  public mutating func skip(_ count: Int, _ field: String) throws(PacketError) {
    guard count >= 0, count <= remaining else { throw .truncated(field: field, offset: position) }
    position += count
  }
}
