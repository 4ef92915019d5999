import WatthouseBasics

/// What a ride starts from.
package struct RideSetup: Hashable, Codable, Sendable {
  /// `nil` for a free ride.
  package var workout: Workout?
  package var ftp: Power
  /// The rider's, without the bike.
  package var mass: Mass
  /// Set for a session that uses no machine.
  package var strap: StrapSession?
  /// Set while devices that were named have yet to say what they are.
  package var possibleStrap: PossibleStrapSession?
  /// A capture leaves it out, as it tells the athlete's age.
  package var heartRateProfile: HeartRateProfile?
  package var maximumHeartRate: HeartRate?
  package var thresholdHeartRate: HeartRate?
  package var options: RideOptions
  /// Ends the ride after this much riding. On a resumed ride it counts the added time.
  package var limitSeconds: Int?
  /// They replace the FTP and the heart rates above, once the ride knows its sport.
  package var limitsBySport: [SportLimits]?
  /// `nil` in the setup of a ride from version 1, whose capture must replay as it was ridden.
  var followsMonitor: Bool? = true
  package var race: ErgRace?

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

  package mutating func useInEverySport(ftp: Power) {
    self.ftp = ftp
    for index in (limitsBySport ?? []).indices { limitsBySport?[index].ftp = ftp }
  }

  package mutating func takeLimits(of sport: Sport) {
    guard let limits = limitsBySport?.first(where: { $0.sport == sport }) else { return }
    ftp.watts = limits.ftp.watts.within(1...5000) ?? ftp.watts
    (maximumHeartRate, thresholdHeartRate) = (limits.maximumHeartRate, limits.thresholdHeartRate)
  }

  /// The pulse that a target asks for, if it is a heart rate and the athlete's limits tell.
  func beatsPerMinute(of target: Workout.Target, at share: Double) -> Double? {
    let (maximum, threshold) = (maximumHeartRate?.magnitude, thresholdHeartRate?.magnitude)
    let scale: Double? =
      switch target.unit {
      case .beatsPerMinute: 1
      case .maximumHeartRate: maximum ?? threshold.map { $0 / 0.9 }
      case .thresholdHeartRate: threshold ?? maximum.map { $0 * 0.9 }
      case .ftp, .watts, .pace, .bikeErgPace, .twoKOffset: nil
      }
    return scale.map { $0 * target.value(at: share) }
  }
}

/// What an athlete can do in one sport.
package struct SportLimits: Hashable, Codable, Sendable {
  package let sport: Sport
  package var ftp: Power
  package let maximumHeartRate: HeartRate?
  package let thresholdHeartRate: HeartRate?

  package init(
    sport: Sport, ftp: Power, maximumHeartRate: HeartRate? = nil,
    thresholdHeartRate: HeartRate? = nil
  ) {
    self.sport = sport
    self.ftp = ftp
    self.maximumHeartRate = maximumHeartRate
    self.thresholdHeartRate = thresholdHeartRate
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
}

extension RideOptions: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("auto_pause", "Whether the clock pauses when the athlete stops", \.autoPause)
    fields.add("power_match", "Whether ERG steers a separate meter to the target", \.powerMatch)
    fields.add("spiral_release", "Whether the load lets go when cadence collapses", \.spiralRelease)
    fields.add("carry_on", "Whether the ride goes on after its workout or route", \.carryOn)
    fields.add("grade_scale_percent", "The trainer's share of a slope", \.gradeScalePercent)
    fields.add("sources", "The devices that the rider chose") { options in
      DevicesByMeasure { options.sources[$0.rawValue] }
    }
  }
}

/// How the rider wants the trainer's load to be set.
package enum ControlMode: String, Codable, JSONChoice {
  case erg, resistance, slope
  case heartRate = "heart_rate"
}

/// Where the rider has put the ride screen's controls.
package struct RideSettings: Hashable, Codable, Sendable {
  package var mode: ControlMode
  package var intensityPercent = 100.0
  /// The ERG target outside a workout.
  package var watts: Double
  package var resistancePercent = 25.0
  /// The slope where neither a road nor a step has one.
  package var gradePercent = 0.0
  package var gear = VirtualGears.neutral
  package var bpm: Double
  /// The most that heart rate hold may ask for.
  package var ceilingWatts: Double

  init(_ setup: RideSetup) {
    mode = setup.workout == nil ? .slope : .erg
    watts = (0.6 * setup.ftp.watts / 5).rounded() * 5
    bpm = (setup.beatsPerMinute(of: .init(0.8, .thresholdHeartRate), at: 0) ?? 130).rounded()
    ceilingWatts = setup.ftp.watts.rounded()
  }
}
