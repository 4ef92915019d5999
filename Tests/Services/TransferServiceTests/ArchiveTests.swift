import Testing
import Training
import WatthouseBasics
import WatthouseRouting
import WatthouseStore
import WatthouseTrainingFiles

@testable import WatthouseTransferService

/// All that a person can have entered or chosen about an activity.
private struct Entered: Equatable {
  let name: String?
  let sport: Sport
  let start: Int?
  let seconds: Int
  let metres: Double?
  let entries: ActivityEntries
  let stands: Bool

  init(_ record: ActivityRecord) {
    let summary = record.summary
    (name, sport, start) = (summary.name, summary.sport, summary.start)
    (seconds, metres) = (summary.movingSeconds, summary.distanceMetres)
    (entries, stands) = (record.entries, record.duplicateOf == nil)
  }
}

extension TestService {
  fileprivate var entered: [Entered] {
    get async throws {
      try await history.filter(\.origin.counts).map(Entered.init)
        .sorted { ($0.start ?? 0, $0.name ?? "") < ($1.start ?? 0, $1.name ?? "") }
    }
  }

  func export() async throws -> String {
    let path = folder.path + "/all.zip"
    _ = try await ActivityArchive.write(athleteId: 1, from: store, to: path)
    return path
  }

  @discardableResult
  fileprivate func add(_ activity: Activity, entries: ActivityEntries = .init()) async throws
    -> String
  {
    let file = OriginalFile(name: "a.fit", bytes: try RideFormat.fit.write(activity))
    return try await store.add(activity, original: file, entries: entries).id
  }
}

private func recording(day: Int, named name: String, lateBy seconds: Int = 0, hasPower: Bool = true)
  -> Activity
{
  var activity = ride(day: day)
  (activity.name, activity.start) = (name, noon + day * 86_400 + seconds)
  for index in activity.samples.indices {
    activity.samples[index].heartRateBpm = 140
    if !hasPower { activity.samples[index].watts = nil }
  }
  return activity
}

@Test func allThatWasEnteredComesBackFromAnExport() async throws {
  let (old, new) = (try TestService(), try TestService())
  await old.finishRide(name: "=1+1")
  await old.finishRide(.demo)
  var entries = ActivityEntries(
    notes: "Knee \\\"hurt\\\",\nat the top", perceivedEffort: 7, ownFTP: Power(watts: 222))
  entries.test = FTPTest(.ramp, ftp: Power(watts: 251), isAccepted: true)
  let edited = try await old.add(recording(day: 1, named: "Before"), entries: entries)
  // The poorer recording is chosen, and begins later, so it is exported after the richer.
  let poorer = try await old.add(recording(day: 2, named: "Watch", lateBy: 2, hasPower: false))
  try await old.add(recording(day: 2, named: "Trainer"))
  try await old.store.write { records in
    var record = try records.record(id: edited)
    (record.summary.name, record.summary.sport) = ("Hill, \"hard\"", .rowing)
    try records.update(record)
    try records.chooseRecording(id: poorer)
    var walk = Activity(name: "Dog", start: noon + 3 * 86_400, sport: .walking)
    walk.totals = Activity.Totals(seconds: 1800)
    walk.totals?.distanceMetres = 2500
    _ = try records.addTyped(walk, athleteId: 1, entries: ActivityEntries(perceivedEffort: 2))

    var athlete = try records.athlete(id: 1)
    (athlete.name, athlete.units, athlete.sex) = ("Ann", .imperial, .female)
    athlete.chosenAreas = [.heartRate, .cycling]
    let reading = MorningReading(restingBpm: 51, rmssdMs: 62.5, isDoubtful: true)
    try records.add(DatedReading(reading, on: CalendarDay(unixTime: noon)), athleteId: 1)
    (athlete.birthDay, athlete.heightMetres) = (CalendarDay(number: 5000), 1.7)
    try records.save(athlete)
    var boxer = try records.addBoxer(athleteId: 1)
    (boxer.stance, boxer.group, boxer.notes) = (.southpaw, "Seniors", "Drops the left")
    try records.save(boxer)
    for (index, kind) in Athlete.Measurement.Kind.allCases.enumerated() {
      let day = CalendarDay(number: 19_000 + index)
      try records.record(.init(kind, 80, sport: .rowing, day: day), athleteId: 1)
    }
  }

  let path = try await old.export()
  let report = try await new.importing(path)
  #expect(report.added == [.activity: 5] && report.problems == [])
  #expect(try await new.entered == old.entered)
  let boxer = try await new.store.read { try $0.boxer(athleteId: 1) }
  #expect(
    [boxer?.stance?.rawValue, boxer?.group, boxer?.notes] == [
      "southpaw", "Seniors", "Drops the left",
    ])
  let athletes = (
    try await old.store.read { try $0.athletes() }, try await new.store.read { try $0.athletes() }
  )
  #expect(athletes.0 == athletes.1)
  let readings = try await new.store.read { try $0.morningReadings(athleteId: 1) }
  #expect(readings.map(\.reading) == [.init(restingBpm: 51, rmssdMs: 62.5, isDoubtful: true)])
  for test in [old, new] {
    let again = try await test.importing(path)
    #expect(again.added.isEmpty && again.entries.count == 0 && again.duplicates == 5)
  }
  #expect(try await new.entered == old.entered)
}

