extension Workout {
  /// What a step asks the athlete to hold: one value, a band around it, or a ramp.
  public struct Target: Hashable, Codable, Sendable {
    /// What a target's numbers measure.
    #if hasAttribute(nonexhaustive)
      @nonexhaustive
    #endif
    public enum Unit: String, Codable, Sendable {
      /// Power as a fraction of the athlete's FTP.
      case ftp
      /// Power in watts.
      case watts
      /// Heart rate in beats a minute.
      case beatsPerMinute = "bpm"
      /// Heart rate as a fraction of the athlete's maximum.
      case maximumHeartRate = "maximum_heart_rate"
      /// Heart rate as a fraction of the athlete's threshold.
      case thresholdHeartRate = "threshold_heart_rate"
      /// Rowing pace, in seconds for 500 m.
      case pace
      /// A BikeErg's pace, in seconds for 1,000 m.
      case bikeErgPace = "bike_erg_pace"
      /// Seconds slower than the athlete's pace over 2,000 m, or over 4,000 m on a BikeErg. Where only
      /// an FTP is known, that pace is estimated from it.
      case twoKOffset = "two_k_offset"

      package var isPace: Bool { self == .pace || self == .bikeErgPace || self == .twoKOffset }

      /// Whether it measures the pulse.
      public var isHeartRate: Bool {
        self == .beatsPerMinute || self == .maximumHeartRate || self == .thresholdHeartRate
      }
    }

    /// What the numbers measure.
    public var unit: Unit
    /// The value at the step's start.
    public var start: Double
    /// The value at the step's end.
    public var end: Double
    /// How far to either side still counts as on target, or 0 if the author did not say.
    public var margin = 0.0

    /// A steady value, or a ramp to another.
    public init(_ start: Double, to end: Double? = nil, _ unit: Unit) {
      self.unit = unit
      self.start = start
      self.end = end ?? start
    }

    /// A band between two values, in either order. A trainer holds its middle.
    public init(between one: Double, and other: Double, _ unit: Unit) {
      self.init((one + other) / 2, unit)
      margin = abs(other - one) / 2
    }

    /// The value when this share of the step, from 0 to 1, is done.
    public func value(at share: Double) -> Double {
      start + (end - start) * share.clamped(to: 0...1)
    }

    /// The power when this share of the step is done, or `nil` for a heart rate.
    public func power(at share: Double, ftp: Power) -> Power? {
      let value = value(at: share)
      return switch unit {
      case .ftp: Power(watts: value * ftp.watts)
      case .watts: Power(watts: value)
      case .pace, .bikeErgPace: Ergometer.power(atPace: value)
      case .twoKOffset: Ergometer.power(atPace: max(50, Ergometer.twoKPace(ftp: ftp) + value))
      case .beatsPerMinute, .maximumHeartRate, .thresholdHeartRate: nil
      }
    }
  }
}

extension Workout.Target {
  /// The middle of a power zone, 1 to 7.
  package static func powerZone(_ zone: Int) -> Self? {
    let fractions = [0.50, 0.65, 0.83, 0.98, 1.13, 1.35, 1.60]
    return (1...7).contains(zone) ? Self(fractions[zone - 1], .ftp) : nil
  }

  /// The band of a heart rate zone, 1 to 5.
  package static func heartRateZone(_ zone: Int) -> Self? {
    let edges = [0.56, 0.68, 0.83, 0.94, 1.05, 1.11]
    guard (1...5).contains(zone) else { return nil }
    return Self(between: edges[zone - 1], and: edges[zone], .thresholdHeartRate)
  }

  var fault: String? {
    let (range, words): (ClosedRange<Double>, String) =
      switch unit {
      case .ftp: (0...10, "power must be 0% to 1,000% of FTP")
      case .watts: (0...4000, "power must be 0 to 4,000 W")
      case .beatsPerMinute: (30...250, "heart rate must be 30 to 250 bpm")
      case .maximumHeartRate: (0.2...1.1, "heart rate must be 20% to 110% of the maximum")
      case .thresholdHeartRate: (0.2...1.5, "heart rate must be 20% to 150% of the threshold")
      case .pace: (50...900, "pace must be 0:50 to 15:00 for 500 m")
      case .bikeErgPace: (50...900, "pace must be 0:50 to 15:00 for 1,000 m")
      case .twoKOffset: (-30...120, "pace must be from 2k-30 to 2k+120")
      }
    let isSound =
      range.contains(start) && range.contains(end) && margin >= 0
      && margin <= (unit == .twoKOffset ? 75 : min(start, end))
    return isSound ? nil : "its " + words
  }
}
