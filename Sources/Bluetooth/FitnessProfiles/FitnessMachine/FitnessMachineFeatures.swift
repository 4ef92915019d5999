import BLECore

/// What a machine measures, and which targets it takes.
public struct FitnessMachineFeatures: DataConvertible, FieldGroup, Hashable, Sendable {
  /// What a machine measures. Each packet's own flags decide how it is read.
  public struct Measurements: OptionSet, WireCode, Hashable, Sendable {
    /// The bits as they are sent.
    public let rawValue: UInt32

    /// Takes any value, named here or not.
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// The cadence or the stroke rate.
    public static let cadence = Self(rawValue: 1 << 1)
    /// The total distance.
    public static let distance = Self(rawValue: 1 << 2)
    /// The pace.
    public static let pace = Self(rawValue: 1 << 5)
    /// The brake's setting.
    public static let resistanceLevel = Self(rawValue: 1 << 7)
    /// The energy spent.
    public static let energy = Self(rawValue: 1 << 9)
    /// The pulse.
    public static let heartRate = Self(rawValue: 1 << 10)
    /// The time.
    public static let elapsedTime = Self(rawValue: 1 << 12)
    /// The power.
    public static let power = Self(rawValue: 1 << 14)
  }

  /// The requests that a machine takes.
  public struct Targets: OptionSet, WireCode, Hashable, Sendable {
    /// The bits as they are sent.
    public let rawValue: UInt32

    /// Takes any value, named here or not.
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// A fixed brake.
    public static let resistanceLevel = Self(rawValue: 1 << 2)
    /// ERG mode.
    public static let power = Self(rawValue: 1 << 3)
    /// A slope, with wind and rolling resistance.
    public static let simulation = Self(rawValue: 1 << 13)
    /// The size of the wheel.
    public static let wheelCircumference = Self(rawValue: 1 << 14)
    /// Calibration by spin-down.
    public static let spinDown = Self(rawValue: 1 << 15)
  }

  /// What it measures.
  public var measurements: Measurements = []
  /// Which targets it takes.
  public var targets: Targets = []

  /// A value with every field at its default.
  public init() {}

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.field(&measurements, "machine features")
    try coder.field(&targets, "target features")
  }
}

/// The values that a machine takes for one kind of target.
public struct SupportedRange: DataConvertible, Hashable, Sendable {
  /// The least value.
  public var minimum: Int16
  /// The greatest value.
  public var maximum: Int16
  /// The distance between settings.
  public var step: UInt16

  /// Takes the fields, in the unit of the characteristic.
  public init(minimum: Int16, maximum: Int16, step: UInt16) {
    self.minimum = minimum
    self.maximum = maximum
    self.step = step
  }
}

extension SupportedRange: FieldGroup {
  init() { self.init(minimum: 0, maximum: 0, step: 0) }

  mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
    try coder.field(&minimum, "minimum")
    try coder.field(&maximum, "maximum")
    try coder.field(&step, "step")
  }
}

extension Characteristic<FitnessMachineFeatures> {
  /// What the machine offers. Some machines lack it.
  public static var fitnessMachineFeatures: Self { Self(0x2ACC, .read) }
}

extension Characteristic<SupportedRange> {
  /// The brake's levels, in tenths.
  public static var resistanceLevelRange: Self { Self(0x2AD6, .read) }
  /// ERG mode's targets, in watts.
  public static var powerRange: Self { Self(0x2AD8, .read) }
}
