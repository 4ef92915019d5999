import BLECore

/// A page from or to an ANT+ power meter (device type 11).
package enum ANTPowerPage: DataConvertible, Hashable, Sendable {
  /// Page 16.
  package struct Power: FieldGroup, Hashable, Sendable {
    /// Rises with each new measurement, and wraps.
    package var eventCount: UInt8 = 0
    /// One pedal's share of the power.
    package var balancePercent: UInt8?
    /// Whether the share is the right pedal's. If not, the side is unknown.
    package var isBalanceRight = true
    /// The pedalling rate.
    package var cadencePerMinute: UInt8?
    /// The sum of the power of every event. It wraps.
    package var accumulatedWatts: UInt16 = 0
    /// The power at this moment.
    package var powerWatts: UInt16 = 0

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&eventCount, "event count")
      try coder.field(&balancePercent, "pedal balance", unknown: 0x7F, bits: 7)
      try coder.field(&isBalanceRight, "pedal side")
      try coder.field(&cadencePerMinute, "cadence", unknown: .max)
      try coder.field(&accumulatedWatts, "accumulated power")
      try coder.field(&powerWatts, "power")
    }
  }

  /// Pages 17 and 18. The power takes two of them.
  package struct Torque: FieldGroup, Hashable, Sendable {
    /// Rises with each new measurement, and wraps.
    package var eventCount: UInt8 = 0
    /// The turns of the wheel or the crank. It wraps.
    package var revolutions: UInt8 = 0
    /// The pedalling rate.
    package var cadencePerMinute: UInt8?
    /// The sum of the times of every event, in 1/2048 s. It wraps.
    package var accumulatedPeriodTicks: UInt16 = 0
    /// The sum of the torque of every event, in 1/32 N·m. It wraps.
    package var accumulatedTorque32nds: UInt16 = 0

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&eventCount, "event count")
      try coder.field(&revolutions, "revolutions")
      try coder.field(&cadencePerMinute, "cadence", unknown: .max)
      try coder.field(&accumulatedPeriodTicks, "accumulated period")
      try coder.field(&accumulatedTorque32nds, "accumulated torque")
    }
  }

  /// Page 32, from SRM cranks. The power takes two of them, and the offset.
  package struct TorqueFrequency: FieldGroup, Hashable, Sendable {
    /// Rises with each turn of the crank, and wraps.
    package var eventCount: UInt8 = 0
    /// The sensor's slope, in 0.1 N·m/Hz.
    package var slopeTenths: UInt16 = 0
    /// The time of the latest event, in 1/2000 s. It wraps.
    package var timeTicks: UInt16 = 0
    /// The sensor's pulses so far. It wraps.
    package var torqueTicks: UInt16 = 0

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&eventCount, "event count")
      try coder.bigEndian(&slopeTenths, "slope")
      try coder.bigEndian(&timeTicks, "time")
      try coder.bigEndian(&torqueTicks, "torque ticks")
    }
  }

  /// The power itself.
  case power(Power)
  /// Torque measured at the wheel.
  case wheelTorque(Torque)
  /// Torque measured at the crank.
  case crankTorque(Torque)
  /// Torque as a frequency.
  case torqueFrequency(TorqueFrequency)
  /// Page 1, to the meter: asks it to zero itself.
  case zeroOffsetRequest
  /// Page 1: the answer, with the maker's own figure.
  case zeroOffsetResult(succeeded: Bool, offset: Int16)
  /// Page 1: the frequency of an SRM crank with no load.
  case frequencyOffset(hertz: UInt16)
  /// Any other page.
  case common(ANTCommonPage)

  /// Reads the 8 bytes.
  package init(from reader: inout ByteReader) throws(PacketError) {
    switch try reader.read("page number") as UInt8 {
    case 1: self.init(calibration: try reader.readBytes(7, "calibration"))
    case 16: self = .power(try reader.read())
    case 17: self = .wheelTorque(try reader.read())
    case 18: self = .crankTorque(try reader.read())
    case 32: self = .torqueFrequency(try reader.read())
    case let number: self = .common(try ANTCommonPage(number: number, from: &reader))
    }
  }

  private init(calibration body: [UInt8]) {
    let number = UInt16(body[6]) << 8 | UInt16(body[5])
    switch (body[0], body[1]) {
    case (0xAA, _): self = .zeroOffsetRequest
    case (0xAC, _), (0xAF, _):
      self = .zeroOffsetResult(succeeded: body[0] == 0xAC, offset: Int16(bitPattern: number))
    case (0x10, 0x01): self = .frequencyOffset(hertz: number.byteSwapped)
    default: self = .common(.other(number: 1, body: body))
    }
  }

  /// Writes the 8 bytes.
  package func encode(to writer: inout ByteWriter) {
    switch self {
    case .power(let page): writer.write(code: 16, page)
    case .wheelTorque(let page): writer.write(code: 17, page)
    case .crankTorque(let page): writer.write(code: 18, page)
    case .torqueFrequency(let page): writer.write(code: 32, page)
    case .zeroOffsetRequest:
      writer.write(code: 1, bytes: [0xAA, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF])
    case .zeroOffsetResult(let succeeded, let offset):
      writer.write(code: 1, bytes: [succeeded ? 0xAC : 0xAF, 0xFF, 0xFF, 0xFF, 0xFF])
      writer.write(offset)
    case .frequencyOffset(let hertz):
      writer.write(code: 1, bytes: [0x10, 0x01, 0xFF, 0xFF, 0xFF])
      writer.write(hertz.byteSwapped)
    case .common(let page): page.encode(to: &writer)
    }
  }
}

extension Characteristic<ANTPowerPage> {
  /// The channel of an ANT+ power meter.
  package static var antPower: Self { Self(BluetoothUUID(antDeviceType: 11), [.notify, .write]) }
}
