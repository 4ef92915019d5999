/// A device that a scan has heard.
public struct Advertisement: Hashable, Sendable {
  /// Its address, or the transport's own kind of name, such as `tcp:HOST:PORT`.
  public var id: String
  /// The name that it advertises.
  public var name: String?
  /// The services that it advertises, which can be fewer than it has.
  public var services: Set<BluetoothUUID>
  /// The bytes that it advertises for some of those services.
  public var serviceData: [BluetoothUUID: [UInt8]]
  /// The signal's strength in dBm, where the transport knows it.
  public var rssi: Int?
  /// Whether its address is one that the device changes every few minutes, as a phone does.
  package var hasPrivateAddress = false
  /// Which of a radio's centrals heard it.
  var centralIndex = 0

  /// Describes a device that was heard.
  public init(
    id: String, name: String? = nil, services: Set<BluetoothUUID> = [],
    serviceData: [BluetoothUUID: [UInt8]] = [:], rssi: Int? = nil
  ) {
    self.id = id
    self.name = name
    self.services = services
    self.serviceData = serviceData
    self.rssi = rssi
  }
}

/// Says which devices a scan is after.
public struct ScanFilter: Hashable, Sendable, CustomStringConvertible {
  /// A device's id, or the start of its name, in any letter case. With `nil`, any device.
  public var device: String?
  /// The device must advertise one of these. With none, any device.
  public var services: Set<BluetoothUUID>

  /// What the device is known by once its private address has changed.
  private var followed: Followed?

  private struct Followed: Hashable {
    let name: String
    let services: Set<BluetoothUUID>
  }

  /// By default, every device.
  public init(device: String? = nil, services: Set<BluetoothUUID> = []) {
    self.device = device
    self.services = services
  }

  /// Whether this device is wanted. One that is named by its id need not advertise a service.
  public func matches(_ found: Advertisement) -> Bool {
    if let followed, found.hasPrivateAddress, found.name == followed.name,
      !followed.services.isDisjoint(with: found.services)
    {
      return true
    }
    if let device = device?.lowercased() {
      if found.id.lowercased() == device { return true }
      guard found.name?.lowercased().hasPrefix(device) == true else { return false }
    }
    return services.isEmpty || !services.isDisjoint(with: found.services)
  }

  /// Also matches a device with a private address that has this very name and one of these services.
  package mutating func follow(name: String?, services: Set<BluetoothUUID>) {
    followed = name.map { Followed(name: $0, services: services) }
  }

  public var description: String {
    if let device { return "device \"\(device)\"" }
    let list = services.sorted().map(\.description).joined(separator: " or ")
    return services.isEmpty ? "device" : "device with the service \(list)"
  }
}

/// One way to reach devices. It deals only in bytes and never retries: ``Radio`` does the rest.
public protocol Central: Sendable {
  /// Whether this id is certainly one of this transport's, as `tcp:…` is. No other central is then
  /// asked about it. The default is `false`.
  func owns(_ device: String) -> Bool

  /// Whether this transport can be used now. The default is ``RadioState/ready``.
  func state() async -> RadioState

  /// Reports the devices that match, again whenever they are heard, until the task is cancelled.
  /// Several scans can run at once. A device that needs no scan, because its id says where it is or
  /// it is still connected, is reported at once. Throws when the radio is or becomes unusable.
  func scan(_ filter: ScanFilter, found: @escaping @Sendable (Advertisement) -> Void) async throws

  /// Opens a link and discovers what the device offers, calling `discovering` between the two.
  /// Cancelling the task abandons the attempt.
  func connect(to device: Advertisement, discovering: @escaping @Sendable () async -> Void)
    async throws -> any Link
}

extension Central {
  /// Claims no id.
  public func owns(_ device: String) -> Bool { false }

  /// Is always ready.
  public func state() async -> RadioState { .ready }
}
