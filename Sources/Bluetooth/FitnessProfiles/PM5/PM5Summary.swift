import BLECore

extension PM5 {
  /// Record `37`, sent when a split or an interval ends.
  public struct Split: DataConvertible, FieldGroup, Hashable, Sendable {
    /// The time.
    public var elapsedCentiseconds: UInt32 = 0
    /// The distance.
    public var distanceDecimetres: UInt32 = 0
    /// The split's time.
    public var splitDeciseconds: UInt32 = 0
    /// The split's distance.
    public var splitMetres: UInt32 = 0
    /// The time of the rest.
    public var restSeconds: UInt16 = 0
    /// The distance covered while resting.
    public var restMetres: UInt16 = 0
    /// What ended the split.
    public var type: IntervalType = .time
    /// The split's number.
    public var number: UInt8 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&elapsedCentiseconds, "elapsed time", bits: 24)
      try coder.field(&distanceDecimetres, "distance", bits: 24)
      try coder.field(&splitDeciseconds, "split time", bits: 24)
      try coder.field(&splitMetres, "split distance", bits: 24)
      try coder.field(&restSeconds, "rest time")
      try coder.field(&restMetres, "rest distance")
      try coder.field(&type, "split type")
      try coder.field(&number, "split number")
    }
  }

  /// Record `38`, sent when a split or an interval ends.
  public struct AdditionalSplit: DataConvertible, FieldGroup, Hashable, Sendable {
    /// The time.
    public var elapsedCentiseconds: UInt32 = 0
    /// The mean stroke rate.
    public var strokesPerMinute: UInt8 = 0
    /// The pulse at work; 0 or 255 with no strap.
    public var workBeatsPerMinute: UInt8 = 0
    /// The pulse at rest; 0 or 255 with no strap.
    public var restBeatsPerMinute: UInt8 = 0
    /// The mean time for 500 m.
    public var paceDeciseconds: UInt16 = 0
    /// The energy spent.
    public var kilocalories: UInt16 = 0
    /// The mean rate at which it was spent.
    public var kilocaloriesPerHour: UInt16 = 0
    /// The mean speed.
    public var speedMillimetresPerSecond: UInt16 = 0
    /// The mean power.
    public var powerWatts: UInt16 = 0
    /// The mean drag factor.
    public var dragFactor: UInt8 = 0
    /// The split's number.
    public var number: UInt8 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&elapsedCentiseconds, "elapsed time", bits: 24)
      try coder.field(&strokesPerMinute, "stroke rate")
      try coder.field(&workBeatsPerMinute, "work heart rate")
      try coder.field(&restBeatsPerMinute, "rest heart rate")
      try coder.field(&paceDeciseconds, "pace")
      try coder.field(&kilocalories, "energy")
      try coder.field(&kilocaloriesPerHour, "energy an hour")
      try coder.field(&speedMillimetresPerSecond, "speed")
      try coder.field(&powerWatts, "power")
      try coder.field(&dragFactor, "drag factor")
      try coder.field(&number, "split number")
    }
  }

  /// When a workout was logged, by the monitor's clock. The records of one summary share it.
  public struct LogEntry: FieldGroup, Hashable, Sendable {
    /// The date, packed as the monitor sends it.
    public var date: UInt16 = 0
    /// The time of day, packed as the monitor sends it.
    public var time: UInt16 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try coder.field(&date, "log date")
      try coder.field(&time, "log time")
    }
  }

  /// Record `39`, sent when a workout ends. With no strap, each pulse is 0 or 255.
  public struct Summary: DataConvertible, PM5Layout, Hashable, Sendable {
    /// When it was logged.
    public var logEntry = LogEntry()
    /// The time.
    public var elapsedCentiseconds: UInt32 = 0
    /// The distance.
    public var distanceDecimetres: UInt32 = 0
    /// The mean stroke rate.
    public var strokesPerMinute: UInt8 = 0
    /// The pulse at the end.
    public var endingBeatsPerMinute: UInt8 = 0
    /// The mean pulse.
    public var averageBeatsPerMinute: UInt8 = 0
    /// The lowest pulse.
    public var leastBeatsPerMinute: UInt8 = 0
    /// The highest pulse.
    public var greatestBeatsPerMinute: UInt8 = 0
    /// The mean drag factor.
    public var dragFactor: UInt8 = 0
    /// The pulse after a rest.
    public var recoveryBeatsPerMinute: UInt8 = 0
    /// The shape of the workout.
    public var workoutType: WorkoutType = .justRow
    /// The mean time for 500 m, unless multiplexed.
    public var paceDeciseconds: UInt16?

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder, multiplexed: Bool) throws(PacketError) {
      try logEntry.layOut(&coder)
      try coder.field(&elapsedCentiseconds, "elapsed time", bits: 24)
      try coder.field(&distanceDecimetres, "distance", bits: 24)
      try coder.field(&strokesPerMinute, "stroke rate")
      try coder.field(&endingBeatsPerMinute, "ending heart rate")
      try coder.field(&averageBeatsPerMinute, "average heart rate")
      try coder.field(&leastBeatsPerMinute, "least heart rate")
      try coder.field(&greatestBeatsPerMinute, "greatest heart rate")
      try coder.field(&dragFactor, "drag factor")
      try coder.field(&recoveryBeatsPerMinute, "recovery heart rate")
      try coder.field(&workoutType, "workout type")
      if !multiplexed { try coder.trailing(&paceDeciseconds, "pace") }
    }
  }

  /// Record `3a`, sent when a workout ends.
  public struct AdditionalSummary: DataConvertible, PM5Layout, Hashable, Sendable {
    /// When it was logged.
    public var logEntry = LogEntry()
    /// What ended each split, unless multiplexed.
    public var splitType: IntervalType?
    /// The length of each split.
    public var splitSize: UInt16 = 0
    /// The number of splits.
    public var splitCount: UInt8 = 0
    /// The energy spent.
    public var kilocalories: UInt16 = 0
    /// The mean power.
    public var powerWatts: UInt16 = 0
    /// The distance covered while resting.
    public var restMetres: UInt32 = 0
    /// The time of each rest.
    public var restSeconds: UInt16 = 0
    /// The mean rate at which energy was spent.
    public var kilocaloriesPerHour: UInt16 = 0

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder, multiplexed: Bool) throws(PacketError) {
      try logEntry.layOut(&coder)
      if !multiplexed {
        var type = splitType ?? .noInterval
        try coder.field(&type, "split type")
        splitType = type
      }
      try coder.field(&splitSize, "split size")
      try coder.field(&splitCount, "split count")
      try coder.field(&kilocalories, "energy")
      try coder.field(&powerWatts, "power")
      try coder.field(&restMetres, "rest distance", bits: 24)
      try coder.field(&restSeconds, "rest time")
      try coder.field(&kilocaloriesPerHour, "energy an hour")
    }
  }

  /// Record `3c`, which is only ever multiplexed.
  public struct GameSummary: FieldGroup, Hashable, Sendable {
    /// When it was logged.
    public var logEntry = LogEntry()
    /// The mean time for 500 m.
    public var paceDeciseconds: UInt16 = 0
    /// The game that was played, if any.
    public var game: UInt8 = 0
    /// The game's score.
    public var score: UInt16 = 0
    /// The machine.
    public var machineType: MachineType = .rowErg

    /// A value with every field at its default.
    public init() {}

    mutating func layOut(_ coder: inout some FieldCoder) throws(PacketError) {
      try logEntry.layOut(&coder)
      try coder.field(&paceDeciseconds, "pace")
      try coder.field(&game, "game")
      try coder.field(&score, "score")
      try coder.field(&machineType, "machine type")
    }
  }
}

extension Characteristic<PM5.Split> {
  /// Each finished split.
  public static var pm5Split: Self { Self(.pm5(0x37), .notify) }
}

extension Characteristic<PM5.AdditionalSplit> {
  /// The means of each finished split.
  public static var pm5AdditionalSplit: Self { Self(.pm5(0x38), .notify) }
}

extension Characteristic<PM5.Summary> {
  /// The finished workout.
  public static var pm5Summary: Self { Self(.pm5(0x39), .notify) }
}

extension Characteristic<PM5.AdditionalSummary> {
  /// More about the finished workout.
  public static var pm5AdditionalSummary: Self { Self(.pm5(0x3A), .notify) }
}
