/// How a number or a text is stored. Each type has a value that means unknown.
public enum FITBaseType: UInt8, Sendable {
  /// One of a list of choices, in a byte.
  case enumeration = 0x00
  /// A signed byte.
  case sint8 = 0x01
  /// An unsigned byte.
  case uint8 = 0x02
  /// A signed 16-bit number.
  case sint16 = 0x83
  /// An unsigned 16-bit number.
  case uint16 = 0x84
  /// A signed 32-bit number.
  case sint32 = 0x85
  /// An unsigned 32-bit number.
  case uint32 = 0x86
  /// UTF-8, up to the first zero.
  case string = 0x07
  /// A single-precision number.
  case float32 = 0x88
  /// A double-precision number.
  case float64 = 0x89
  /// An unsigned byte in which 0 means unknown.
  case uint8z = 0x0A
  /// An unsigned 16-bit number in which 0 means unknown.
  case uint16z = 0x8B
  /// An unsigned 32-bit number in which 0 means unknown.
  case uint32z = 0x8C
  /// Plain bytes.
  case byte = 0x0D
  /// A signed 64-bit number.
  case sint64 = 0x8E
  /// An unsigned 64-bit number.
  case uint64 = 0x8F
  /// An unsigned 64-bit number in which 0 means unknown.
  case uint64z = 0x90

  /// Only the low 5 bits identify a type: some writers get the others wrong.
  init?(code: UInt8) {
    guard let type = Self(rawValue: code & 0x1F) ?? Self(rawValue: code & 0x1F | 0x80) else {
      return nil
    }
    self = type
  }

  var size: Int {
    switch self {
    case .enumeration, .sint8, .uint8, .string, .uint8z, .byte: 1
    case .sint16, .uint16, .uint16z: 2
    case .sint32, .uint32, .float32, .uint32z: 4
    case .float64, .sint64, .uint64, .uint64z: 8
    }
  }

  var isSigned: Bool { self == .sint8 || self == .sint16 || self == .sint32 || self == .sint64 }
  var isFloat: Bool { self == .float32 || self == .float64 }

  /// The bits that mean unknown.
  var invalid: UInt64 {
    switch self {
    case .string, .uint8z, .uint16z, .uint32z, .uint64z: 0
    default: UInt64.max >> (64 - size * 8 + (isSigned ? 1 : 0))
    }
  }

  /// The bits of the nearest stored value. One that does not fit is unknown, never a wrong number.
  func bits(of value: Double) -> UInt64 {
    guard value.isFinite else { return invalid }
    if isFloat { return self == .float64 ? value.bitPattern : UInt64(Float(value).bitPattern) }
    let spare = 64 - size * 8
    if isSigned {
      guard let whole = Int64(exactly: value.rounded()), (whole << spare) >> spare == whole else {
        return invalid
      }
      return (UInt64(bitPattern: whole) << spare) >> spare
    }
    guard let whole = UInt64(exactly: value.rounded()), whole.leadingZeroBitCount >= spare else {
      return invalid
    }
    return whole
  }
}
