import BLECore

/// A page that ANT+ power meters and fitness equipment send between their own.
package enum ANTCommonPage: Hashable, Sendable {
  /// Page 80.
  package struct Manufacturer: FieldGroup, Hashable, Sendable {
    /// The hardware's revision.
    package var hardwareRevision: UInt8 = 0
    /// The maker's number, as in FIT files: 1 Garmin, 32 Wahoo, 86 Elite, 89 Tacx.
    package var manufacturer: UInt16 = 0
    /// The maker's number for the model.
    package var model: UInt16 = 0

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.reserved(bytes: 2)
      try coder.field(&hardwareRevision, "hardware revision")
      try coder.field(&manufacturer, "manufacturer")
      try coder.field(&model, "model")
    }
  }

  /// Page 81.
  package struct Product: FieldGroup, Hashable, Sendable {
    /// The software's minor revision.
    package var minorRevision: UInt8?
    /// The software's main revision.
    package var mainRevision: UInt8 = 0
    /// The serial number.
    package var serialNumber: UInt32?

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.reserved(bytes: 1)
      try coder.field(&minorRevision, "minor revision", unknown: .max)
      try coder.field(&mainRevision, "main revision")
      try coder.field(&serialNumber, "serial number", unknown: .max)
    }
  }

  /// Page 82.
  package struct Battery: FieldGroup, Hashable, Sendable {
    /// The time in use, in steps of 2 s or 16 s.
    package var timeInUse: UInt32 = 0
    /// The fraction of the voltage.
    package var fractionalVolts256ths: UInt8 = 0
    /// The whole part of the voltage.
    package var wholeVolts: UInt8?
    /// 1 new, 2 good, 3 fair, 4 low, 5 critical.
    package var state: UInt8?
    /// Whether the time in use is in steps of 2 s.
    package var countsTwoSeconds = false

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.reserved(bytes: 2)
      try coder.field(&timeInUse, "time in use", bits: 24)
      try coder.field(&fractionalVolts256ths, "voltage")
      try coder.field(&wholeVolts, "voltage", unknown: 0xF, bits: 4)
      try coder.field(&state, "battery state", unknown: 7, bits: 3)
      try coder.field(&countsTwoSeconds, "time resolution")
    }
  }

  /// Page 70, to the device: asks it to send a page once.
  case request(page: UInt8)
  /// The maker and the model.
  case manufacturer(Manufacturer)
  /// The software and the serial number.
  case product(Product)
  /// The battery.
  case battery(Battery)
  /// Any other page, such as a maker's own, with its 7 bytes.
  case other(number: UInt8, body: [UInt8])

  init(number: UInt8, from reader: inout ByteReader) throws(PacketError) {
    switch number {
    case 70: self = .request(page: try reader.readBytes(7, "request")[5])
    case 80: self = .manufacturer(try reader.read())
    case 81: self = .product(try reader.read())
    case 82: self = .battery(try reader.read())
    default: self = .other(number: number, body: try reader.readBytes(7, "page"))
    }
  }

  func encode(to writer: inout ByteWriter) {
    switch self {
    case .request(let page): writer.write(code: 70, bytes: [0xFF, 0xFF, 0xFF, 0xFF, 1, page, 1])
    case .manufacturer(let page): writer.write(code: 80, page)
    case .product(let page): writer.write(code: 81, page)
    case .battery(let page): writer.write(code: 82, page)
    case .other(let number, let body): writer.write(code: number, bytes: body)
    }
  }
}
