import BLECore
import WatthouseBasics

/// A channel that follows a device, as a link with one characteristic: the device's pages.
struct ANTLink: PingableLink {
  let attributes: AttributeTable
  let inbox: LinkInbox
  private let channel: Channel
  /// Holds the channel, and gives it back when it ends.
  private let following: Task<Void, Never>
  private let requests = SerialQueue()

  /// Returns once the device has been heard.
  init(to device: ANTDevice, pool: ChannelPool) async throws {
    let (inbox, heard) = (LinkInbox(), Promise<Channel>())
    let following = Task {
      do {
        try await pool.withStick { stick in
          try await pool.withChannel(of: stick, forLink: true) { channel in
            defer { inbox.close() }
            try await Self.follow(device, on: channel, into: inbox, heard: heard)
          }
        }
      } catch {
        heard.settle(.failure(error))
      }
    }
    do {
      channel = try await heard.value(
        within: .seconds(20), for: "page from \(device.advertisement().id)")
    } catch {
      following.cancel()
      await following.value
      throw error
    }
    attributes = AttributeTable(
      services: [device.uuid], characteristics: [device.uuid: [.notify, .write]])
    self.inbox = inbox
    self.following = following
  }

  /// Throws when the device is lost: the stick gives it up after about two seconds of silence.
  private static func follow(
    _ device: ANTDevice, on channel: Channel, into inbox: LinkInbox, heard: Promise<Channel>
  ) async throws {
    for await message in try await channel.open(for: device) where message.channel == channel.number
    {
      if let page = message.page {
        heard.settle(.success(channel))
        inbox.deliver(Packet(device.uuid, bytes: page))
      } else if [.searchingAgain, .searchTimedOut, .closed].contains(message.event) {
        throw BluetoothError.disconnected
      }
    }
    throw channel.stick.unplugged
  }

  func read(bytesOf characteristic: BluetoothUUID) throws -> [UInt8] {
    try checkRead(of: characteristic)
    return []
  }

  func write(bytes: [UInt8], to characteristic: BluetoothUUID) async throws {
    try checkWrite(bytes, to: characteristic)
    guard bytes.count == 8 else { throw BluetoothError.refused(.invalidLength) }
    try await requests.run {
      // Once the link has closed, the channel may be another device's.
      guard !inbox.isClosed else { throw BluetoothError.disconnected }
      try await race {
        try await channel.send(page: bytes)
      } against: {
        await closed()
        throw BluetoothError.disconnected
      }
    }
  }

  /// A device broadcasts whether or not anyone listens.
  func setNotifying(_ isOn: Bool, for characteristic: BluetoothUUID) throws {
    try checkSubscription(to: characteristic)
  }

  /// A stick that works reports a silent device as lost, so only the stick itself can have hung.
  func ping() async throws {
    do {
      _ = try await channel.stick.request(.channelID, of: channel.number)
    } catch BluetoothError.unavailable {
      channel.stick.giveUp()
    }
  }

  func disconnect() async {
    following.cancel()
    await following.value
  }
}
