import BLECore

/// A record whose layout can differ when it is multiplexed, so as to fit beside its id.
protocol PM5Layout: FieldGroup {
  mutating func layOut(_ coder: inout some FieldCoder, multiplexed: Bool) throws(PacketError)
}

extension PM5Layout {
  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try layOut(&coder, multiplexed: false)
  }
}

private struct Multiplexed<Record: PM5Layout>: FieldGroup {
  var record = Record()

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try record.layOut(&coder, multiplexed: true)
  }
}

extension ByteReader {
  fileprivate mutating func readMultiplexed<Record: PM5Layout>() throws(PacketError) -> Record {
    try Multiplexed<Record>(from: &self).record
  }
}

extension PM5 {
  /// Any one record of live data. As bytes, it is a value of the multiplexed characteristic.
  #if hasAttribute(nonexhaustive)
    @nonexhaustive
  #endif
  public enum Record: DataConvertible, Hashable, Sendable {
    /// Time, distance, the workout's state and the drag factor.
    case generalStatus(GeneralStatus)
    /// Speed, pace, stroke rate and pulse.
    case additionalStatus(AdditionalStatus)
    /// Mean power, energy, and the split so far.
    case splitStatus(SplitStatus)
    /// The lengths, times and forces of a stroke.
    case stroke(Stroke)
    /// The power of a stroke.
    case additionalStroke(AdditionalStroke)
    /// A finished split or interval.
    case split(Split)
    /// The means of a finished split or interval.
    case additionalSplit(AdditionalSplit)
    /// A finished workout.
    case summary(Summary)
    /// More about a finished workout.
    case additionalSummary(AdditionalSummary)
    /// The strap that the monitor is paired with.
    case heartRateBelt(HeartRateBelt)
    /// The rest of a multiplexed summary.
    case gameSummary(GameSummary)
    /// Some points of a stroke's force curve.
    case forceCurve(ForceCurvePart)
    /// A record of newer firmware.
    case other(id: UInt8, body: [UInt8])

    /// Reads the id, then the record in its multiplexed layout.
    public init(from reader: inout ByteReader) throws(PacketError) {
      switch try reader.read("record id") as UInt8 {
      case 0x31: self = .generalStatus(try reader.read())
      case 0x32: self = .additionalStatus(try reader.readMultiplexed())
      case 0x33: self = .splitStatus(try reader.readMultiplexed())
      case 0x35: self = .stroke(try reader.readMultiplexed())
      case 0x36: self = .additionalStroke(try reader.readMultiplexed())
      case 0x37: self = .split(try reader.read())
      case 0x38: self = .additionalSplit(try reader.read())
      case 0x39: self = .summary(try reader.readMultiplexed())
      case 0x3A: self = .additionalSummary(try reader.readMultiplexed())
      case 0x3B: self = .heartRateBelt(try reader.read())
      case 0x3C: self = .gameSummary(try reader.read())
      case 0x3D: self = .forceCurve(try reader.read())
      case let id: self = .other(id: id, body: reader.readRest())
      }
    }

    /// Writes the id, then the record in its multiplexed layout.
    public func encode(to writer: inout ByteWriter) {
      switch self {
      case .generalStatus(let record): writer.write(code: 0x31, record)
      case .additionalStatus(let record): writer.write(code: 0x32, Multiplexed(record: record))
      case .splitStatus(let record): writer.write(code: 0x33, Multiplexed(record: record))
      case .stroke(let record): writer.write(code: 0x35, Multiplexed(record: record))
      case .additionalStroke(let record): writer.write(code: 0x36, Multiplexed(record: record))
      case .split(let record): writer.write(code: 0x37, record)
      case .additionalSplit(let record): writer.write(code: 0x38, record)
      case .summary(let record): writer.write(code: 0x39, Multiplexed(record: record))
      case .additionalSummary(let record): writer.write(code: 0x3A, Multiplexed(record: record))
      case .heartRateBelt(let record): writer.write(code: 0x3B, record)
      case .gameSummary(let record): writer.write(code: 0x3C, record)
      case .forceCurve(let record): writer.write(code: 0x3D, record)
      case .other(let id, let body): writer.write(code: id, bytes: body)
      }
    }
  }
}

extension Characteristic<PM5.Record> {
  /// Every record whose own characteristic has no subscriber.
  public static var pm5Multiplexed: Self { Self(.pm5(0x80), .notify) }
}
