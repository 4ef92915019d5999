import BLECore

/// The packets of Concept2's PM5 monitor, on a RowErg, a SkiErg or a BikeErg.
///
/// Times and distances restart with each workout and each interval.
public enum PM5 {
  /// The machine that a monitor is fitted to.
  public struct MachineType: DataConvertible, WireCode, Hashable, Sendable {
    /// The code as it is sent.
    public let rawValue: UInt8

    /// Takes any value, named here or not.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// A model D or later rower. Other rowers have codes up to 32.
    public static let rowErg = Self(rawValue: 0)
    /// A SkiErg.
    public static let skiErg = Self(rawValue: 128)
    /// A BikeErg.
    public static let bikeErg = Self(rawValue: 192)

    /// Whether it is any kind of BikeErg, on which a stroke is a turn of the crank.
    public var isBike: Bool { [192, 193, 194, 207].contains(rawValue) }
    /// Whether it is any kind of SkiErg.
    public var isSki: Bool { [128, 143].contains(rawValue) }
  }

  /// How often the three status packets are sent.
  public struct SampleRate: DataConvertible, WireCode, Hashable, Sendable {
    /// The code as it is sent.
    public let rawValue: UInt8

    /// Takes any value, named here or not.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// Once a second.
    public static let everySecond = Self(rawValue: 0)
    /// Twice a second, the default.
    public static let everyHalfSecond = Self(rawValue: 1)
    /// Four times a second.
    public static let everyQuarterSecond = Self(rawValue: 2)
    /// Ten times a second.
    public static let everyTenthSecond = Self(rawValue: 3)
  }

  /// The shape of the monitor's own workout.
  public struct WorkoutType: WireCode, Hashable, Sendable {
    /// The code as it is sent.
    public let rawValue: UInt8

    /// Takes any value, named here or not.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// No set length, with splits. Without splits it is 0.
    public static let justRow = Self(rawValue: 1)
    /// One distance, with splits. Without splits it is 2.
    public static let fixedDistance = Self(rawValue: 3)
    /// One time, with splits. Without splits it is 4.
    public static let fixedTime = Self(rawValue: 5)
    /// One time, repeated.
    public static let timeIntervals = Self(rawValue: 6)
    /// One distance, repeated.
    public static let distanceIntervals = Self(rawValue: 7)
    /// Intervals that differ.
    public static let variableIntervals = Self(rawValue: 8)
    /// One amount of energy.
    public static let fixedCalories = Self(rawValue: 10)
  }

  /// What ends an interval or a split.
  public struct IntervalType: WireCode, Hashable, Sendable {
    /// The code as it is sent.
    public let rawValue: UInt8

    /// Takes any value, named here or not.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// A time.
    public static let time = Self(rawValue: 0)
    /// A distance.
    public static let distance = Self(rawValue: 1)
    /// It is a rest.
    public static let rest = Self(rawValue: 2)
    /// An amount of energy.
    public static let calories = Self(rawValue: 6)
    /// The workout has no intervals.
    public static let noInterval = Self(rawValue: 255)
  }

  /// Where the monitor is in its workout.
  public struct WorkoutState: WireCode, Hashable, Sendable {
    /// The code as it is sent.
    public let rawValue: UInt8

    /// Takes any value, named here or not.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// Before the first stroke.
    public static let waiting = Self(rawValue: 0)
    /// In a workout that has no intervals.
    public static let working = Self(rawValue: 1)
    /// Between intervals.
    public static let resting = Self(rawValue: 3)
    /// In an interval of a set time.
    public static let timeInterval = Self(rawValue: 4)
    /// In an interval of a set distance.
    public static let distanceInterval = Self(rawValue: 5)
    /// The workout reached its end.
    public static let finished = Self(rawValue: 10)
    /// The workout was cut short.
    public static let terminated = Self(rawValue: 11)
    /// The workout is saved.
    public static let logged = Self(rawValue: 12)
  }

  /// The part of the stroke that the athlete is in.
  public struct StrokeState: WireCode, Hashable, Sendable {
    /// The code as it is sent.
    public let rawValue: UInt8

    /// Takes any value, named here or not.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// The flywheel is too slow.
    public static let waiting = Self(rawValue: 0)
    /// The flywheel turns, and no stroke has begun.
    public static let waitingToAccelerate = Self(rawValue: 1)
    /// Pulling.
    public static let drive = Self(rawValue: 2)
    /// Between the drive and the recovery.
    public static let dwell = Self(rawValue: 3)
    /// Coming forward.
    public static let recovery = Self(rawValue: 4)
  }

  /// The unit of a workout's length.
  public struct LengthKind: WireCode, Hashable, Sendable {
    /// The code as it is sent.
    public let rawValue: UInt8

    /// Takes any value, named here or not.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// Hundredths of a second.
    public static let time = Self(rawValue: 0x00)
    /// Kilocalories.
    public static let calories = Self(rawValue: 0x40)
    /// Metres.
    public static let distance = Self(rawValue: 0x80)
    /// Watt-minutes.
    public static let wattMinutes = Self(rawValue: 0xC0)
  }
}

extension Characteristic<PM5.MachineType> {
  /// The machine. Old firmware lacks it.
  public static var pm5MachineType: Self { Self(.pm5(0x16), .read) }
}

extension Characteristic<PM5.SampleRate> {
  /// How often the status is sent.
  public static var pm5SampleRate: Self { Self(.pm5(0x34), [.read, .write]) }
}
