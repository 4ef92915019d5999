import BLECore
import FitnessUnits

/// A protocol of an app's own, for a device that the library does not know.
///
/// The driver turns packets into values. ``FitnessDevice`` does the rest: finding the device,
/// reconnecting, stale and impossible values, the battery, and resending a trainer's target.
public protocol DeviceDriver: Sendable {
  /// What the device is.
  static var kind: DeviceKind { get }
  /// The services that give it away in a scan. One is enough.
  static var services: [BluetoothUUID] { get }
  /// The characteristics to subscribe to. The device must have one of them.
  static var characteristics: [BluetoothUUID] { get }
  /// The targets that `send(_:on:)` takes. By default, none.
  static var capabilities: TrainerCapabilities { get }

  /// Starts afresh, as is done for each link.
  init()

  /// Reads one notification. If it throws, the packet is counted and skipped.
  mutating func decode(_ packet: Packet) throws(PacketError) -> PacketContents

  /// Does the device's handshake on a new link, after subscribing. If it throws, it is tried again.
  /// By default, it does nothing.
  static func prepare(_ link: any DeviceLink) async throws

  /// Sets a trainer's load. Calls never overlap, and the newest target is sent again after a failure.
  static func send(_ target: TrainerTarget, on link: any DeviceLink) async throws
}

extension DeviceDriver {
  /// None.
  public static var capabilities: TrainerCapabilities { TrainerCapabilities() }

  /// Does nothing.
  public static func prepare(_ link: any DeviceLink) async throws {}

  /// Refuses the target.
  public static func send(_ target: TrainerTarget, on link: any DeviceLink) async throws {
    throw DeviceError.unsupported(target.name)
  }
}

/// What a ``DeviceDriver`` found in one packet.
public struct PacketContents: Hashable, Sendable {
  /// The values that it carries. Those that it leaves out stand for up to 3 s.
  public var readings: Readings
  /// What the athlete did. A press of a button that is down is dropped, and so is a release of one
  /// that is up, so a driver can report every button's state in every packet.
  public var events: [AthleteEvent]
  /// The battery's charge, for a device with no standard battery service.
  public var batteryPercent: Int?

  /// By default, nothing.
  public init(readings: Readings = Readings(), events: [AthleteEvent] = []) {
    self.readings = readings
    self.events = events
  }
}
