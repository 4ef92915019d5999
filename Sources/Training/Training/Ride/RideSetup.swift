import WatthouseBasics

/// What a ride starts from.
package struct RideSetup: Hashable, Codable, Sendable {
  /// `nil` for a free ride.
  package var workout: Workout?
  package var ftp: Power
  /// The rider's, without the bike.
  package var mass: Mass
  package var maximumHeartRate: HeartRate?
  package var thresholdHeartRate: HeartRate?
  package var options: RideOptions
  /// Ends the ride after this much riding. On a resumed ride it counts the added time.
  package var limitSeconds: Int?

  package init(
    workout: Workout? = nil, ftp: Power, mass: Mass = Mass(kilograms: 75),
    maximumHeartRate: HeartRate? = nil, thresholdHeartRate: HeartRate? = nil,
    options: RideOptions = RideOptions(), limitSeconds: Int? = nil
  ) {
    self.workout = workout
    self.ftp = ftp
    self.mass = mass
    self.maximumHeartRate = maximumHeartRate
    self.thresholdHeartRate = thresholdHeartRate
    self.options = options
    self.limitSeconds = limitSeconds
  }

  /// The pulse that a target asks for, if it is a heart rate and the athlete's limits tell.
  func beatsPerMinute(of target: Workout.Target, at share: Double) -> Double? {
    let (maximum, threshold) = (maximumHeartRate?.magnitude, thresholdHeartRate?.magnitude)
    let scale: Double? =
      switch target.unit {
      case .beatsPerMinute: 1
      case .maximumHeartRate: maximum ?? threshold.map { $0 / 0.9 }
      case .thresholdHeartRate: threshold ?? maximum.map { $0 * 0.9 }
      case .ftp, .watts, .pace: nil
      }
    return scale.map { $0 * target.value(at: share) }
  }
}

/// The rider's preferences. Commands can change each of them during the ride.
package struct RideOptions: Hashable, Codable, Sendable {
  package enum Switch: String, CaseIterable, Sendable {
    case autoPause = "auto_pause"
    case powerMatch = "power_match"
    case spiralRelease = "spiral_release"
    case carryOn = "carry_on"
  }

  package var autoPause = true
  package var powerMatch = true
  package var spiralRelease = true
  /// Whether the ride goes on after its workout or route.
  package var carryOn = false
  /// How much of a road's slope the trainer gets.
  package var gradeScalePercent = 100.0
  /// The device that the rider chose for each ``Measure``, by its raw value.
  package var sources: [String: String] = [:]

  package init() {}

  /// Reads stored or requested options. A missing key keeps its default.
  package init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    autoPause = try values.decodeIfPresent(Bool.self, forKey: .autoPause) ?? autoPause
    powerMatch = try values.decodeIfPresent(Bool.self, forKey: .powerMatch) ?? powerMatch
    spiralRelease = try values.decodeIfPresent(Bool.self, forKey: .spiralRelease) ?? spiralRelease
    carryOn = try values.decodeIfPresent(Bool.self, forKey: .carryOn) ?? carryOn
    sources = try values.decodeIfPresent([String: String].self, forKey: .sources) ?? [:]
    gradeScalePercent = try values.decodeIfPresent(Double.self, forKey: .gradeScalePercent) ?? 100
    guard RideCommand.Dial.gradeScale.range.contains(gradeScalePercent) else {
      throw DecodingError.dataCorruptedError(
        forKey: .gradeScalePercent, in: values, debugDescription: "Out of range")
    }
  }

  package subscript(option: Switch) -> Bool {
    get { self[keyPath: Self.path(of: option)] }
    set { self[keyPath: Self.path(of: option)] = newValue }
  }

  private static func path(of option: Switch) -> WritableKeyPath<Self, Bool> {
    switch option {
    case .autoPause: \.autoPause
    case .powerMatch: \.powerMatch
    case .spiralRelease: \.spiralRelease
    case .carryOn: \.carryOn
    }
  }

  package var json: JSON {
    let chosen = JSON(Measure.allCases.map { ($0.rawValue, sources[$0.rawValue]) })
    return JSON(Switch.allCases.map { ($0.rawValue, self[$0]) })
      .merging(["grade_scale_percent": gradeScalePercent, "sources": chosen])
  }
}

/// What several devices may offer at once, so that it needs a source.
package enum Measure: String, CaseIterable, Sendable {
  case power, cadence, speed
  case heartRate = "heart_rate"
}

/// How the rider wants the trainer's load to be set.
package enum ControlMode: String, CaseIterable, Codable, Sendable {
  case erg, resistance, slope
  case heartRate = "heart_rate"
}

/// Where the rider has put the ride screen's controls.
struct RideSettings: Hashable, Codable, Sendable {
  var mode: ControlMode
  var intensityPercent = 100.0
  /// The ERG target outside a workout.
  var watts: Double
  var resistancePercent = 25.0
  /// The slope where neither a road nor a step has one.
  var gradePercent = 0.0
  var gear = VirtualGears.neutral
  var bpm: Double
  /// The most that heart rate hold may ask for.
  var ceilingWatts: Double

  init(_ setup: RideSetup) {
    mode = setup.workout == nil ? .slope : .erg
    watts = (0.6 * setup.ftp.watts / 5).rounded() * 5
    bpm = (setup.beatsPerMinute(of: .init(0.8, .thresholdHeartRate), at: 0) ?? 130).rounded()
    ceilingWatts = setup.ftp.watts.rounded()
  }
}
