import BLECore

/// The handshake of a device that needs one message, after its subscriptions, and takes no targets.
struct Greeting: Controller {
  let channel: ControlChannel
  private let subscriptions: [BluetoothUUID]
  private let message: Packet

  /// `nil` if the device has nowhere to take the message.
  init?(_ message: Packet, after subscriptions: [BluetoothUUID], on channel: ControlChannel) {
    guard channel.link.offers([.write, .writeWithoutResponse], on: message.characteristic) else {
      return nil
    }
    (self.message, self.subscriptions, self.channel) = (message, subscriptions, channel)
  }

  func open() async throws -> Abilities {
    try await channel.link.subscribe(toData: [subscriptions])
    try await channel.link.write(bytes: message.bytes, to: message.characteristic)
    return Abilities()
  }
}
