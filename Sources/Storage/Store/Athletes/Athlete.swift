import Training
import WatthouseBasics
import WatthouseSQLite

/// Someone who trains here. Mass and limits are dated, so that an old ride is judged by the values
/// of its day.
package struct Athlete: Hashable, Sendable {
  package enum Units: String, JSONChoice, SQLConvertible { case metric, imperial }

  /// A part of the app that an athlete can add or hide.
  package enum Area: String, JSONChoice {
    case cycling, ergs
    case heartRate = "heart_rate"
    case game, boxing
  }

  /// What a ride assumes for an athlete who has not given theirs.
  package static let assumedFTP = Power(watts: 200)
  package static let assumedMass = Mass(kilograms: 75)

  /// On a rower it is lower: 2:16 for 500 m.
  package static func assumedFTP(for sport: Sport) -> Power {
    sport == .rowing ? Power(watts: 140) : assumedFTP
  }

  /// 0 until the athlete is saved.
  package internal(set) var id = 0
  package var name: String
  package var birthDay: CalendarDay?
  package var sex: Sex?
  package var heightMetres: Double?
  package var units = Units.metric
  /// `nil` until they have said what they train.
  package var chosenAreas: [Area]?
  /// Oldest first. `Database.record(_:athleteId:)` adds one.
  package internal(set) var measurements: [Measurement] = []

  package init(name: String) { self.name = name }

  /// What they train, with the main one first. Whoever has not chosen has them all.
  package var areas: [Area] { chosenAreas ?? Area.allCases }

  package func trains(_ area: Area) -> Bool { areas.contains(area) }

  package func mass(on day: CalendarDay = .today) -> Mass? {
    value(of: .mass, for: nil, on: day).map(Mass.init(kilograms:))
  }

  package func ftp(for sport: Sport = .cycling, on day: CalendarDay = .today) -> Power? {
    value(of: .ftp, for: sport, on: day).map(Power.init(watts:))
  }

  package func thresholdHeartRate(for sport: Sport = .cycling, on day: CalendarDay = .today)
    -> HeartRate?
  {
    value(of: .thresholdHeartRate, for: sport, on: day).map(HeartRate.init(beatsPerMinute:))
  }

  /// It differs little between sports, so cycling's serves a sport that has none.
  package func maxHeartRate(for sport: Sport = .cycling, on day: CalendarDay = .today) -> HeartRate?
  {
    (value(of: .maxHeartRate, for: sport, on: day)
      ?? value(of: .maxHeartRate, for: .cycling, on: day))
      .map(HeartRate.init(beatsPerMinute:))
  }

  package func restingHeartRate(on day: CalendarDay = .today) -> HeartRate? {
    value(of: .restingHeartRate, for: nil, on: day).map(HeartRate.init(beatsPerMinute:))
  }

  /// A sport with no heart rate limit of its own takes cycling's.
  package func heartRateModel(for sport: Sport, on day: CalendarDay) -> HeartRateModel {
    let hasOwnMaximum = value(of: .maxHeartRate, for: sport, on: day) != nil
    return HeartRateModel(
      threshold: thresholdHeartRate(for: sport, on: day)
        ?? (hasOwnMaximum ? nil : thresholdHeartRate(on: day)),
      maximum: maxHeartRate(for: sport, on: day), resting: restingHeartRate(on: day),
      years: birthDay.map { max(0, Double($0.distance(to: day))) / 365.25 }, sex: sex)
  }

  /// `nil` where they would be a guess.
  package func heartRateZones(for sport: Sport, on day: CalendarDay) -> Zones? {
    let own = Zones.heartRate(
      threshold: thresholdHeartRate(for: sport, on: day), maximum: maxHeartRate(for: sport, on: day)
    )
    if let own { return own }
    let model = heartRateModel(for: sport, on: day)
    guard !model.isThresholdAssumed else { return nil }
    return .heartRate(thresholdBpm: model.thresholdBpm)
  }

  /// Its zones are a guess where ``heartRateZones(for:on:)`` has none.
  package func heartRateProfile(for sport: Sport, on day: CalendarDay = .today) -> HeartRateProfile
  {
    let model = heartRateModel(for: sport, on: day)
    let zones = heartRateZones(for: sport, on: day) ?? .heartRate(thresholdBpm: model.thresholdBpm)
    return HeartRateProfile(model: model, zones: zones)
  }

  /// The latest value on or before the day. Days before the first value take that one.
  private func value(of kind: Measurement.Kind, for sport: Sport?, on day: CalendarDay) -> Double? {
    func matches(_ entry: Measurement) -> Bool { entry.kind == kind && entry.sport == sport }
    // From the end, since most questions are about recent days.
    let entry =
      measurements.last { $0.day <= day && matches($0) } ?? measurements.first(where: matches)
    return entry?.value
  }
}

