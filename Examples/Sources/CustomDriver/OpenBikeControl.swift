import FitnessDevices

/// The shift buttons of a controller that speaks OpenBikeControl. It has not met a real one.
struct OpenBikeControl: DeviceDriver {
  static let kind = DeviceKind.controller
  static let services: [BluetoothUUID] = ["d273f680-d548-419d-b9d1-fa0472345229"]
  static let characteristics: [BluetoothUUID] = ["d273f681-d548-419d-b9d1-fa0472345229"]

  private static let buttons: [UInt8: String] = [1: "shift_up", 2: "shift_down"]

  /// A message of type 1 has pairs of a button and its state.
  func decode(_ packet: Packet) throws(PacketError) -> PacketContents {
    var (reader, contents) = (ByteReader(packet.bytes), PacketContents())
    guard try reader.read("type") as UInt8 == 1 else { return contents }
    while reader.remaining > 0 {
      let (button, state): (UInt8, UInt8) = (try reader.read("button"), try reader.read("state"))
      guard let name = Self.buttons[button] else { continue }
      contents.events.append(state == 0 ? .released(name) : .pressed(name))
    }
    return contents
  }
}
