import Training
import WatthouseBasics
import WatthouseCommandTable
import WatthouseHistoryService
import WatthouseSQLite
import WatthouseStore

extension Command {
  static var athletes: Command {
    Command("athletes", summary: "List the athletes") { invocation in
      for athlete in try await invocation.openSoundStore().read({ try $0.athletes() }) {
        invocation.emit(athlete.json, or: athlete.line)
      }
    }
  }

  static var addAthlete: Command {
    savingAthlete("athletes add", summary: "Add an athlete", keys: AthleteKey.all) { _, name in
      Athlete(name: name)
    }
  }

  static var setAthlete: Command {
    let rename = AthleteKey(json: "name", flag: Flag("rename", "NAME", help: "A new name"))
    return savingAthlete(
      "athletes set", summary: "Change an athlete, or record a weight or a limit",
      keys: [rename] + AthleteKey.all
    ) { try $0.athlete(named: $1) }
  }

  private static func savingAthlete(
    _ name: String, summary: String, keys: [AthleteKey],
    find: @escaping @Sendable (Database, String) throws -> Athlete
  ) -> Command {
    Command(name, arguments: ["NAME"], summary: summary, flags: keys.map(\.flag)) { invocation in
      var values: [String: JSON] = [:]
      for key in keys {
        values[key.json] =
          try key.isNumber
          ? invocation.number(key.flag, in: 0...10_000).map(JSON.number)
          : invocation.string(key.flag).map(JSON.string)
      }
      let changes = Changes(values)
      let athlete = try await Store(folder: invocation.dataFolder).write {
        try $0.save(find($0, invocation.arguments[0]), with: changes)
      }
      invocation.emit(athlete.json, or: athlete.line)
    }
  }
}

/// A flag, and the key of the HTTP API that it sets.
private struct AthleteKey {
  let json: String
  let flag: Flag
  var isNumber = false

  static var all: [AthleteKey] {
    let numbers = [
      ("ftp_w", Flag("ftp", "W", help: "Functional threshold power")),
      ("mass_kg", Flag("mass", "KG", help: "The rider's weight")),
      ("threshold_heart_rate_bpm", Flag("threshold-heart-rate", "BPM", help: "For the zones")),
      ("max_heart_rate_bpm", Flag("max-heart-rate", "BPM", help: "For zones, with no threshold")),
      ("height_m", Flag("height", "METRES", help: "The rider's height")),
    ]
    let texts = [
      ("day", Flag("day", "DATE", help: "When the weight and limits hold from (default: today)")),
      ("sport", Flag("sport", "SPORT", help: "The sport of the limits (default: cycling)")),
      ("birth_date", Flag("born", "DATE", help: "The birth date, like 1990-01-31")),
      ("sex", Flag("sex", "SEX", help: "female, male or other")),
      ("units", Flag("units", "UNITS", help: "metric or imperial, for what people read")),
    ]
    return numbers.map { AthleteKey(json: $0, flag: $1, isNumber: true) }
      + texts.map { AthleteKey(json: $0, flag: $1) }
  }
}

extension Athlete {
  fileprivate var line: String {
    let (kilograms, unit) = units == .metric ? (1, " kg") : (0.45359237, " lb")
    let sports = Set(measurements.filter { $0.kind == .ftp }.compactMap(\.sport?.rawValue)).sorted()
    let ftps = sports.compactMap { sport in
      ftp(for: Sport(rawValue: sport)).map { "\(sport) FTP \($0.watts.text(places: 0)) W" }
    }
    let weight = mass().map { [($0.kilograms / kilograms).text(places: 1) + unit] } ?? []
    return name + ": " + (weight + (ftps.isEmpty ? ["no FTP yet"] : ftps)).joined(separator: ", ")
  }
}
