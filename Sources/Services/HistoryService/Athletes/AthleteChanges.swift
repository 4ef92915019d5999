import Training
import WatthouseBasics
import WatthouseStore

/// What a request or a command sets on an athlete.
package struct AthleteChanges: Decodable, JSONObject {
  package var name = Change<String>()
  package var birthDate = Change<String>()
  package var sex = Change<String>()
  package var heightM = Change<Double>()
  package var units: String?
  package var areas: [String]?
  package var massKg: Double?
  package var ftpW: Double?
  package var thresholdHeartRateBpm: Double?
  package var maxHeartRateBpm: Double?
  package var restingHeartRateBpm: Double?
  package var sport: String?
  package var day: String?

  package init() {}

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("name", "Unique, in any letter case", \.name)
    fields.add("birth_date", "Like 1990-01-31", \.birthDate)
    fields.add("sex", "female, male or other", \.sex)
    fields.add("height_m", "The height", \.heightM)
    fields.add("units", "metric or imperial, for what people read", \.units)
    fields.add("areas", "Some of cycling, ergs, heart_rate, game and boxing, main first", \.areas)
    fields.add("sport", "The sport of the limits. Absent: cycling", \.sport)
    fields.add("day", "When the weight and the limits hold from. Absent: today", \.day)
    fields.add("mass_kg", "The weight", \.massKg)
    fields.add("ftp_w", "The FTP. It replaces that day's, for that day's rides too", \.ftpW)
    fields.add("threshold_heart_rate_bpm", "The threshold heart rate", \.thresholdHeartRateBpm)
    fields.add("max_heart_rate_bpm", "The maximum heart rate", \.maxHeartRateBpm)
    fields.add("resting_heart_rate_bpm", "The resting heart rate", \.restingHeartRateBpm)
  }

  /// Saves an athlete, new or not, with these changes.
  func save(_ athlete: Athlete, in records: Records) throws -> Athlete {
    var athlete = athlete
    if name.isGiven { athlete.name = name.newValue ?? "" }
    try birthDate.apply(to: &athlete.birthDay) { try CalendarDay(parsing: $0, as: "birth_date") }
    try sex.apply(to: &athlete.sex) { try Sex(parsing: $0, as: "sex") }
    heightM.apply(to: &athlete.heightMetres)
    if let units { athlete.units = try Athlete.Units(parsing: units, as: "units") }
    if let areas { athlete.chosenAreas = try areas.map { try .init(parsing: $0, as: "areas") } }
    let id = try records.save(athlete).id

    let sport = try sport.map(Sport.init(parsing:)) ?? .cycling
    let day = try day.map { try CalendarDay(parsing: $0, as: "day") } ?? .today
    let values: [(Athlete.Measurement.Kind, Double?)] = [
      (.mass, massKg), (.ftp, ftpW), (.thresholdHeartRate, thresholdHeartRateBpm),
      (.maxHeartRate, maxHeartRateBpm), (.restingHeartRate, restingHeartRateBpm),
    ]
    for case (let kind, let value?) in values {
      try records.record(Athlete.Measurement(kind, value, sport: sport, day: day), athleteId: id)
    }
    return try records.athlete(id: id)
  }
}
