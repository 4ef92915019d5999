import BLECore
import FitnessProfiles

extension CaptureLine {
  /// The line under another id, with serial numbers blanked in the name and in packets. It replays
  /// to the same readings. Notes are left as they are.
  package func anonymised(as device: String) -> CaptureLine {
    let blanked: Event =
      switch event {
      case .connect(let name, let table): .connect(name: name.map(Self.blank), attributes: table)
      case .read(let packet): .read(Self.blank(packet))
      case .notification(let packet): .notification(Self.blank(packet))
      case .write, .disconnect, .note: event
      }
    return CaptureLine(time: time, device: device, event: blanked)
  }

  /// Names often end in a serial number or part of an address, as in `PM5 430123456 Row`. In each
  /// word of four or more characters, a first word's leading letters aside, digits make it one.
  private static func blank(_ name: String) -> String {
    let words = name.split(omittingEmptySubsequences: false) { !$0.isLetter && !$0.isNumber }
    var result = Array(name)
    var start = 0
    for word in words {
      defer { start += word.count + 1 }
      let isHex = start > 0 && word.allSatisfy(\.isHexDigit)
      guard isHex || word.count >= 4 && word.contains(where: \.isNumber) else { continue }
      let kept = start == 0 ? word.prefix(while: \.isLetter).count : 0
      for index in (start + kept)..<(start + word.count) { result[index] = "0" }
    }
    return String(result)
  }

  private static func blank(_ packet: Packet) -> Packet {
    var bytes = packet.bytes
    func fill(_ range: Range<Int>, with byte: UInt8 = 0xFF) {
      for index in range.clamped(to: bytes.indices) { bytes[index] = byte }
    }
    let productPage: UInt8 = 81
    switch packet.characteristic {
    case Characteristic.serialNumber.uuid, Characteristic.pm5SerialNumber.uuid:
      fill(bytes.indices, with: UInt8(ascii: "0"))
    case Characteristic.pm5HeartRateBelt.uuid: fill(2..<6)
    case Characteristic.pm5Multiplexed.uuid where bytes.first == 0x3B: fill(3..<7)
    case Characteristic.tacxData.uuid where bytes.count >= 13 && bytes[4] == productPage:
      fill(8..<12)
      bytes[12] = bytes[..<12].reduce(0, ^)
    case Characteristic.antPower.uuid, Characteristic.antFitnessEquipment.uuid:
      if bytes.first == productPage { fill(4..<8) }
    case Characteristic.antHeartRate.uuid, Characteristic.antSpeed.uuid,
      Characteristic.antCadence.uuid:
      if bytes.first.map({ $0 & 0x7F }) == 2 { fill(2..<4) }
    default: break
    }
    return Packet(packet.characteristic, bytes: bytes)
  }
}
