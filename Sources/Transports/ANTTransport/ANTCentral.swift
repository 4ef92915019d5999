import BLECore
import WatthouseBasics

/// Reaches ANT+ devices through a USB stick. Their ids are `ant:TYPE:NUMBER`.
///
/// A device appears as a link with one characteristic, `BluetoothUUID(antDeviceType:)`. Its
/// notifications are the device's 8-byte pages, and a write sends one page as acknowledged data.
public struct ANTCentral: Central {
  /// How long a search keeps a channel before others have their turn.
  private static let searchTurn = Duration.seconds(4)

  private let pool: ChannelPool

  /// Uses the stick at this serial device, or else the first that is plugged in.
  ///
  /// `key` gives the user's own ANT+ network key as 16 hex digits, or `nil` while there is none.
  /// It is asked each time the stick is opened, which is only while a scan runs or a link is open.
  public init(stick: String? = nil, key: @escaping @Sendable () async -> String?) {
    pool = ChannelPool(path: stick, key: key)
  }

  /// Claims every id that begins with `ant:`.
  public func owns(_ device: String) -> Bool { device.lowercased().hasPrefix("ant:") }

  /// Looks for the stick and the key, without opening the stick.
  public func state() async -> RadioState { await pool.state() }

  /// Searches on the channels that no link holds. `ant:TYPE` asks for any device of that type, which
  /// is then reported with its number.
  public func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void)
    async throws
  {
    let named = try filter.device.flatMap { owns($0) ? try ANTDevice(id: $0) : nil }
    let wanted = named.map { [$0] } ?? Self.candidates(for: filter)
    guard !wanted.isEmpty else { throw BluetoothError.notFound("\(filter) on ANT+") }
    try await pool.withStick { stick in
      try await withThrowingTaskGroup(of: Void.self) { group in
        for device in wanted {
          group.addTask {
            while true {
              let heard = try await search(for: device, on: stick)
              if let heard, named != nil || filter.matches(heard) { found(heard) }
              try await Task.sleep(for: .milliseconds(250))
            }
          }
        }
        try await group.next()
      }
    }
  }

  /// Gives the device a channel, and returns once a page has come.
  public func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
  {
    let link = try await ANTLink(to: ANTDevice(id: device.id), pool: pool)
    await discovering()
    return link
  }

  /// Opens the stick, and says how many channels it has. Throws what any other use would.
  package func examine() async throws -> Int { try await pool.countChannels() }

  /// Reads a network key as it is printed or pasted. The error never repeats it.
  package static func bytes(ofKey text: String) throws(BluetoothError) -> [UInt8] {
    let digits = text.lowercased().replacing("0x", with: "").filter { !",{}".contains($0) }
    guard let bytes = [UInt8](hex: digits), bytes.count == 8 else {
      throw .unavailable("the ANT+ network key must be 16 hex digits: copy it again")
    }
    return bytes
  }

  /// The types of device that could match. The stick is left alone if there are none.
  private static func candidates(for filter: ScanFilter) -> [ANTDevice] {
    ANTDevice.profiles.map { ANTDevice(profile: $0) }.filter { device in
      let (stem, start) = ("ant+ \(device.profile.name)", filter.device?.lowercased() ?? "")
      return (stem.hasPrefix(start) || start.hasPrefix(stem))
        && (filter.services.isEmpty || filter.services.contains(device.uuid))
    }
  }

  /// A channel stays with the first device that it hears, so others are found on later turns.
  private func search(for device: ANTDevice, on stick: Stick) async throws -> Advertisement? {
    try await pool.withChannel(of: stick, forLink: false) { channel in
      try await race {
        try await channel.search(for: device)
      } against: {
        try await Task.sleep(for: Self.searchTurn)
        return nil
      }
    }
  }
}
