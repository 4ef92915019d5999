import BLECore
import FitnessDevices
import FitnessUnits
import WatthouseServers

extension SimulatedController {
  static let di2 = Self(
    id: "di2", name: "RDR Demo", buttons: ["channel_2", "channel_1", "channel_3", "channel_4"]
  ) { _ in Di2Service() }
}

/// It starts each link by telling of presses from long ago.
private actor Di2Service: ButtonService, MeasuringService {
  static let uuid = Di2.service
  let interval = Duration.seconds(1)
  @Served(Di2.channels) private var packet: [UInt8] = []
  private var channels: [UInt8] = [0x13, 0x17, 0xF0, 0xF0]
  private var counter: UInt8 = 0

  var attributes: [any Attribute] { [$packet] }

  /// A short press is told once it is over.
  func set(_ button: String, isDown: Bool) {
    guard !isDown, let index = channels.indices.first(where: { button == "channel_\($0 + 1)" })
    else { return }
    channels[index] = 0x10 | (channels[index] &+ 1) & 0x0F
    counter &+= 1
    packet = [counter] + channels
  }

  /// A service cannot tell when a client subscribes, so it repeats its state.
  func publish(_ readings: Readings, at time: Duration) { packet = [counter] + channels }
}
