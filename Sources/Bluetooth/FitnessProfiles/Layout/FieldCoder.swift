import BLECore

/// Moves a packet's fields in one direction, so that one description serves to decode and encode.
///
/// Fields are little-endian, and those of odd widths are packed from the lowest bit up.
protocol FieldCoder {
  mutating func field<T: FixedWidthInteger>(_ value: inout T, _ name: String, bits: Int)
    throws(PacketError)

  /// A byte that has only one right value.
  mutating func constant(_ value: UInt8, _ name: String) throws(PacketError)

  /// Takes the field that has just passed for the flags.
  mutating func noteFlags(_ word: UInt16, bits: Int)

  /// When decoding, `mend` sees the flags with the number of bytes left, and can correct them.
  mutating func mendFlags(_ mend: (UInt16, Int) -> UInt16)

  /// Whether a flag is set: as received when decoding, and `wanted` when encoding.
  mutating func isFlagged(_ bit: Int, wanted: Bool) -> Bool

  /// Whether an unflagged field is there: if it fits when decoding, and `wanted` when encoding.
  func hasRoom(bytes: Int, wanted: Bool) -> Bool
}

extension FieldCoder {
  /// The word whose bits say which fields follow.
  @inline(__always) mutating func flags(bits: Int) throws(PacketError) {
    var word: UInt16 = 0
    try field(&word, "flags", bits: bits)
    noteFlags(word, bits: bits)
  }

  mutating func flag(_ value: inout Bool, bit: Int) { value = isFlagged(bit, wanted: value) }

  mutating func field<T: FixedWidthInteger>(_ value: inout T, _ name: String) throws(PacketError) {
    try field(&value, name, bits: T.bitWidth)
  }

  /// One bit among packed fields.
  mutating func field(_ value: inout Bool, _ name: String) throws(PacketError) {
    var bit: UInt8 = value ? 1 : 0
    try field(&bit, name, bits: 1)
    value = bit == 1
  }

  /// A code or a set of bits.
  mutating func field<T: WireCode>(_ value: inout T, _ name: String, bits: Int? = nil)
    throws(PacketError)
  {
    var raw = value.rawValue
    try field(&raw, name, bits: bits ?? T.RawValue.bitWidth)
    value = T(rawValue: raw)
  }

  /// A field that is always sent, with a marker in place of `nil`.
  mutating func field<T: FixedWidthInteger>(
    _ value: inout T?, _ name: String, unknown: T, bits: Int = T.bitWidth
  ) throws(PacketError) {
    var raw = value ?? unknown
    try field(&raw, name, bits: bits)
    value = raw == unknown ? nil : raw
  }

  /// A field that is sent when its flag is set.
  @inline(__always)
  mutating func field<T: FixedWidthInteger>(
    _ value: inout T?, _ name: String, flag: Int, bits: Int = T.bitWidth
  ) throws(PacketError) {
    if isFlagged(flag, wanted: value != nil) { try present(&value, name, bits: bits) }
  }

  /// A field at the end, which only some firmware sends.
  mutating func trailing<T: FixedWidthInteger>(_ value: inout T?, _ name: String)
    throws(PacketError)
  {
    if hasRoom(bytes: T.bitWidth / 8, wanted: value != nil) { try present(&value, name) }
  }

  /// An optional field that this packet is known to hold.
  @inline(__always)
  mutating func present<T: FixedWidthInteger>(
    _ value: inout T?, _ name: String, bits: Int = T.bitWidth
  ) throws(PacketError) {
    var raw = value ?? 0
    try field(&raw, name, bits: bits)
    value = raw
  }

  /// Fields that are sent together when their flag is set. None counts unless all are whole.
  @inline(__always)
  mutating func group<T: FieldGroup>(_ value: inout T?, flag: Int) throws(PacketError) {
    if isFlagged(flag, wanted: value != nil) { try present(&value) }
  }

  mutating func present<T: FieldGroup>(_ value: inout T?) throws(PacketError) {
    var group = value ?? T()
    try group.layOut(&self)
    value = group
  }

  /// Whole numbers up to the end of the packet.
  mutating func list<T: FixedWidthInteger>(_ values: inout [T], _ name: String) throws(PacketError)
  {
    var index = 0
    while hasRoom(bytes: T.bitWidth / 8, wanted: index < values.count) {
      if index == values.count { values.append(0) }
      try field(&values[index], name)
      index += 1
    }
  }

  mutating func bigEndian(_ value: inout UInt16, _ name: String) throws(PacketError) {
    var swapped = value.byteSwapped
    try field(&swapped, name)
    value = swapped.byteSwapped
  }

  /// Bytes that are ignored, and sent as `ff`.
  mutating func reserved(bytes: Int) throws(PacketError) {
    for _ in 0..<bytes { try reserved(bits: 8, sending: 0xFF) }
  }

  mutating func reserved(bits: Int, sending filler: UInt8 = 0) throws(PacketError) {
    var filler = filler
    try field(&filler, "reserved bits", bits: bits)
  }
}
