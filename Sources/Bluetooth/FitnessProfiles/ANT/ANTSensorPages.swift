import BLECore

/// The first four bytes of a page from an ANT+ strap, speed sensor or cadence sensor.
///
/// Old sensors have no pages. These bytes mean nothing until ``toggle`` is seen to change.
package struct ANTPageHeader: FieldGroup, Hashable, Sendable {
  /// The page's number.
  package var number: UInt8 = 0
  /// Flips with every fourth message.
  package var toggle = false
  /// Depends on the page. On a strap's page 7, the battery's charge in percent.
  package var byte1: UInt8 = 0xFF
  /// Depends on the page. On a strap's page 4, the time of the beat before.
  package var bytes2And3: UInt16 = 0xFFFF

  /// A value with every field at its default.
  package init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.field(&number, "page number", bits: 7)
    try coder.field(&toggle, "toggle")
    try coder.field(&byte1, "page data")
    try coder.field(&bytes2And3, "page data")
  }
}

/// A page from an ANT+ heart rate strap (device type 120).
package struct ANTHeartRatePage: DataConvertible, FieldGroup, Hashable, Sendable {
  /// The part that differs from page to page.
  package var header = ANTPageHeader()
  /// The count of beats and the time of the latest, in 1/1024 s.
  package var beats = Revolutions<UInt8>(count: 0, eventTicks: 0)
  /// The pulse.
  package var beatsPerMinute: UInt8?

  /// A value with every field at its default.
  package init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try header.layOut(&coder)
    try beats.layOutTimeFirst(&coder)
    try coder.field(&beatsPerMinute, "heart rate", unknown: 0)
  }
}

/// A page from a combined ANT+ speed and cadence sensor (device type 121). It has no number.
package struct ANTSpeedCadencePage: DataConvertible, FieldGroup, Hashable, Sendable {
  /// The crank's turns, timed in 1/1024 s.
  package var crank = Revolutions<UInt16>(count: 0, eventTicks: 0)
  /// The wheel's turns, timed in 1/1024 s.
  package var wheel = Revolutions<UInt16>(count: 0, eventTicks: 0)

  /// A value with every field at its default.
  package init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try crank.layOutTimeFirst(&coder)
    try wheel.layOutTimeFirst(&coder)
  }
}

/// A page from an ANT+ cadence sensor (device type 122) or speed sensor (123).
package struct ANTRevolutionPage: DataConvertible, FieldGroup, Hashable, Sendable {
  /// The part that differs from page to page.
  package var header = ANTPageHeader()
  /// The turns of the crank or the wheel, timed in 1/1024 s.
  package var revolutions = Revolutions<UInt16>(count: 0, eventTicks: 0)

  /// A value with every field at its default.
  package init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try header.layOut(&coder)
    try revolutions.layOutTimeFirst(&coder)
  }
}

extension Characteristic<ANTHeartRatePage> {
  /// The channel of an ANT+ strap.
  package static var antHeartRate: Self { Self(BluetoothUUID(antDeviceType: 120), .notify) }
}

extension Characteristic<ANTSpeedCadencePage> {
  /// The channel of a combined ANT+ sensor.
  package static var antSpeedCadence: Self { Self(BluetoothUUID(antDeviceType: 121), .notify) }
}

extension Characteristic<ANTRevolutionPage> {
  /// The channel of an ANT+ cadence sensor.
  package static var antCadence: Self { Self(BluetoothUUID(antDeviceType: 122), .notify) }
  /// The channel of an ANT+ speed sensor.
  package static var antSpeed: Self { Self(BluetoothUUID(antDeviceType: 123), .notify) }
}
