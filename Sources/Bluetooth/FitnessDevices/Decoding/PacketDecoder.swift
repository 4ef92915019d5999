import BLECore
import FitnessUnits

/// Turns one protocol's packets into values. It has no I/O and no clock: time is in `values.now`.
protocol PacketDecoder {
  /// What the packets have shown the device to be, where that differs from the driver's kind.
  var kind: DeviceKind? { get }

  mutating func decode(_ packet: Packet, into values: inout HeldValues) throws(PacketError)
}

extension PacketDecoder {
  var kind: DeviceKind? { nil }
}
