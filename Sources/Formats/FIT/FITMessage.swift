/// One message of a FIT file: a second of a ride, a lap, a workout step.
///
/// Read and set fields by subscript. A field that is absent or unknown is `nil`, and a value that does
/// not fit its field is stored as unknown.
public struct FITMessage: Hashable, Sendable {
  /// What a message describes: the global message number of Garmin's profile.
  public struct Kind: RawRepresentable, Hashable, Sendable {
    /// The global message number.
    public let rawValue: UInt16
    /// Takes a global message number.
    public init(rawValue: UInt16) { self.rawValue = rawValue }
  }

  /// What a definition message says about the data messages after it.
  struct Layout: Hashable {
    var kind: Kind
    var isBigEndian = false
    var fields: [Entry] = []
    /// Here an entry's `code` is the developer's index.
    var developerFields: [Entry] = []
  }

  struct Entry: Hashable {
    let number: UInt8
    let size: UInt8
    let code: UInt8
  }

  var layout: Layout
  /// The values of the fields, then of the developer fields.
  var payload: [UInt8] = []

  /// What the message describes.
  public var kind: Kind { layout.kind }

  /// A message of a kind, with the fields that the closure sets.
  public init(_ kind: Kind, _ fill: (inout FITMessage) -> Void = { _ in }) {
    layout = Layout(kind: kind)
    fill(&self)
  }

  init(layout: Layout, payload: [UInt8]) {
    self.layout = layout
    self.payload = payload
  }

  /// A measurement, in the field's unit.
  public subscript(field: FITField<Double>) -> Double? {
    get { storedNumbers(field.number).first?.map(field.value) }
    set { store(newValue.map { [$0] } ?? [], in: field) }
  }

  /// A count, a code or a time.
  public subscript(field: FITField<Int>) -> Int? {
    get {
      storedNumbers(field.number).first?.flatMap { Int(exactly: field.value(stored: $0).rounded()) }
    }
    set { store(newValue.map { [Double($0)] } ?? [], in: field) }
  }

  /// The known values of an array. Those past the field's 255 bytes are not stored.
  public subscript(field: FITField<[Double]>) -> [Double] {
    get { storedNumbers(field.number).compactMap { $0.map(field.value) } }
    set { store(newValue, in: field) }
  }

  /// A text. One of over 254 bytes is cut after a whole character.
  public subscript(field: FITField<String>) -> String? {
    get {
      guard let (index, range) = find(field.number),
        FITBaseType(code: layout.fields[index].code) == .string
      else { return nil }
      let bytes = payload[range].prefix { $0 != 0 }
      return bytes.isEmpty ? nil : String(decoding: bytes, as: UTF8.self)
    }
    set {
      var bytes: [UInt8] = []
      for character in newValue ?? "" where character != "\0" {
        guard bytes.count + character.utf8.count < 255 else { break }
        bytes += character.utf8
      }
      replace(field.number, type: .string, with: bytes.isEmpty ? [] : bytes + [0])
    }
  }

  /// A field as it is stored, with the values that would mean unknown.
  package func bytes<Value>(of field: FITField<Value>) -> [UInt8] {
    find(field.number).map { Array(payload[$0.range]) } ?? []
  }

  private func find(_ number: UInt8) -> (index: Int, range: Range<Int>)? {
    guard let index = layout.fields.lastIndex(where: { $0.number == number }) else { return nil }
    let offset = layout.fields[..<index].reduce(0) { $0 + Int($1.size) }
    return (index, offset..<offset + Int(layout.fields[index].size))
  }

  private func storedNumbers(_ number: UInt8) -> [Double?] {
    guard let (index, range) = find(number) else { return [] }
    let slot = Slot(layout.fields[index], at: range.lowerBound, isBigEndian: layout.isBigEndian)
    return payload.withUnsafeBytes { bytes in
      (0..<slot.count).map { slot.number(in: bytes.baseAddress!, element: $0) }
    }
  }

  private mutating func store<Value>(_ values: [Double], in field: FITField<Value>) {
    let size = field.type.size
    var bytes: [UInt8] = []
    for value in values.prefix(255 / size) {
      let bits = field.bits(of: value)
      for index in 0..<size {
        let place = layout.isBigEndian ? size - 1 - index : index
        bytes.append(UInt8(truncatingIfNeeded: bits >> (8 * place)))
      }
    }
    replace(field.number, type: field.type, with: bytes)
  }

  private mutating func replace(_ number: UInt8, type: FITBaseType, with bytes: [UInt8]) {
    let entry = Entry(number: number, size: UInt8(bytes.count), code: type.rawValue)
    if let (index, range) = find(number) {
      layout.fields.replaceSubrange(index...index, with: bytes.isEmpty ? [] : [entry])
      payload.replaceSubrange(range, with: bytes)
    } else if !bytes.isEmpty, layout.fields.count < 255 {
      let developerSize = layout.developerFields.reduce(0) { $0 + Int($1.size) }
      layout.fields.append(entry)
      payload.insert(contentsOf: bytes, at: payload.count - developerSize)
    }
  }
}
