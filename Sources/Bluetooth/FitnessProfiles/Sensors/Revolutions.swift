import BLECore

/// A running count of turns, with the time of the latest. A rate takes two of these.
public struct Revolutions<Count: FixedWidthInteger & Sendable>: Hashable, Sendable {
  /// The turns so far. It wraps.
  public var count: Count
  /// The time of the latest turn, in the ticks that the packet names. It wraps.
  public var eventTicks: UInt16

  /// Takes the count and the time.
  public init(count: Count, eventTicks: UInt16) {
    self.count = count
    self.eventTicks = eventTicks
  }
}

extension Revolutions: FieldGroup {
  init() { self.init(count: 0, eventTicks: 0) }

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.field(&count, "revolutions")
    try coder.field(&eventTicks, "event time")
  }

  /// ANT+ sends the time before the count.
  mutating func layOutTimeFirst(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.field(&eventTicks, "event time")
    try coder.field(&count, "revolutions")
  }
}
