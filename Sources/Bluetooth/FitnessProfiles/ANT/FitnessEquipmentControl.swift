import BLECore

extension FitnessEquipmentPage {
  /// Page 50. A field that is `nil` leaves the trainer's default.
  package struct Wind: FieldGroup, Hashable, Sendable {
    /// The coefficient of wind resistance, in 0.01 kg/m; by default 0.51.
    package var coefficientHundredths: UInt8?
    /// The headwind in km/h, plus 127.
    package var offsetKilometresPerHour: UInt8?
    /// The share of the wind resistance that is felt.
    package var draftingHundredths: UInt8?

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.reserved(bytes: 4)
      try coder.field(&coefficientHundredths, "wind coefficient", unknown: .max)
      try coder.field(&offsetKilometresPerHour, "wind speed", unknown: .max)
      try coder.field(&draftingHundredths, "drafting factor", unknown: .max)
    }
  }

  /// Page 51. A field that is `nil` leaves the trainer's default.
  package struct Track: FieldGroup, Hashable, Sendable {
    /// The slope in percent, plus 200, in hundredths.
    package var offsetGradeHundredths: UInt16?
    /// The coefficient of rolling resistance; by default 0.004.
    package var rollingTwentyThousandths: UInt8?

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.reserved(bytes: 4)
      try coder.field(&offsetGradeHundredths, "grade", unknown: .max)
      try coder.field(&rollingTwentyThousandths, "rolling coefficient", unknown: .max)
    }
  }

  /// Page 55.
  package struct User: FieldGroup, Hashable, Sendable {
    /// The rider's mass.
    package var riderHundredthsKilogram: UInt16?
    /// The millimetres of the wheel's diameter, from 0 to 10.
    package var extraWheelDiameterMillimetres: UInt8?
    /// The bike's mass, up to 50 kg.
    package var bikeTwentiethsKilogram: UInt16?
    /// The whole centimetres of the wheel's diameter.
    package var wheelDiameterCentimetres: UInt8?
    /// The gear ratio, in steps of 0.03.
    package var gearRatioSteps: UInt8?

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&riderHundredthsKilogram, "rider mass", unknown: .max)
      try coder.reserved(bytes: 1)
      try coder.field(&extraWheelDiameterMillimetres, "wheel diameter", unknown: 0xF, bits: 4)
      try coder.field(&bikeTwentiethsKilogram, "bike mass", unknown: 0xFFF, bits: 12)
      try coder.field(&wheelDiameterCentimetres, "wheel diameter", unknown: .max)
      try coder.field(&gearRatioSteps, "gear ratio", unknown: 0)
    }
  }

  /// The kinds of calibration.
  package struct CalibrationModes: OptionSet, WireCode, Hashable, Sendable {
    /// The bits as they are sent.
    package let rawValue: UInt8

    /// Takes any value, named here or not.
    package init(rawValue: UInt8) { self.rawValue = rawValue }

    /// Zeroing the power sensor.
    package static let zeroOffset = Self(rawValue: 1 << 6)
    /// Timing the flywheel as it coasts.
    package static let spinDown = Self(rawValue: 1 << 7)
  }

  /// Page 1.
  package struct Calibration: FieldGroup, Hashable, Sendable {
    /// To the trainer, those wanted; none cancels. From it, those that succeeded.
    package var modes: CalibrationModes = []
    /// The temperature, in 0.5 °C above −25 °C.
    package var temperatureHalfDegrees: UInt8?
    /// The sensor's offset.
    package var zeroOffset: UInt16?
    /// The time that the flywheel coasted.
    package var spinDownMilliseconds: UInt16?

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&modes, "calibration modes")
      try coder.reserved(bits: 8)
      try coder.field(&temperatureHalfDegrees, "temperature", unknown: .max)
      try coder.field(&zeroOffset, "zero offset", unknown: .max)
      try coder.field(&spinDownMilliseconds, "spin-down time", unknown: .max)
    }
  }

  /// Page 2.
  package struct CalibrationProgress: FieldGroup, Hashable, Sendable {
    /// The calibrations that are under way.
    package var pending: CalibrationModes = []
    /// 0 of no matter, 1 too low, 2 right, 3 too high.
    package var temperatureCondition: UInt8 = 0
    /// 0 of no matter, 1 too low, 2 right.
    package var speedCondition: UInt8 = 0
    /// The temperature, in 0.5 °C above −25 °C.
    package var temperatureHalfDegrees: UInt8?
    /// The speed to reach before coasting.
    package var targetSpeedMillimetresPerSecond: UInt16?
    /// The time that the flywheel should coast.
    package var targetSpinDownMilliseconds: UInt16?

    /// A value with every field at its default.
    package init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&pending, "calibration modes")
      try coder.reserved(bits: 4)
      try coder.field(&temperatureCondition, "temperature condition", bits: 2)
      try coder.field(&speedCondition, "speed condition", bits: 2)
      try coder.field(&temperatureHalfDegrees, "temperature", unknown: .max)
      try coder.field(&targetSpeedMillimetresPerSecond, "target speed", unknown: .max)
      try coder.field(&targetSpinDownMilliseconds, "target spin-down time", unknown: .max)
    }
  }
}
