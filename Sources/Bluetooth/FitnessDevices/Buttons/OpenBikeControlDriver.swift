import BLECore

/// The open protocol of the BikeControl app and others (OpenBikeControl, May 2026).
package enum OpenBikeControl {
  package static let service: BluetoothUUID = "d273f680-d548-419d-b9d1-fa0472345229"
  package static let buttonStates = Characteristic<[UInt8]>(
    "d273f681-d548-419d-b9d1-fa0472345229", [.read, .notify])
  package static let appInformation = Characteristic<[UInt8]>(
    "d273f683-d548-419d-b9d1-fa0472345229", [.write, .writeWithoutResponse])

  /// Any other is named `button_` and its number.
  package static let buttons: [UInt8: String] = [
    0x01: "shift_up", 0x02: "shift_down", 0x10: "up", 0x11: "down", 0x12: "left", 0x13: "right",
    0x14: "select", 0x15: "back", 0x16: "menu", 0x17: "home", 0x18: "steer_left",
    0x19: "steer_right", 0x30: "harder", 0x31: "easier", 0x32: "next_interval", 0x33: "pause",
    0x34: "resume", 0x35: "lap", 0x36: "previous_interval", 0x37: "turn_round",
    0x38: "change_mode",
  ]

  /// The app's name and version, and no list of buttons, which asks for all.
  fileprivate static let greeting: [UInt8] =
    [0x04, 0x01, 9] + Array("watthouse".utf8) + [1, UInt8(ascii: "1"), 0]
}

extension Driver {
  static let openBikeControl = Driver(
    kind: .controller, advertised: [OpenBikeControl.service],
    characteristics: [OpenBikeControl.buttonStates.uuid],
    decoder: { _, _ in OpenBikeControlDecoder() },
    controller: { channel in
      Greeting(
        Packet(OpenBikeControl.appInformation.uuid, bytes: OpenBikeControl.greeting),
        after: [OpenBikeControl.buttonStates.uuid], on: channel)
    })
}

private struct OpenBikeControlDecoder: PacketDecoder {
  private static let chooseGear: UInt8 = 0x03

  func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    var reader = ByteReader(packet.bytes)
    switch try reader.read("type") as UInt8 {
    case 0x01:
      while reader.remaining > 0 {
        let (number, state): (UInt8, UInt8) = (try reader.read("button"), try reader.read("state"))
        if number != Self.chooseGear {
          let name = OpenBikeControl.buttons[number] ?? "button_\(number)"
          values.report(button: name, isDown: state != 0)
        } else if state != 0 {
          values.report(tap: "gear_\(state)")
        }
      }
    case 0x02:
      let percent: UInt8 = try reader.read("battery")
      values.facts.batteryPercent = percent <= 100 ? Int(percent) : nil
    default: break
    }
  }
}
