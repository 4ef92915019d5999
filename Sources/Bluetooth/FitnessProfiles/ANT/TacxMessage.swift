import BLECore

/// An FE-C page in the ANT message that carries it over Bluetooth.
package struct TacxMessage: DataConvertible, Hashable, Sendable {
  /// The page.
  package var page: FitnessEquipmentPage
  /// Whether it is acknowledged data, as sent to a trainer, and not a broadcast.
  package var isAcknowledged: Bool
  /// The ANT channel. Trainers differ, and it means nothing here.
  package var channel: UInt8 = 5

  /// Wraps a page.
  package init(_ page: FitnessEquipmentPage, isAcknowledged: Bool = false) {
    self.page = page
    self.isAcknowledged = isAcknowledged
  }

  /// Reads the 13 bytes. The checksum is not checked: Bluetooth has its own, and clients disagree
  /// on whether this one is a sum or an XOR.
  package init(from reader: inout ByteReader) throws(PacketError) {
    try reader.expect(0xA4, "sync byte")
    try reader.expect(9, "length")
    isAcknowledged = try reader.read("message id") as UInt8 == 0x4F
    channel = try reader.read("channel")
    page = try FitnessEquipmentPage(from: &reader)
    try reader.skip(1, "checksum")
  }

  /// Writes the 13 bytes, with the XOR that real trainers send.
  package func encode(to writer: inout ByteWriter) {
    let message: [UInt8] = [0xA4, 9, isAcknowledged ? 0x4F : 0x4E, channel] + page.bytes
    writer.write(bytes: message + [message.reduce(0, ^)])
  }
}

extension Characteristic<TacxMessage> {
  /// Pages from the trainer, four a second.
  package static var tacxData: Self { Self("6e40fec2-b5a3-f393-e0a9-e50e24dcca9e", .notify) }
  /// Pages to the trainer, at most four a second.
  package static var tacxControl: Self { Self("6e40fec3-b5a3-f393-e0a9-e50e24dcca9e", .write) }
}
