/// Bytes that end too soon, or hold a number that cannot be right.
package struct DamagedData: Error {
  package init() {}
}

/// Reads numbers of 7 bits a byte, lowest first, as Protocol Buffers and stored cities have them.
package struct VarintReader {
  private let bytes: [UInt8]
  private var index: Int
  private let end: Int

  package init(_ bytes: [UInt8]) { self.init(bytes, bytes.indices) }

  private init(_ bytes: [UInt8], _ range: Range<Int>) {
    self.bytes = bytes
    index = range.lowerBound
    end = range.upperBound
  }

  package var isAtEnd: Bool { index == end }
  package var rest: ArraySlice<UInt8> { bytes[index..<end] }
  package var text: String { String(decoding: rest, as: UTF8.self) }

  package mutating func unsigned() throws(DamagedData) -> UInt64 {
    var (value, shift): (UInt64, UInt64) = (0, 0)
    while index < end, shift < 64 {
      let byte = bytes[index]
      index += 1
      value |= UInt64(byte & 0x7F) &<< shift
      if byte < 0x80 { return value }
      shift += 7
    }
    throw DamagedData()
  }

  /// A zigzag-coded number.
  package mutating func signed() throws(DamagedData) -> Int64 { Int64(zigzag: try unsigned()) }

  package mutating func number(below limit: Int) throws(DamagedData) -> Int {
    let value = try unsigned()
    guard value < limit else { throw DamagedData() }
    return Int(value)
  }

  /// The length of a list that follows, each element of which takes a byte or more.
  mutating func count() throws(DamagedData) -> Int { try number(below: end - index) }

  package mutating func take(_ count: Int) throws(DamagedData) -> VarintReader {
    guard count <= end - index else { throw DamagedData() }
    index += count
    return VarintReader(bytes, (index - count)..<index)
  }

  /// A length, and then that many bytes.
  package mutating func section() throws(DamagedData) -> VarintReader { try take(count()) }
}

extension Int64 {
  package init(zigzag value: UInt64) { self = Int64(value >> 1) ^ -Int64(value & 1) }
}

extension [UInt8] {
  package mutating func append(varint value: Int) {
    var rest = UInt64(truncatingIfNeeded: value)
    while rest >= 0x80 {
      append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    append(UInt8(rest))
  }

  package mutating func append(zigzag value: Int) { append(varint: (value << 1) ^ (value >> 63)) }

  package mutating func append(section: some Collection<UInt8>) {
    append(varint: section.count)
    append(contentsOf: section)
  }

  /// Writes a line to the nearest decimetre, each point as its step from the one before.
  mutating func append(line: some Collection<Point>) {
    append(varint: line.count)
    var (x, y) = (0, 0)
    for point in line {
      let (nextX, nextY) = (Int(saturating: point.x * 10), Int(saturating: point.y * 10))
      append(zigzag: nextX - x)
      append(zigzag: nextY - y)
      (x, y) = (nextX, nextY)
    }
  }
}

extension VarintReader {
  mutating func line() throws(DamagedData) -> [Point] {
    var line: [Point] = []
    var (x, y): (Int32, Int32) = (0, 0)
    for _ in 0..<(try count()) {
      x &+= Int32(truncatingIfNeeded: try signed())
      y &+= Int32(truncatingIfNeeded: try signed())
      line.append(Point(Double(x) / 10, Double(y) / 10))
    }
    return line
  }
}
