/// A definition message, read in place. It is valid while the file's bytes are.
struct Definition {
  let kind: FITMessage.Kind
  let isBigEndian: Bool
  /// Three bytes for each field.
  private let fields: UnsafeRawBufferPointer
  private let developerFields: UnsafeRawBufferPointer
  /// The length of the definition itself, after its header byte.
  let length: Int
  /// The length of each data message, after its header byte.
  private(set) var messageSize = 0
  private(set) var timestamp = Slot()

  /// Reads from just after the header byte. It fails if the bytes end too soon.
  init?(_ bytes: UnsafeRawBufferPointer, hasDeveloperFields: Bool) {
    var end = 4
    func takeList() -> UnsafeRawBufferPointer? {
      guard end < bytes.count, end + 1 + Int(bytes[end]) * 3 <= bytes.count else { return nil }
      let start = end + 1
      end = start + Int(bytes[end]) * 3
      return UnsafeRawBufferPointer(rebasing: bytes[start..<end])
    }
    let none = UnsafeRawBufferPointer(start: nil, count: 0)
    guard let fields = takeList(), let developerFields = hasDeveloperFields ? takeList() : none
    else { return nil }
    (self.fields, self.developerFields, length) = (fields, developerFields, end)
    isBigEndian = bytes[1] == 1
    let number = UInt16(bytes[2]) | UInt16(bytes[3]) << 8
    kind = FITMessage.Kind(rawValue: isBigEndian ? number.byteSwapped : number)

    var (size, timestamp) = (0, Slot())
    forEachField { entry, offset, isDevelopers in
      size = offset + Int(entry.size)
      if entry.number == 253, !isDevelopers {
        timestamp = Slot(entry, at: offset, isBigEndian: isBigEndian)
      }
    }
    (messageSize, self.timestamp) = (size, timestamp)
  }

  /// Visits the fields that have any bytes, with each one's offset in a data message.
  func forEachField(_ body: (FITMessage.Entry, _ offset: Int, _ isDevelopers: Bool) -> Void) {
    var offset = 0
    func visit(_ list: UnsafeRawBufferPointer, isDevelopers: Bool) {
      for index in stride(from: 0, to: list.count, by: 3) where list[index + 1] > 0 {
        let entry = FITMessage.Entry(
          number: list[index], size: list[index + 1], code: list[index + 2])
        body(entry, offset, isDevelopers)
        offset += Int(entry.size)
      }
    }
    visit(fields, isDevelopers: false)
    visit(developerFields, isDevelopers: true)
  }

  var layout: FITMessage.Layout {
    var layout = FITMessage.Layout(kind: kind, isBigEndian: isBigEndian)
    forEachField { entry, _, isDevelopers in
      isDevelopers ? layout.developerFields.append(entry) : layout.fields.append(entry)
    }
    return layout
  }
}
