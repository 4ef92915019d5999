import Training
import WatthouseBasics
import WatthouseSQLite
import WatthouseStore

extension Athlete {
  /// The athlete, with today's mass and cycling limits.
  package var json: JSON {
    [
      "id": id, "name": name, "birth_date": birthDay, "sex": sex?.rawValue,
      "height_m": heightMetres, "units": units.rawValue, "mass_kg": mass()?.kilograms,
      "ftp_w": ftp()?.watts, "threshold_heart_rate_bpm": thresholdHeartRate()?.beatsPerMinute,
      "max_heart_rate_bpm": maxHeartRate()?.beatsPerMinute,
    ]
  }

  /// With every dated value as well.
  var detailedJSON: JSON {
    let entries: [JSON] = measurements.map {
      ["day": $0.day, "kind": $0.kind.rawValue, "sport": $0.sport?.rawValue, "value": $0.value]
    }
    return json.merging(["measurements": entries])
  }
}

extension Database {
  /// Saves an athlete, new or not, with these changes. They have the keys of `Athlete.json`. A mass
  /// or a limit holds from `day`, or today, and a limit is for `sport`, or cycling.
  package func save(_ athlete: Athlete, with changes: Changes) throws -> Athlete {
    let kinds = Athlete.Measurement.Kind.allCases
    try changes.check(
      keys: ["name", "birth_date", "sex", "height_m", "units", "sport", "day"]
        + kinds.map(\.rawValue))
    var athlete = athlete
    if changes.has("name") { athlete.name = try changes.text("name") ?? "" }
    if changes.has("birth_date") { athlete.birthDay = try changes.day("birth_date") }
    if changes.has("sex") { athlete.sex = try changes.choice("sex") }
    if changes.has("height_m") { athlete.heightMetres = try changes.number("height_m") }
    athlete.units = try changes.choice("units") ?? athlete.units
    let id = try save(athlete).id

    let sport = try changes.text("sport").map(Sport.init(parsing:)) ?? .cycling
    let day = try changes.day("day") ?? .today
    for kind in kinds {
      guard let value = try changes.number(kind.rawValue) else { continue }
      try record(Athlete.Measurement(kind, value, sport: sport, day: day), athleteId: id)
    }
    return try self.athlete(id: id)
  }
}
