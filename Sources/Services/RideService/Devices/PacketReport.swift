import BLECore
import FitnessDevices
import WatthouseBasics

/// A packet as the diagnostics page lists it.
package struct PacketReport: JSONObject {
  enum Direction: String, JSONChoice { case notify, read, write }

  private let device: String
  private let time: Duration
  private let direction: Direction
  private let packet: Packet
  private var decoded: Readings?
  private var readings: Readings?
  private var error: PacketError?

  init(_ data: DevicePacket, device: String) {
    (self.device, time, direction) = (device, data.time, .notify)
    packet = Packet(data.characteristic, bytes: data.bytes)
    switch data.carried {
    case .success(let values): (decoded, readings) = (values, data.readings)
    case .failure(let failure): error = failure
    }
  }

  /// `nil` unless the line is a read or a write.
  init?(_ line: CaptureLine, device: String) {
    switch line.event {
    case .read(let value): (packet, direction) = (value, .read)
    case .write(let value): (packet, direction) = (value, .write)
    default: return nil
    }
    (self.device, time) = (device, line.time)
  }

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("device", "The device's id", \.device)
    fields.add("t_s", "When, by the service's clock") { $0.time.inSeconds.rounded(places: 3) }
    fields.add("direction", "How it crossed the link", \.direction)
    fields.add("characteristic", "As `decode` takes it", \.packet.characteristic.description)
    fields.add("hex", "The bytes", \.packet.bytes.hex)
    fields.add("decoded", "The values in this packet alone", \.decoded)
    fields.add("readings", "The device's values after it", \.readings)
    fields.add("error", "Why it was skipped", \.error?.description)
  }
}

extension EventKind<PacketReport> {
  package static var packet: Self {
    Self("packet", "A packet has crossed a link. Only for streams that name it", isOnRequest: true)
  }
}
