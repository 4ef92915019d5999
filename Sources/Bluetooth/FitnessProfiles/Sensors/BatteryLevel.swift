import BLECore

/// The charge left in a device's battery.
public struct BatteryLevel: DataConvertible, Hashable, Sendable {
  /// From 0 to 100, or `nil` if the device sent anything else.
  public var percent: UInt8?

  /// Takes the charge in percent.
  public init(percent: UInt8?) { self.percent = percent }

  /// Reads the one byte.
  public init(from reader: inout ByteReader) throws(PacketError) {
    let level: UInt8 = try reader.read("battery level")
    percent = level <= 100 ? level : nil
  }

  /// Writes the one byte.
  public func encode(to writer: inout ByteWriter) { writer.write(percent ?? UInt8.max) }
}

extension Characteristic<BatteryLevel> {
  /// The charge. Not every device notifies it.
  public static var batteryLevel: Self { Self(0x2A19, [.read, .notify]) }
}
