import BLECore

extension PM5 {
  /// Record `31`, sent at the sample rate.
  public struct GeneralStatus: DataConvertible, FieldGroup, Hashable, Sendable {
    /// The time.
    public var elapsedCentiseconds: UInt32 = 0
    /// The distance.
    public var distanceDecimetres: UInt32 = 0
    /// The shape of the workout.
    public var workoutType: WorkoutType = .justRow
    /// What ends this interval.
    public var intervalType: IntervalType = .noInterval
    /// Where the workout stands.
    public var workoutState: WorkoutState = .waiting
    /// Whether the athlete is working. If not, pace and rate are left over from before.
    public var isActive = false
    /// The part of the stroke.
    public var strokeState: StrokeState = .waiting
    /// The distance of the workout's finished work.
    public var totalWorkMetres: UInt32 = 0
    /// The length of the workout or the interval, in the unit of ``lengthKind``.
    public var workoutLength: UInt32 = 0
    /// The unit of the length.
    public var lengthKind: LengthKind = .time
    /// The flywheel's drag factor, known after the first stroke.
    public var dragFactor: UInt8?

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&elapsedCentiseconds, "elapsed time", bits: 24)
      try coder.field(&distanceDecimetres, "distance", bits: 24)
      try coder.field(&workoutType, "workout type")
      try coder.field(&intervalType, "interval type")
      try coder.field(&workoutState, "workout state")
      try coder.field(&isActive, "rowing state")
      try coder.reserved(bits: 7)
      try coder.field(&strokeState, "stroke state")
      try coder.field(&totalWorkMetres, "total work distance", bits: 24)
      try coder.field(&workoutLength, "workout length", bits: 24)
      try coder.field(&lengthKind, "kind of length")
      try coder.field(&dragFactor, "drag factor", unknown: 0)
    }
  }

  /// Record `32`, sent at the sample rate.
  public struct AdditionalStatus: DataConvertible, PM5Layout, Hashable, Sendable {
    /// The time.
    public var elapsedCentiseconds: UInt32 = 0
    /// The speed.
    public var speedMillimetresPerSecond: UInt16 = 0
    /// The stroke rate, or a BikeErg's cadence.
    public var strokesPerMinute: UInt8 = 0
    /// The pulse. With no strap, some firmware sends 0.
    public var beatsPerMinute: UInt8?
    /// The time for 500 m, on a BikeErg too.
    public var paceCentiseconds: UInt16?
    /// The mean time for 500 m.
    public var averagePaceCentiseconds: UInt16?
    /// The distance covered while resting.
    public var restMetres: UInt16 = 0
    /// The time left to rest.
    public var restCentiseconds: UInt32 = 0
    /// The mean power, when multiplexed.
    public var averagePowerWatts: UInt16?
    /// The machine, on newer firmware.
    public var machineType: MachineType?

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder, multiplexed: Bool) throws(PacketError) {
      try coder.field(&elapsedCentiseconds, "elapsed time", bits: 24)
      try coder.field(&speedMillimetresPerSecond, "speed")
      try coder.field(&strokesPerMinute, "stroke rate")
      try coder.field(&beatsPerMinute, "heart rate", unknown: .max)
      try coder.field(&paceCentiseconds, "pace", unknown: 0)
      try coder.field(&averagePaceCentiseconds, "average pace", unknown: 0)
      try coder.field(&restMetres, "rest distance")
      try coder.field(&restCentiseconds, "rest time", bits: 24)
      if multiplexed { try coder.present(&averagePowerWatts, "average power") }
      var machine = machineType?.rawValue
      try coder.trailing(&machine, "machine type")
      machineType = machine.map(MachineType.init(rawValue:))
    }
  }

  /// Record `33`, sent at the sample rate. Concept2 calls it additional status 2.
  public struct SplitStatus: DataConvertible, PM5Layout, Hashable, Sendable {
    /// The time.
    public var elapsedCentiseconds: UInt32 = 0
    /// The intervals so far.
    public var intervalCount: UInt8 = 0
    /// The mean power, unless multiplexed.
    public var averagePowerWatts: UInt16?
    /// The energy spent.
    public var totalKilocalories: UInt16 = 0
    /// This split's mean time for 500 m.
    public var splitPaceCentiseconds: UInt16 = 0
    /// This split's mean power.
    public var splitPowerWatts: UInt16 = 0
    /// This split's energy. Concept2 documents a rate; monitors send a total.
    public var splitKilocalories: UInt16 = 0
    /// The last split's time. Concept2 documents tenths; monitors send this.
    public var lastSplitCentiseconds: UInt32 = 0
    /// The last split's distance.
    public var lastSplitMetres: UInt32 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder, multiplexed: Bool) throws(PacketError) {
      try coder.field(&elapsedCentiseconds, "elapsed time", bits: 24)
      try coder.field(&intervalCount, "interval count")
      if !multiplexed { try coder.present(&averagePowerWatts, "average power") }
      try coder.field(&totalKilocalories, "energy")
      try coder.field(&splitPaceCentiseconds, "split pace")
      try coder.field(&splitPowerWatts, "split power")
      try coder.field(&splitKilocalories, "split energy")
      try coder.field(&lastSplitCentiseconds, "last split time", bits: 24)
      try coder.field(&lastSplitMetres, "last split distance", bits: 24)
    }
  }

  /// Record `3b`.
  public struct HeartRateBelt: DataConvertible, FieldGroup, Hashable, Sendable {
    /// The maker's number.
    public var manufacturer: UInt8 = 0
    /// The kind of strap.
    public var deviceType: UInt8 = 0
    /// The strap's own number.
    public var number: UInt32 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&manufacturer, "manufacturer")
      try coder.field(&deviceType, "device type")
      try coder.field(&number, "belt number")
    }
  }
}

extension Characteristic<PM5.GeneralStatus> {
  /// Time, distance and state.
  public static var pm5GeneralStatus: Self { Self(.pm5(0x31), .notify) }
}

extension Characteristic<PM5.AdditionalStatus> {
  /// Speed, pace, stroke rate and pulse.
  public static var pm5AdditionalStatus: Self { Self(.pm5(0x32), .notify) }
}

extension Characteristic<PM5.SplitStatus> {
  /// Mean power, energy and the split so far.
  public static var pm5SplitStatus: Self { Self(.pm5(0x33), .notify) }
}

extension Characteristic<PM5.HeartRateBelt> {
  /// The paired strap.
  public static var pm5HeartRateBelt: Self { Self(.pm5(0x3B), .notify) }
}
