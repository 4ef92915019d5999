import BLECore

/// One of a stick's channels, which follows one device.
struct Channel: Sendable {
  /// 2457 MHz, where all of ANT+ is.
  private static let frequency: UInt8 = 57
  private static let never: UInt8 = 0xFF

  let stick: Stick
  let number: UInt8

  /// Starts searching, and returns what the stick sends from then on.
  func open(for device: ANTDevice) async throws -> AsyncStream<ANTMessage> {
    try await stick.command(.assign, [number, 0, 0])
    try await stick.command(.channelID, [number] + device.number.bytes + [device.profile.type, 0])
    try await stick.command(.frequency, [number, Self.frequency])
    try await stick.command(.period, [number] + device.profile.period.bytes)
    // A search at high priority makes the other channels miss pages. Older sticks have no other.
    let isQuiet = (try? await stick.command(.quietSearchTimeout, [number, Self.never])) != nil
    try await stick.command(.searchTimeout, [number, isQuiet ? 0 : Self.never])
    let messages = stick.listen()
    try await stick.command(.open, [number])
    return messages
  }

  /// Waits for a device that matches, and says which it is.
  func search(for wanted: ANTDevice) async throws -> Advertisement {
    for await message in try await open(for: wanted)
    where message.channel == number && message.page != nil {
      var reader = ByteReader(
        Array(try await stick.request(.channelID, of: number).data.dropFirst()))
      return ANTDevice(profile: wanted.profile, number: try reader.read("device number"))
        .advertisement(rssi: message.rssi)
    }
    try Task.checkCancellation()
    throw stick.unplugged
  }

  /// Sends a page until the device acknowledges it. Each try waits for the device's next page.
  func send(page: [UInt8]) async throws {
    for _ in 0..<5 {
      let outcome = try await stick.send(ANTMessage(.acknowledged, [number] + page)) { message in
        message.channel == number
          && (message.event == .acknowledged || message.event == .notAcknowledged
            || message.code(for: .acknowledged) ?? 0 != 0)
      }
      if outcome.event == .acknowledged { return }
      // A response in place of an event means that the last page is still on its way.
      if outcome.event == nil { try await Task.sleep(for: .milliseconds(250)) }
    }
    throw BluetoothError.timedOut("acknowledgement")
  }

  /// Makes the channel fit for its next user, from whatever state it is in.
  func close() async {
    _ = try? await stick.send(ANTMessage(.close, [number])) { message in
      message.channel == number && (message.event == .closed || message.code(for: .close) ?? 0 != 0)
    }
    try? await stick.command(.unassign, [number])
  }
}
