import BLECore
import FitnessUnits

/// Something that happened to a ``FitnessDevice``.
#if hasAttribute(nonexhaustive)
  @nonexhaustive
#endif
public enum DeviceEvent: Hashable, Sendable {
  /// Its status changed.
  case status(DeviceStatus)
  /// It sent live data.
  case packet(DevicePacket)
  /// Anything crossed the link, live data included. These lines make a capture.
  case traffic(CaptureLine)
}

/// A packet of live data, and what came of it.
public struct DevicePacket: Hashable, Sendable {
  /// When it arrived, by the radio's clock, in whole milliseconds as a capture keeps them.
  public let time: Duration
  /// The characteristic that sent it.
  public let characteristic: BluetoothUUID
  /// The value as it was sent.
  public let bytes: [UInt8]
  /// The values in this packet alone, or why it was skipped.
  public let carried: Result<Readings, PacketError>
  /// The device's current values after it, derived ones included.
  public let readings: Readings
  /// What the athlete did, in order. Most packets have nothing.
  public let events: [AthleteEvent]
  /// A handlebar controller's state after it.
  package var buttons: ButtonReadings?
}
