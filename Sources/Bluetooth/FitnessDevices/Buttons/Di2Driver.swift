import BLECore

/// The D-Fly channels of a Shimano Di2 rear derailleur, as its owners have worked them out.
package enum Di2 {
  package static let service: BluetoothUUID = "000018ef-5348-494d-414e-4f5f424c4500"
  /// A counter, and then a byte for each channel.
  package static let channels = Characteristic<[UInt8]>(
    "00002ac2-5348-494d-414e-4f5f424c4500", .indicate)
}

extension Driver {
  static let di2 = Driver(
    kind: .controller, advertised: [Di2.service, "000018ff-5348-494d-414e-4f5f424c4500"],
    characteristics: [Di2.channels.uuid], decoder: { _, _ in Di2Decoder() })
}

/// A channel acts when its byte changes. The first packet tells of old presses, and so does nothing.
private struct Di2Decoder: PacketDecoder {
  private var last: [UInt8] = []

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    var reader = ByteReader(packet.bytes)
    try reader.skip(1, "counter")
    let states = try reader.readBytes(reader.remaining.clamped(to: 1...4), "channels")
    for (index, (old, new)) in zip(last, states).enumerated() where old != new {
      let (button, kind) = ("channel_\(index + 1)", new >> 4)
      values.report(button: button + "_long", isDown: kind == 2 || kind == 3)
      // Two quick presses come as one double press.
      for _ in 0..<(kind == 1 ? 1 : kind == 4 ? 2 : 0) { values.report(tap: button) }
    }
    last = states
  }
}
