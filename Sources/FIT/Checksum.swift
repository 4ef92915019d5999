/// CRC-16/ARC, eight bytes at a step.
enum Checksum {
  /// Table `k` holds the effect of a byte that is followed by `k` more.
  private static let tables: [UInt16] = {
    var tables: [UInt16] = []
    for var crc in UInt16(0)..<256 {
      for _ in 0..<8 { crc = crc.isMultiple(of: 2) ? crc >> 1 : (crc >> 1) ^ 0xA001 }
      tables.append(crc)
    }
    for index in 0..<1792 {
      let earlier = tables[index]
      tables.append((earlier >> 8) ^ tables[Int(earlier & 0xFF)])
    }
    return tables
  }()

  static func of(_ bytes: UnsafeRawBufferPointer) -> UInt16 {
    tables.withUnsafeBufferPointer { tables in
      var (crc, index) = (UInt16(0), 0)
      while index + 8 <= bytes.count {
        let word = bytes.loadUnaligned(fromByteOffset: index, as: UInt64.self).littleEndian
        let mixed = word ^ UInt64(crc)
        @inline(__always) func part(_ place: Int) -> UInt16 {
          tables[(7 - place) * 256 + Int(UInt8(truncatingIfNeeded: mixed >> (8 * place)))]
        }
        let low: UInt16 = part(0) ^ part(1) ^ part(2) ^ part(3)
        crc = low ^ part(4) ^ part(5) ^ part(6) ^ part(7)
        index += 8
      }
      for byte in bytes[index...] { crc = crc >> 8 ^ tables[Int(crc & 0xFF ^ UInt16(byte))] }
      return crc
    }
  }
}
