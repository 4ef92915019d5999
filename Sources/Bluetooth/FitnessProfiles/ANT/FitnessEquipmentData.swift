import BLECore

extension FitnessEquipmentPage {
  /// What the equipment is doing.
  package struct State: WireCode, Hashable, Sendable {
    /// The code as it is sent.
    package let rawValue: UInt8

    /// Takes any value, named here or not.
    package init(rawValue: UInt8) { self.rawValue = rawValue }

    /// It waits for the athlete.
    package static let ready = Self(rawValue: 2)
    /// The athlete is working.
    package static let inUse = Self(rawValue: 3)
    /// The session is over or paused.
    package static let finished = Self(rawValue: 4)
  }

  /// Page 16.
  package struct General: FieldGroup, Hashable, Sendable {
    /// 19 treadmill, 20 elliptical, 22 rower, 23 climber, 24 skier, 25 trainer or bike.
    package var equipmentType: UInt8 = 25
    /// The time. It wraps.
    package var elapsedQuarterSeconds: UInt8 = 0
    /// The distance, if ``sendsDistance``. It wraps.
    package var distanceMetres: UInt8 = 0
    /// The speed.
    package var speedMillimetresPerSecond: UInt16?
    /// The pulse. With no strap, some trainers send 0.
    package var beatsPerMinute: UInt8?
    /// 0 none, 1 ANT+, 2 a 5 kHz strap, 3 the grips.
    package var heartRateSource: UInt8 = 0
    /// Whether the distance means anything.
    package var sendsDistance = false
    /// Whether the speed is that of the simulated road, not of the wheel.
    package var isSpeedVirtual = false
    /// What the equipment is doing.
    package var state: State = .ready
    /// Flips at each lap.
    package var lapToggle = false

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&equipmentType, "equipment type", bits: 5)
      try coder.reserved(bits: 3)
      try coder.field(&elapsedQuarterSeconds, "elapsed time")
      try coder.field(&distanceMetres, "distance")
      try coder.field(&speedMillimetresPerSecond, "speed", unknown: .max)
      try coder.field(&beatsPerMinute, "heart rate", unknown: .max)
      try coder.field(&heartRateSource, "heart rate source", bits: 2)
      try coder.field(&sendsDistance, "capabilities")
      try coder.field(&isSpeedVirtual, "capabilities")
      try coder.field(&state, "state", bits: 3)
      try coder.field(&lapToggle, "lap toggle")
    }
  }

  /// Page 22.
  package struct Rower: FieldGroup, Hashable, Sendable {
    /// The strokes so far. It wraps.
    package var strokeCount: UInt8 = 0
    /// The stroke rate.
    package var strokesPerMinute: UInt8?
    /// The power of the latest stroke.
    package var powerWatts: UInt16?
    /// Whether the stroke count means anything.
    package var sendsStrokeCount = true
    /// What the equipment is doing.
    package var state: State = .ready
    /// Flips at each lap.
    package var lapToggle = false

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.reserved(bytes: 2)
      try coder.field(&strokeCount, "stroke count")
      try coder.field(&strokesPerMinute, "stroke rate", unknown: .max)
      try coder.field(&powerWatts, "power", unknown: .max)
      try coder.field(&sendsStrokeCount, "capabilities")
      try coder.reserved(bits: 3)
      try coder.field(&state, "state", bits: 3)
      try coder.field(&lapToggle, "lap toggle")
    }
  }

  /// Page 25.
  package struct Trainer: FieldGroup, Hashable, Sendable {
    /// Rises with each new measurement, and wraps.
    package var eventCount: UInt8 = 0
    /// The pedalling rate.
    package var cadencePerMinute: UInt8?
    /// The sum of the power of every event. It wraps.
    package var accumulatedWatts: UInt16 = 0
    /// The power at this moment, up to 4094 W.
    package var powerWatts: UInt16?
    /// Whether the trainer asks to be zeroed.
    package var needsZeroOffset = false
    /// Whether the trainer asks for a spin-down.
    package var needsSpinDown = false
    /// Whether the trainer asks for page 55.
    package var needsUser = false
    /// 0 the target is met, 1 the speed is too low, 2 too high, 3 at some limit.
    package var targetPowerLimit: UInt8 = 0
    /// What the equipment is doing.
    package var state: State = .ready
    /// Flips at each lap.
    package var lapToggle = false

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&eventCount, "event count")
      try coder.field(&cadencePerMinute, "cadence", unknown: .max)
      try coder.field(&accumulatedWatts, "accumulated power")
      try coder.field(&powerWatts, "power", unknown: 0xFFF, bits: 12)
      try coder.field(&needsZeroOffset, "trainer status")
      try coder.field(&needsSpinDown, "trainer status")
      try coder.field(&needsUser, "trainer status")
      try coder.reserved(bits: 1)
      try coder.field(&targetPowerLimit, "target power limit", bits: 2)
      try coder.reserved(bits: 2)
      try coder.field(&state, "state", bits: 3)
      try coder.field(&lapToggle, "lap toggle")
    }
  }

  /// Page 54.
  package struct Capabilities: FieldGroup, Hashable, Sendable {
    /// The force of the brake at its heaviest.
    package var greatestResistanceNewtons: UInt16?
    /// Whether it takes page 48.
    package var hasBasicResistance = true
    /// Whether it takes page 49.
    package var hasTargetPower = true
    /// Whether it takes pages 50 and 51.
    package var hasSimulation = true

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.reserved(bytes: 4)
      try coder.field(&greatestResistanceNewtons, "greatest resistance", unknown: .max)
      try coder.field(&hasBasicResistance, "modes")
      try coder.field(&hasTargetPower, "modes")
      try coder.field(&hasSimulation, "modes")
      try coder.reserved(bits: 5)
    }
  }

  /// Page 71.
  package struct CommandStatus: FieldGroup, Hashable, Sendable {
    /// The number of the latest control page.
    package var page: UInt8?
    /// Rises with each control page.
    package var sequence: UInt8?
    /// 0 done, 1 failed, 2 not supported, 3 rejected, 4 pending.
    package var status: UInt8?
    /// The last four bytes of that page.
    package var data: UInt32 = .max

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&page, "command", unknown: .max)
      try coder.field(&sequence, "sequence number", unknown: .max)
      try coder.field(&status, "status", unknown: .max)
      try coder.field(&data, "command data")
    }
  }
}
