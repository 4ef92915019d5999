/// The values of one record message, in the units of ``FITRecord``.
package struct FITRecordValues {
  /// Unix time.
  package var time: Int?
  package var latitude: Double?
  package var longitude: Double?
  package var altitude: Double?
  package var heartRate: Double?
  package var cadence: Double?
  package var distance: Double?
  package var speed: Double?
  package var power: Double?
  package var grade: Double?
  /// The left pedal's share, in percent.
  package var leftBalance: Double?
}

/// A developer field that stands for an ordinary one, as rowing apps on watches write them.
struct NativeOverride {
  let nativeNumber: UInt8
  let typeCode: UInt8
  let scale: Double
  let offset: Double

  /// Reads a `field_description` message. The key joins the developer's index and the field's number.
  static func described(by message: FITMessage) -> (key: Int, value: NativeOverride)? {
    func byte(_ number: UInt8) -> Int? { message[FITField<Int>(number, .uint8)].map { $0 & 0xFF } }
    let kind = message[FITField<Int>(14, .uint16)]
    guard let index = byte(0), let number = byte(1), let type = byte(2), let native = byte(15),
      kind == nil || kind == Int(FITMessage.Kind.record.rawValue)
    else { return nil }
    let perUnit: Double =
      switch message[FITField<String>(8, .string)]?.lowercased() {
      case "km/h", "kph": 3.6
      case "mph": 3600 / 1609.344
      case "km": 1 / 1000
      case "mi": 1 / 1609.344
      default: 1
      }
    let value = NativeOverride(
      nativeNumber: UInt8(native), typeCode: UInt8(type),
      scale: Double(max(byte(6) ?? 1, 1)) * perUnit,
      offset: (message[FITField<Double>(7, .sint8)] ?? 0) / perUnit)
    return (index << 8 | number, value)
  }
}

/// Where the values are in the record messages of one definition.
struct RecordLayout {
  private struct Column {
    var slot = Slot()
    var scale = 1.0
    var offset = 0.0

    /// Most columns are absent, and cost no call.
    @inline(__always) func value(in message: UnsafeRawPointer) -> Double? {
      slot.count == 0 ? nil : read(message)
    }

    private func read(_ message: UnsafeRawPointer) -> Double? {
      guard let stored = slot.number(in: message) else { return nil }
      return (scale == 1 ? stored : stored / scale) - offset
    }
  }

  /// A quantity with two sources, of which the preferred one wins where it is known.
  private struct Choice {
    var preferred = Column()
    var plain = Column()

    @inline(__always) func value(in message: UnsafeRawPointer) -> Double? {
      preferred.value(in: message) ?? plain.value(in: message)
    }
  }

  private var latitude = Column(), longitude = Column(), grade = Column(), fraction = Column()
  private var altitude = Choice(), speed = Choice(), distance = Choice()
  private var power = Choice(), cadence = Choice(), heartRate = Choice()
  private var balance = Slot()
  private var packedOffset: Int?

  init() {}

  init(_ definition: Definition, overrides: [Int: NativeOverride]) {
    definition.forEachField { entry, offset, isDevelopers in
      guard isDevelopers else {
        return add(entry, at: offset, isBigEndian: definition.isBigEndian)
      }
      guard let native = overrides[Int(entry.code) << 8 | Int(entry.number)] else { return }
      let typed = FITMessage.Entry(number: entry.number, size: entry.size, code: native.typeCode)
      let slot = Slot(typed, at: offset, isBigEndian: definition.isBigEndian)
      let column = Column(slot: slot, scale: native.scale, offset: native.offset)
      switch native.nativeNumber {
      case FITRecord.heartRate.number: heartRate.preferred = column
      case FITRecord.cadence.number: cadence.preferred = column
      case FITRecord.distance.number: distance.preferred = column
      case FITRecord.speed.number, FITRecord.enhancedSpeed.number: speed.preferred = column
      case FITRecord.power.number: power.preferred = column
      default: break
      }
    }
  }

  private mutating func add(_ entry: FITMessage.Entry, at offset: Int, isBigEndian: Bool) {
    let slot = Slot(entry, at: offset, isBigEndian: isBigEndian)
    func take(_ field: FITField<Double>, into column: inout Column) {
      guard entry.number == field.number else { return }
      column = Column(slot: slot, scale: field.scale, offset: field.offset)
    }
    take(FITRecord.latitude, into: &latitude)
    take(FITRecord.longitude, into: &longitude)
    take(FITRecord.grade, into: &grade)
    take(FITRecord.fractionalCadence, into: &fraction)
    take(FITRecord.altitude, into: &altitude.plain)
    take(FITRecord.enhancedAltitude, into: &altitude.preferred)
    take(FITRecord.speed, into: &speed.plain)
    take(FITRecord.enhancedSpeed, into: &speed.preferred)
    take(FITRecord.distance, into: &distance.plain)
    take(FITRecord.power, into: &power.plain)
    take(FITRecord.cadence, into: &cadence.plain)
    take(FITRecord.heartRate, into: &heartRate.plain)
    if entry.number == FITRecord.leftRightBalance.number { balance = slot }
    // compressed_speed_distance, from the first devices.
    if entry.number == 8, entry.size == 3 { packedOffset = offset }
  }

  /// `sixteenths` is the running total of the packed distance, which wraps round every 256 m.
  /// It is not inlined, which would copy the whole layout for each record.
  @inline(never)
  func values(of raw: RawMessage, sixteenths: inout Int) -> FITRecordValues {
    let message = raw.start
    var values = FITRecordValues(
      time: raw.time.map { $0 + fitEpoch }, latitude: latitude.value(in: message),
      longitude: longitude.value(in: message), altitude: altitude.value(in: message),
      heartRate: heartRate.value(in: message),
      cadence: cadence.value(in: message).map { $0 + (fraction.value(in: message) ?? 0) },
      distance: distance.value(in: message), speed: speed.value(in: message),
      power: power.value(in: message), grade: grade.value(in: message))
    // Without the top bit, the meter does not know which side it measured.
    if let stored = balance.number(in: message), (128...228).contains(stored) {
      values.leftBalance = 228 - stored
    }
    if let packedOffset {
      let bytes = UnsafeRawBufferPointer(start: message + packedOffset, count: 3)
      let packed = Int(bytes[0]) | Int(bytes[1]) << 8 | Int(bytes[2]) << 16
      guard packed != 0xFF_FFFF else { return values }
      sixteenths += (packed >> 12 - sixteenths) & 0xFFF
      values.speed = values.speed ?? Double(packed & 0xFFF) / 100
      values.distance = values.distance ?? Double(sixteenths) / 16
    }
    return values
  }
}
