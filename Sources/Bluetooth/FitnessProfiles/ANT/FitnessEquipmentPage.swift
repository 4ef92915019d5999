import BLECore

/// A page of FE-C, the ANT+ profile for trainers and other fitness equipment (device type 17).
///
/// Tacx trainers also carry these over Bluetooth, in a ``TacxMessage``.
package enum FitnessEquipmentPage: DataConvertible, Hashable, Sendable {
  /// Page 1: a request to calibrate, or its result.
  case calibration(Calibration)
  /// Page 2, repeated while a calibration runs.
  case calibrationProgress(CalibrationProgress)
  /// Page 16: time, distance, speed and pulse.
  case general(General)
  /// Page 22: strokes and power.
  case rower(Rower)
  /// Page 25: cadence and power.
  case trainer(Trainer)
  /// Page 48, to the trainer: a fixed brake, from 0 to 200.
  case basicResistance(halfPercent: UInt8)
  /// Page 49, to the trainer: ERG mode, up to 4000 W.
  case targetPower(quarterWatts: UInt16)
  /// Page 50, to the trainer: the air in simulation mode.
  case wind(Wind)
  /// Page 51, to the trainer: the road in simulation mode.
  case track(Track)
  /// Page 54, on request: the modes that the trainer has.
  case capabilities(Capabilities)
  /// Page 55, to the trainer: the rider and the bike.
  case user(User)
  /// Page 71, on request: what became of the latest control page.
  case commandStatus(CommandStatus)
  /// Any other page.
  case common(ANTCommonPage)

  /// Reads the 8 bytes.
  package init(from reader: inout ByteReader) throws(PacketError) {
    switch try reader.read("page number") as UInt8 {
    case 1: self = .calibration(try reader.read())
    case 2: self = .calibrationProgress(try reader.read())
    case 16: self = .general(try reader.read())
    case 22: self = .rower(try reader.read())
    case 25: self = .trainer(try reader.read())
    case 48: self = .basicResistance(halfPercent: try reader.readBytes(7, "resistance")[6])
    case 49:
      try reader.skip(5, "reserved bytes")
      self = .targetPower(quarterWatts: try reader.read("target power"))
    case 50: self = .wind(try reader.read())
    case 51: self = .track(try reader.read())
    case 54: self = .capabilities(try reader.read())
    case 55: self = .user(try reader.read())
    case 71: self = .commandStatus(try reader.read())
    case let number: self = .common(try ANTCommonPage(number: number, from: &reader))
    }
  }

  /// Writes the 8 bytes.
  package func encode(to writer: inout ByteWriter) {
    switch self {
    case .calibration(let page): writer.write(code: 1, page)
    case .calibrationProgress(let page): writer.write(code: 2, page)
    case .general(let page): writer.write(code: 16, page)
    case .rower(let page): writer.write(code: 22, page)
    case .trainer(let page): writer.write(code: 25, page)
    case .basicResistance(let level):
      writer.write(code: 48, bytes: Array(repeating: 0xFF, count: 6) + [level])
    case .targetPower(let power):
      writer.write(code: 49, bytes: Array(repeating: 0xFF, count: 5))
      writer.write(power)
    case .wind(let page): writer.write(code: 50, page)
    case .track(let page): writer.write(code: 51, page)
    case .capabilities(let page): writer.write(code: 54, page)
    case .user(let page): writer.write(code: 55, page)
    case .commandStatus(let page): writer.write(code: 71, page)
    case .common(let page): page.encode(to: &writer)
    }
  }
}

extension Characteristic<FitnessEquipmentPage> {
  /// The channel of an ANT+ trainer.
  package static var antFitnessEquipment: Self {
    Self(BluetoothUUID(antDeviceType: 17), [.notify, .write])
  }
}
