import Training
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseStore

/// The file in Watthouse's export that holds all that the user entered, for which activity files have
/// no place. Exports are kept for years, so its keys never change.
struct ExportManifest: Codable, Sendable {
  struct Entry: Codable, Sendable {
    /// Its path in the archive. One that was typed in has none.
    var file: String?
    /// The Unix time of its first sample.
    var start: Int?
    var name: String?
    var sport: Sport
    var setting: Activity.Setting
    var isPowerEstimated: Bool
    /// Only where there are no samples.
    var totals: Activity.Totals?
    var entries: ActivityEntries
  }

  struct Profile: Codable, Sendable {
    struct DatedValue: Codable, Sendable {
      var day: String
      /// A key of an athlete's JSON, like `ftp_w`.
      var kind: String
      var sport: Sport?
      var value: Double
    }

    struct Reading: Codable, Sendable {
      var day: String
      var reading: MorningReading
    }

    struct Boxing: Codable, Sendable {
      var stance: String?
      var group: String?
      var notes: String?
    }

    var name: String
    var birthDay: String?
    var sex: String?
    var heightMetres: Double?
    var units: String
    var areas: [String]?
    var values: [DatedValue]
    var morningReadings: [Reading]?
    var boxer: Boxing?
    var drillResults: [ExportedDrillResult]?
  }

  static let fileName = "watthouse.json"
  /// How the manifest of each boxer in a coach's export begins its name.
  static let boxerPrefix = "watthouse_boxer_"
  private static let currentFormat = 1

  private var format = Self.currentFormat
  var athlete: Profile
  var activities: [Entry] = []
  var gym: GymExport?
  /// Whether it is of one of the coach's boxers, and so not for the athlete who imports it.
  var isOfOtherAthlete: Bool?

  init(athlete: Athlete, in records: Records) throws {
    self.athlete = Profile(athlete)
    self.athlete.boxer = try records.boxer(athleteId: athlete.id).map {
      .init(stance: $0.stance?.rawValue, group: $0.group, notes: $0.notes)
    }
    self.athlete.morningReadings = try records.morningReadings(athleteId: athlete.id)
      .map { .init(day: "\($0.day)", reading: $0.reading) }
    let results = try records.exportedDrillResults(of: athlete.id)
    self.athlete.drillResults = results.isEmpty ? nil : results
  }

  init(bytes: [UInt8]) throws {
    struct Heading: Decodable { let format: Int }
    let text = String(fileBytes: bytes).utf8
    guard try JSON.decode(Heading.self, from: text).format <= Self.currentFormat else {
      throw FileError("it is from a newer Watthouse: upgrade, and import it again")
    }
    self = try JSON.decode(Self.self, from: text)
  }

  var contents: ExportContents {
    var contents = ExportContents()
    contents.manifest = self
    for entry in activities.prefix(ExportContents.mostActivities) {
      let details = ActivityDetails(
        name: entry.name, start: entry.start, entries: entry.entries, totals: entry.totals,
        exact: (entry.sport, entry.setting, entry.isPowerEstimated))
      if let file = entry.file {
        contents.files[ExportContents.key(for: file)] = details
      } else {
        contents.withoutFiles.append(details)
      }
    }
    return contents
  }

  /// Stores all but the activities. Another athlete's goes to the one of that name, who is added if
  /// need be.
  func fillIn(importerId: Int, in records: Records) throws -> ImportedEntries {
    var entries = try gym?.fillIn(records) ?? ImportedEntries()
    var id = importerId
    if isOfOtherAthlete == true {
      let found = try records.athletes().first { $0.name.lowercased() == athlete.name.lowercased() }
      id = try (found ?? records.save(Athlete(name: athlete.name))).id
      if found == nil { entries.boxers = 1 } else { entries.known += 1 }
    }
    entries.datedValues = try athlete.fillIn(athleteId: id, in: records)
    if let results = athlete.drillResults {
      entries.drillResults = try records.add(results, athleteId: id)
      entries.known += results.count - entries.drillResults
    }
    return entries
  }
}

extension ExportManifest.Profile {
  init(_ athlete: Athlete) {
    self.init(
      name: athlete.name, birthDay: athlete.birthDay?.description, sex: athlete.sex?.rawValue,
      heightMetres: athlete.heightMetres, units: athlete.units.rawValue,
      areas: athlete.chosenAreas?.map(\.rawValue),
      values: athlete.measurements.map {
        DatedValue(day: "\($0.day)", kind: $0.kind.rawValue, sport: $0.sport, value: $0.value)
      })
  }

  /// Gives an athlete what they lack of this, and returns how many dated values that was. Nothing of
  /// theirs is replaced, except the name and the units of one who has been told nothing yet.
  fileprivate func fillIn(athleteId: Int, in records: Records) throws -> Int {
    var athlete = try records.athlete(id: athleteId)
    if athlete.measurements.isEmpty, try records.records(athleteId: athleteId, limit: 1).isEmpty {
      let isFree = try !records.athletes().contains { $0.name.lowercased() == name.lowercased() }
      if isFree, athlete.name == Self.firstAthleteName { athlete.name = name }
      athlete.units = Athlete.Units(rawValue: units) ?? athlete.units
    }
    athlete.birthDay = athlete.birthDay ?? birthDay.flatMap { CalendarDay($0) }
    athlete.sex = athlete.sex ?? sex.flatMap { Sex(rawValue: $0) }
    athlete.heightMetres = athlete.heightMetres ?? heightMetres
    let known = (areas ?? []).compactMap(Athlete.Area.init(rawValue:))
    if athlete.chosenAreas == nil, !known.isEmpty { athlete.chosenAreas = known }
    try records.save(athlete)
    if let boxer {
      var own = try records.addBoxer(athleteId: athleteId)
      own.stance = own.stance ?? boxer.stance.flatMap { Boxer.Stance(rawValue: $0) }
      (own.group, own.notes) = (own.group ?? boxer.group, own.notes ?? boxer.notes)
      try records.save(own)
    }

    func slot(_ entry: Athlete.Measurement) -> Athlete.Measurement {
      Athlete.Measurement(entry.kind, 0, sport: entry.sport ?? .cycling, day: entry.day)
    }
    var taken = Set(athlete.measurements.map(slot))
    var count = 0
    for dated in values.prefix(Self.mostValues) {
      guard let kind = Athlete.Measurement.Kind(rawValue: dated.kind),
        let day = CalendarDay(dated.day)
      else {
        throw FileError(
          "\"\(dated.kind.prefix(40))\" on \"\(dated.day.prefix(40))\" is no dated value")
      }
      let entry = Athlete.Measurement(kind, dated.value, sport: dated.sport ?? .cycling, day: day)
      guard taken.insert(slot(entry)).inserted else { continue }
      try records.record(entry, athleteId: athleteId)
      count += 1
    }
    let days = Set(try records.morningReadings(athleteId: athleteId).map(\.day))
    for entry in (morningReadings ?? []).prefix(Self.mostValues) {
      guard let day = CalendarDay(entry.day) else {
        throw FileError("a morning reading's day, \"\(entry.day.prefix(40))\", is no date")
      }
      guard !days.contains(day) else { continue }
      try records.save(DatedReading(entry.reading, on: day), athleteId: athleteId)
    }
    return count
  }

  /// What a new data folder calls its one athlete.
  private static let firstAthleteName = "Rider"
  private static let mostValues = 50_000
}
