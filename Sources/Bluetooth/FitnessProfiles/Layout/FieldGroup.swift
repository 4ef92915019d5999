import BLECore

/// A packet, or a part of one, that lists its fields once for both directions.
protocol FieldGroup {
  init()
  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError)
}

extension FieldGroup {
  /// Reads the fields in order.
  public init(from reader: inout ByteReader) throws(PacketError) {
    self.init()
    try read(from: &reader)
  }

  /// Writes the fields in order.
  public func encode(to writer: inout ByteWriter) {
    var (copy, coder) = (self, FieldWriter())
    try? copy.layOut(&coder)  // Only reading fails.
    writer.write(bytes: coder.bytes)
  }

  /// Reads over the present values. After an error, the fields before it hold what was read.
  @inline(__always) mutating func read(from reader: inout ByteReader) throws(PacketError) {
    // The reader is moved, since a copy's retain and release would take a fifth of the time.
    let start = reader.offset
    var coder = FieldReader(reader: consume reader)
    do {
      try layOut(&coder)
      reader = coder.reader
    } catch {
      reader = coder.reader
      reader.rewind(to: start)
      throw error
    }
  }
}

private struct FieldReader: FieldCoder {
  var reader: ByteReader
  var flags: UInt16 = 0
  /// Bits that are read but not yet used, lowest first.
  var spare: UInt64 = 0
  var spareCount = 0

  /// Inlined, so that the width is a constant and a whole-byte field is one bounds check and a load.
  @inline(__always) mutating func field<T: FixedWidthInteger>(
    _ value: inout T, _ name: String, bits: Int
  )
    throws(PacketError)
  {
    if spareCount == 0, bits % 8 == 0 {
      value = try reader.read(name, size: bits / 8)
    } else {
      value = T(truncatingIfNeeded: try unpack(bits: bits, name))
    }
  }

  private mutating func unpack(bits: Int, _ name: String) throws(PacketError) -> UInt64 {
    while spareCount < bits {
      spare |= UInt64(try reader.read(name) as UInt8) << spareCount
      spareCount += 8
    }
    defer { (spare, spareCount) = (spare >> bits, spareCount - bits) }
    return spare & (1 << bits - 1)
  }

  mutating func noteFlags(_ word: UInt16, bits: Int) { flags = word }

  @inline(__always) mutating func mendFlags(_ mend: (UInt16, Int) -> UInt16) {
    flags = mend(flags, reader.remaining)
  }

  mutating func constant(_ value: UInt8, _ name: String) throws(PacketError) {
    try reader.expect(value, name)
  }

  @inline(__always) func isFlagged(_ bit: Int, wanted: Bool) -> Bool { flags & 1 << bit != 0 }
  func hasRoom(bytes: Int, wanted: Bool) -> Bool { reader.remaining >= bytes }
}

private struct FieldWriter: FieldCoder {
  var bytes: [UInt8] = []
  var bitCount = 0
  var flagsPosition = 0

  /// A value too large for a narrow field is sent as the largest that fits.
  mutating func field<T: FixedWidthInteger>(_ value: inout T, _ name: String, bits: Int) {
    let fitted = bits < T.bitWidth ? min(value, 1 << bits - 1) : value
    let pattern = UInt64(truncatingIfNeeded: fitted) & (1 << bits - 1)
    let start = bitCount
    bitCount += bits
    while bytes.count * 8 < bitCount { bytes.append(0) }
    merge(pattern, at: start)
  }

  mutating func noteFlags(_ word: UInt16, bits: Int) { flagsPosition = bitCount - bits }
  func mendFlags(_ mend: (UInt16, Int) -> UInt16) {}

  mutating func constant(_ value: UInt8, _ name: String) {
    var value = value
    field(&value, name, bits: 8)
  }

  mutating func isFlagged(_ bit: Int, wanted: Bool) -> Bool {
    if wanted { merge(1, at: flagsPosition + bit) }
    return wanted
  }

  func hasRoom(bytes: Int, wanted: Bool) -> Bool { wanted }

  private mutating func merge(_ pattern: UInt64, at position: Int) {
    var (rest, index) = (pattern << (position % 8), position / 8)
    while rest != 0 {
      bytes[index] |= UInt8(truncatingIfNeeded: rest)
      rest >>= 8
      index += 1
    }
  }
}

extension ByteReader {
  mutating func read<T: FieldGroup>() throws(PacketError) -> T { try T(from: &self) }

  /// Reads a byte that has only one right value.
  mutating func expect(_ expected: UInt8, _ name: String) throws(PacketError) {
    guard try read(name) == expected else { throw .invalid(field: name, offset: offset - 1) }
  }
}

extension ByteWriter {
  /// Writes an operation's code or a page's number, then its one parameter.
  mutating func write(code: UInt8, _ value: some FixedWidthInteger) {
    write(code)
    write(value)
  }

  /// Writes an operation's code or a page's number, then its fields.
  mutating func write(code: UInt8, _ group: some FieldGroup) {
    write(code)
    group.encode(to: &self)
  }

  /// Writes an operation's code or a page's number, then bytes as they are.
  mutating func write(code: UInt8, bytes: [UInt8]) { write(bytes: [code] + bytes) }
}
