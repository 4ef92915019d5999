/// CRC-16/ARC, sixteen bytes at a step.
enum Checksum {
  /// Table `k` holds the effect of a byte that is followed by `k` more.
  private static let tables: [UInt16] = {
    var tables: [UInt16] = []
    for var crc in UInt16(0)..<256 {
      for _ in 0..<8 { crc = crc.isMultiple(of: 2) ? crc >> 1 : (crc >> 1) ^ 0xA001 }
      tables.append(crc)
    }
    for index in 0..<3840 {
      let earlier = tables[index]
      tables.append((earlier >> 8) ^ tables[Int(earlier & 0xFF)])
    }
    return tables
  }()

  static func of(_ bytes: UnsafeRawBufferPointer) -> UInt16 {
    tables.withUnsafeBufferPointer { tables in
      var (crc, index) = (UInt16(0), 0)
      while index + 16 <= bytes.count {
        @inline(__always) func effect(ofWordAt offset: Int, mixing crc: UInt16) -> UInt16 {
          let word = bytes.loadUnaligned(fromByteOffset: index + offset, as: UInt64.self)
          var (rest, effect) = (word.littleEndian ^ UInt64(crc), UInt16(0))
          for place in 0..<8 {
            effect ^= tables[(15 - offset - place) * 256 + Int(rest & 0xFF)]
            rest >>= 8
          }
          return effect
        }
        crc = effect(ofWordAt: 8, mixing: 0) ^ effect(ofWordAt: 0, mixing: crc)
        index += 16
      }
      for byte in bytes[index...] { crc = crc >> 8 ^ tables[Int(crc & 0xFF ^ UInt16(byte))] }
      return crc
    }
  }
}
