/// Where a numeric field lies in a data message, and how to read it.
///
/// It is worked out once for each definition, so that reading a value is a jump and a load.
struct Slot {
  private enum Form: UInt8 {
    case absent, uint8, sint8, uint16, sint16, uint32, sint32, uint64, sint64, float32, float64
  }

  private var offset: UInt32 = 0
  private var form = Form.absent
  private var isBigEndian = false
  private var isZeroUnknown = false
  /// How many numbers the field holds. It is 0 for text, an unknown type or a size that fits no type.
  private(set) var count: UInt8 = 0

  /// A field that the message lacks.
  init() {}

  init(_ entry: FITMessage.Entry, at offset: Int, isBigEndian: Bool) {
    guard let type = FITBaseType(code: entry.code), Int(entry.size).isMultiple(of: type.size) else {
      return
    }
    (self.offset, self.isBigEndian, isZeroUnknown) = (
      UInt32(offset), isBigEndian, type.invalid == 0
    )
    form =
      switch type {
      case .string: .absent
      case .enumeration, .byte, .uint8, .uint8z: .uint8
      case .uint16, .uint16z: .uint16
      case .uint32, .uint32z: .uint32
      case .uint64, .uint64z: .uint64
      case .sint8: .sint8
      case .sint16: .sint16
      case .sint32: .sint32
      case .sint64: .sint64
      case .float32: .float32
      case .float64: .float64
      }
    count = form == .absent ? 0 : entry.size / UInt8(type.size)
  }

  /// The stored number, if it is known. `message` must hold all that the slot's definition lists.
  @inline(__always)
  func number(in message: UnsafeRawPointer, element: UInt8 = 0) -> Double? {
    guard element < count else { return nil }
    @inline(__always) func load<Word: FixedWidthInteger & BitwiseCopyable>() -> Word {
      let place = Int(offset) + Int(element) * MemoryLayout<Word>.size
      let word = message.loadUnaligned(fromByteOffset: place, as: Word.self)
      return isBigEndian ? word.bigEndian : word.littleEndian
    }
    @inline(__always) func whole<Word: FixedWidthInteger & BitwiseCopyable>(_: Word.Type) -> Double?
    {
      let word: Word = load()
      return word == (isZeroUnknown ? Word.zero : Word.max) ? nil : Double(word)
    }
    func finite(_ value: Double) -> Double? { value.isFinite ? value : nil }
    return switch form {
    case .absent: nil
    case .uint8: whole(UInt8.self)
    case .sint8: whole(Int8.self)
    case .uint16: whole(UInt16.self)
    case .sint16: whole(Int16.self)
    case .uint32: whole(UInt32.self)
    case .sint32: whole(Int32.self)
    case .uint64: whole(UInt64.self)
    case .sint64: whole(Int64.self)
    case .float32: finite(Double(Float(bitPattern: load())))
    case .float64: finite(Double(bitPattern: load()))
    }
  }
}