extension Athlete {
  /// A value that holds from its day until the next of its kind and sport.
  package struct Measurement: Hashable, Sendable {
    /// The raw value is the JSON key.
    package enum Kind: String, JSONChoice, SQLConvertible {
      case mass = "mass_kg"
      case ftp = "ftp_w"
      case thresholdHeartRate = "threshold_heart_rate_bpm"
      case maxHeartRate = "max_heart_rate_bpm"
      case restingHeartRate = "resting_heart_rate_bpm"

      /// The others are the same in every sport, and may be measured daily.
      var isForOneSport: Bool { self != .mass && self != .restingHeartRate }

      package func check(_ value: Double) throws(StoreError) {
        let (name, low, high, unit) =
          switch self {
          case .mass: ("weight", 10, 400, "kg")
          case .ftp: ("FTP", 20, 2000, "W")
          case .thresholdHeartRate: ("threshold heart rate", 50, 250, "bpm")
          case .maxHeartRate: ("maximum heart rate", 50, 250, "bpm")
          case .restingHeartRate: ("resting heart rate", 25, 120, "bpm")
          }
        guard value >= Double(low), value <= Double(high) else {
          throw .invalid("\(name) must be from \(low) to \(high) \(unit)")
        }
      }
    }

    package let kind: Kind
    package let value: Double
    /// `nil` for mass and resting heart rate, which are the same in every sport.
    package let sport: Sport?
    package let day: CalendarDay

    package init(_ kind: Kind, _ value: Double, sport: Sport = .cycling, day: CalendarDay = .today)
    {
      (self.kind, self.value, self.day) = (kind, value, day)
      self.sport = kind.isForOneSport ? sport : nil
    }
  }
}

extension Athlete: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("id", "Its number", \.id)
    fields.add("name", "Unique, in any letter case", \.name)
    fields.add("birth_date", "Like 1990-01-31", \.birthDay)
    fields.add("sex", "For load and energy from heart rate", \.sex)
    fields.add("height_m", "The height", \.heightMetres)
    fields.add("units", "For what people read", \.units)
    fields.add("areas", "What they train, with the main one first", \.areas)
    fields.add("has_chosen_areas", "Until they have, `areas` has all") { $0.chosenAreas != nil }
    fields.add("mass_kg", "Today's weight") { $0.mass()?.kilograms }
    fields.add("ftp_w", "Today's, for cycling") { $0.ftp()?.watts }
    fields.add("threshold_heart_rate_bpm", "Today's, for cycling") {
      $0.thresholdHeartRate()?.beatsPerMinute
    }
    fields.add("max_heart_rate_bpm", "Today's, for cycling") { $0.maxHeartRate()?.beatsPerMinute }
    fields.add("resting_heart_rate_bpm", "Today's") { $0.restingHeartRate()?.beatsPerMinute }
  }
}

extension Athlete.Measurement: JSONObject {
  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("day", "From when it holds", \.day)
    fields.add("kind", "What was measured", \.kind)
    fields.add("sport", "Absent for what is the same in every sport", \.sport)
    fields.add("value", "In the unit of its kind", \.value)
  }
}

extension Sport: SQLConvertible {}
extension Sex: SQLConvertible {}