/// As the first format is written. It must read for ever.
private let manifest = """
  {"format":1,"athlete":{"name":"Ann","units":"metric","height_metres":1.7,"values":[
  {"day":"2024-01-01","kind":"ftp_w","sport":"cycling","value":240},
  {"day":"2024-01-01","kind":"mass_kg","value":60}]},
  "activities":[{"file":"activities/a.fit","start":1704110400,"name":"Test","sport":"cycling",
  "setting":"indoor","is_power_estimated":true,"entries":{"notes":"Hard","perceived_effort":9,
  "own_ftp":{"watts":222},"is_chosen":false,"is_separate":true,"is_typed":false,
  "test":{"kind":"ramp","ftp":{"watts":251},"is_accepted":true}}},
  {"start":1704000000,"sport":"boxing","setting":"indoor","is_power_estimated":false,
  "totals":{"seconds":600},"entries":{"is_chosen":false,"is_separate":false,"is_typed":true}}]}
  """

@Test func readsTheFirstFormatAndReplacesNoValueOfTheAthletes() async throws {
  let test = try TestService()
  let day = CalendarDay(unixTime: noon)
  try await test.store.write { try $0.record(.init(.ftp, 300, day: day), athleteId: 1) }
  let archive = try zipped(["activities/a.fit": fit(), "watthouse.json": Array(manifest.utf8)])
  let report = try await test.importing(test.folder.write(archive, to: "a.zip"))
  #expect(report.problems == [] && report.entries.datedValues == 1)
  let (history, athlete) = (
    try await test.history, try await test.store.read { try $0.athlete(id: 1) }
  )
  #expect((athlete.name, athlete.ftp()?.watts, athlete.mass()?.kilograms) == ("Rider", 300, 60))
  #expect(history.map(\.origin) == [.imported, .typed] && history[0].isPowerEstimated)
  #expect((history[0].ownFTP?.watts, history[0].test?.ftp.watts) == (222, 251))
}

@Test(arguments: [
  (#""format":1"#, #""format":2"#, "newer Watthouse"), ("}]}", "", "not valid JSON"),
  (#""value":240"#, #""value":24000"#, "FTP must be"),
  (#""seconds":600"#, #""seconds":-1"#, "time"),
])
func aFaultyManifestIsNamedAndTheFilesStillCome(old: String, new: String, words: String)
  async throws
{
  let test = try TestService()
  let text = manifest.replacing(old, with: new)
  let archive = try zipped(["activities/a.fit": fit(), "watthouse.json": Array(text.utf8)])
  let report = try await test.importing(test.folder.write(archive, to: "a.zip"))
  #expect(report.failed == 1 && report.problems[0].contains(words), "\(report.problems)")
  #expect(try await test.history.contains { $0.summary.start == noon })
}

@Test func takesOnlyTheLegOfAMultisportFileThatIsMeant() {
  let legs = [ride(day: 0), ride(day: 1), ride(day: 2)]
  #expect(ActivityDetails(start: noon + 86_402).pick(from: legs) == [legs[1]])
  #expect(ActivityDetails().pick(from: legs) == legs)
}
