/// Where a numeric field lies in a data message, and how to read it.
///
/// It is worked out once for each definition, so that reading a message is a few loads.
struct Slot {
  private var offset = 0
  private var size = 0
  private var invalid: UInt64 = 0
  private var isBigEndian = false
  private var isSigned = false
  private var isFloat = false
  /// How many numbers the field holds. It is 0 for text, an unknown type or a size that fits no type.
  private(set) var count = 0

  /// A field that the message lacks.
  init() {}

  init(_ entry: FITMessage.Entry, at offset: Int, isBigEndian: Bool) {
    guard let type = FITBaseType(code: entry.code), type != .string,
      Int(entry.size).isMultiple(of: type.size)
    else { return }
    (self.offset, self.isBigEndian) = (offset, isBigEndian)
    (size, invalid, isSigned, isFloat) = (type.size, type.invalid, type.isSigned, type.isFloat)
    count = Int(entry.size) / size
  }

  /// The stored number, if it is known. `message` must hold all that the slot's definition lists.
  @inline(__always)
  func number(in message: UnsafeRawPointer, element: Int = 0) -> Double? {
    guard element < count else { return nil }
    let field = message + (offset &+ element &* size)
    @inline(__always) func load<Word: FixedWidthInteger & BitwiseCopyable>(_: Word.Type) -> UInt64 {
      let word = field.loadUnaligned(as: Word.self)
      return UInt64(truncatingIfNeeded: isBigEndian ? word.bigEndian : word.littleEndian)
    }
    let bits =
      switch size {
      case 1: load(UInt8.self)
      case 2: load(UInt16.self)
      case 4: load(UInt32.self)
      default: load(UInt64.self)
      }
    if bits == invalid { return nil }
    if isFloat {
      let value = size == 4 ? Double(Float(bitPattern: UInt32(bits))) : Double(bitPattern: bits)
      return value.isFinite ? value : nil
    }
    let spare = 64 &- size &* 8
    return isSigned ? Double((Int64(bitPattern: bits) &<< spare) &>> spare) : Double(bits)
  }
}
