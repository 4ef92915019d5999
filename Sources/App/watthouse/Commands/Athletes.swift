import Training
import WatthouseBasics
import WatthouseCommandTable
import WatthouseHistoryService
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
    Command("athletes add", arguments: ["NAME"], summary: "Add an athlete", flags: AthleteFlags.all)
    {
      invocation in
      let changes = try invocation.athleteChanges(name: invocation.arguments[0])
      let history = HistoryService(store: try Store(folder: invocation.dataFolder))
      let athlete = try await history.addAthlete(changes)
      invocation.emit(athlete.json, or: athlete.line)
    }
  }

  static var setAthlete: Command {
    let rename = Flag("rename", "NAME", help: "A new name")
    return Command(
      "athletes set", arguments: ["NAME"],
      summary: "Change an athlete, or record a weight or a limit",
      flags: [rename] + AthleteFlags.all
    ) { invocation in
      let changes = try invocation.athleteChanges(name: invocation.string(rename))
      let store = try Store(folder: invocation.dataFolder)
      let id = try await store.read { try $0.athlete(named: invocation.arguments[0]).id }
      let athlete = try await HistoryService(store: store).changeAthlete(id: id, changes)
      invocation.emit(athlete.json, or: athlete.line)
    }
  }

  static var acceptFTP: Command {
    Command(
      "athletes accept-ftp", arguments: ["ID"],
      summary: "Make the result of an activity's test the FTP from now on"
    ) { invocation in
      let history = HistoryService(store: try invocation.openSoundStore())
      let athlete = try await history.acceptTest(of: invocation.arguments[0])
      invocation.emit(athlete.json, or: athlete.line)
    }
  }
}

private enum AthleteFlags {
  static let ftp = Flag("ftp", "W", help: "Functional threshold power")
  static let mass = Flag("mass", "KG", help: "The rider's weight")
  static let threshold = Flag("threshold-heart-rate", "BPM", help: "For zones and load")
  static let maximum = Flag("max-heart-rate", "BPM", help: "For zones and load")
  static let resting = Flag("resting-heart-rate", "BPM", help: "For load (default: 60)")
  static let height = Flag("height", "METRES", help: "The rider's height")
  static let day = Flag(
    "day", "DATE", help: "When the weight and limits hold from (default: today)")
  static let sport = Flag("sport", "SPORT", help: "The sport of the limits (default: cycling)")
  static let born = Flag("born", "DATE", help: "The birth date, like 1990-01-31")
  static let sex = Flag("sex", "SEX", help: "female, male or other")
  static let units = Flag("units", "UNITS", help: "metric or imperial, for what people read")
  static let areas = Flag(
    "areas", "AREA,...", help: "What the app shows: cycling, ergs, heart_rate, game, boxing")

  static let all = [
    ftp, mass, threshold, maximum, resting, height, day, sport, born, sex, units, areas,
  ]
}

extension Invocation {
  fileprivate func athleteChanges(name: String?) throws -> AthleteChanges {
    func amount(_ flag: Flag) throws -> Double? { try number(flag, in: 0...10_000) }
    var changes = AthleteChanges()
    changes.name = Change(ifGiven: name)
    changes.birthDate = Change(ifGiven: string(AthleteFlags.born))
    changes.sex = Change(ifGiven: string(AthleteFlags.sex))
    changes.heightM = Change(ifGiven: try amount(AthleteFlags.height))
    changes.units = string(AthleteFlags.units)
    changes.areas = string(AthleteFlags.areas)?.split(separator: ",").map(String.init)
    changes.ftpW = try amount(AthleteFlags.ftp)
    changes.massKg = try amount(AthleteFlags.mass)
    changes.thresholdHeartRateBpm = try amount(AthleteFlags.threshold)
    changes.maxHeartRateBpm = try amount(AthleteFlags.maximum)
    changes.restingHeartRateBpm = try amount(AthleteFlags.resting)
    (changes.sport, changes.day) = (string(AthleteFlags.sport), string(AthleteFlags.day))
    return changes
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
