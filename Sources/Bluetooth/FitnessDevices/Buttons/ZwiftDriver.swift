import BLECore

/// The plain mode of the Zwift Click, Play and Ride, as their owners have worked it out.
package enum Zwift {
  package static let service: BluetoothUUID = "00000001-19ca-4651-86e5-fa29dcdd09d1"
  /// Newer firmware has the same characteristics in this one.
  static let shortService: BluetoothUUID = 0xFC82
  package static let events = Characteristic<[UInt8]>(
    "00000002-19ca-4651-86e5-fa29dcdd09d1", .notify)
  package static let requests = Characteristic<[UInt8]>(
    "00000003-19ca-4651-86e5-fa29dcdd09d1", .writeWithoutResponse)
  package static let answers = Characteristic<[UInt8]>(
    "00000004-19ca-4651-86e5-fa29dcdd09d1", .indicate)
  /// With no key after it, this selects the plain mode.
  package static let greeting = Array("RideOn".utf8)

  /// By their bits in a Ride's map. A Click's minus and plus are the upper shifters.
  package static let buttons = [
    "left", "up", "right", "down", "a", "b", "y", "z",
    "left_shift_upper", "left_shift_lower", "left_power_up", "left_on_off",
    "right_shift_upper", "right_shift_lower", "right_power_up", "right_on_off",
  ]

  /// By their fields in a Play's message, from 2.
  package static func playButtons(isLeft: Bool) -> [String] {
    isLeft
      ? ["up", "left", "right", "down", "left_shift_upper", "left_on_off"]
      : ["y", "z", "a", "b", "right_shift_upper", "right_on_off"]
  }
}

extension Driver {
  /// Trainers that Zwift has certified have the service too, so the name decides.
  static let zwift = Driver(
    kind: .controller, advertised: [Zwift.service, Zwift.shortService],
    guess: { device in
      let names = ["Zwift Click", "Zwift Play", "Zwift Ride"]
      return names.contains { device.name?.hasPrefix($0) == true } ? .controller : nil
    }, characteristics: [Zwift.events.uuid], decoder: { _, _ in ZwiftDecoder() },
    controller: { channel in
      Greeting(
        Packet(Zwift.requests.uuid, bytes: Zwift.greeting),
        after: [Zwift.events.uuid, Zwift.answers.uuid], on: channel)
    }, joinsMachines: false,
    // The second model of the Click sleeps after a minute without traffic.
    keepAlive: { attributes, name in
      guard name.hasPrefix("Zwift Click"), attributes.services.contains(Zwift.shortService) else {
        return nil
      }
      return Packet(Zwift.requests.uuid, bytes: [0x00, 0x08, 0x00])
    },
    lock: { name, information in
      let version = (information.firmwareRevision ?? "").split { !$0.isNumber }.compactMap {
        Int($0)
      }
      let isLocked = name.hasPrefix("Zwift Ride") && !version.lexicographicallyPrecedes([1, 3])
      return isLocked ? .zwiftRide : nil
    })
}

/// In every message 0 means pressed, so a missing field says nothing.
private struct ZwiftDecoder: PacketDecoder {
  private enum Message: UInt8 {
    case play = 0x07
    case battery = 0x19
    case ride = 0x23
    case click = 0x37
    case challenge = 0xFF
  }

  func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError) {
    var reader = ByteReader(packet.bytes)
    switch Message(rawValue: try reader.read("type")) {
    case .play: take(play: try ProtobufFields(from: &reader), into: &values)
    case .ride: try take(ride: try ProtobufFields(from: &reader), into: &values)
    case .click:
      let buttons = ["right_shift_upper", "left_shift_upper"]
      take(buttons, fromField: 1, of: try ProtobufFields(from: &reader), into: &values)
    case .battery:
      let percent = try ProtobufFields(from: &reader).number(2)
      values.facts.batteryPercent = percent.flatMap { $0 <= 100 ? Int($0) : nil }
    case .challenge: values.facts.lock = .zwiftClick
    case nil: break
    }
  }

  private func take(
    _ buttons: [String], fromField first: UInt64, of fields: ProtobufFields,
    into values: inout HeldValues
  ) {
    for (field, button) in zip(first..., buttons) {
      if let state = fields.number(field) { values.report(button: button, isDown: state == 0) }
    }
  }

  private func take(play fields: ProtobufFields, into values: inout HeldValues) {
    guard let isLeft = fields.number(1).map({ $0 != 0 }) else { return }
    take(Zwift.playButtons(isLeft: isLeft), fromField: 2, of: fields, into: &values)
    let travels = [fields.signed(8), fields.signed(9)].compactMap { $0 }
    if let percent = travels.max(by: { $0.magnitude < $1.magnitude }) {
      values.report(isLeft ? .left : .right, percent: percent)
    }
  }

  private func take(ride fields: ProtobufFields, into values: inout HeldValues) throws(PacketError)
  {
    if let map = fields.number(1) {
      for (bit, button) in Zwift.buttons.enumerated() {
        values.report(button: button, isDown: map >> bit & 1 == 0)
      }
    }
    for paddle in try fields.messages(3) {
      let place = paddle.number(1) ?? 0
      if place < 2 { values.report(place == 0 ? .left : .right, percent: paddle.signed(2) ?? 0) }
    }
  }
}
