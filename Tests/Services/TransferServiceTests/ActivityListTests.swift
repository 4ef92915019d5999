import Testing
import Training
import WatthouseRouting
import WatthouseStore
import WatthouseTestSupport

@testable import WatthouseTransferService

private let labels: [(Sport?, String)] = [
  (
    .cycling,
    "Ride|Gravel Ride|MountainBikeRide|Radfahrt|Mountainbikefahrt|Vélo|Sortie à vélo|VTT|Bicicleta|"
      + "Fietsrit|Pedalada|Ciclismo|Заезд|ライド|骑行|Jazda na rowerze|cycling"
  ),
  (
    .eBiking,
    "E-Bike Ride|EMountainBikeRide|E-Bike-Radfahrt|Vélo électrique|Bicicleta eléctrica|E-fietsrit|"
      + "Pedalada de bicicleta elétrica|Заезд на электровелосипеде|e_biking"
  ),
  (
    .running,
    "Run|Trail Run|Lauf|Course à pied|Carrera|Corsa|Corrida em trilha|Hardloopsessie|Забег"
  ),
  (.walking, "Walk|Spaziergang|Marche|Caminata|Caminhada|Camminata|Wandeling"),
  (.hiking, "Hike|Wandern|Randonnée|Senderismo|Trilha"),
  (.rowing, "Rowing|VirtualRow|Rudern|Aviron|Remo|Canottaggio|Roeien"),
  (.swimming, "Swim|OpenWaterSwim|Schwimmen|Natation|Natación|Zwemmen"),
  (.strength, "Weight Training|Gewichtstraining|Entrenamiento con pesas|Musculação|Krachttraining"),
  (.generic, "Nordic Ski|Skilanglauf|Kajak fahren|Bicicleta elíptica|Caminhada com raquetes|Yoga"),
  (nil, "Workout|Training|Entrenamiento|generic|Pyöräily"),
]

@Test(arguments: labels)
func knowsTypesInStravasLanguages(sport: Sport?, labels: String) {
  for label in labels.split(separator: "|") {
    #expect(ActivityType(String(label)).sport == sport, "\(label)")
  }
}

@Test(arguments: [
  ("Lauf", Sport.cycling, Sport.running), ("Ride", .eBiking, .eBiking),
  ("Ride", .generic, .cycling),
  ("Nordic Ski", .cycling, .generic), ("Crossfit", .strength, .strength),
  ("Workout", .cycling, .cycling),
])
func theListsTypeCorrectsTheFiles(label: String, recorded: Sport, expected: Sport) {
  #expect(ActivityType(label).sport(recorded: recorded) == expected)
}

@Test(arguments: [
  "Jan 31, 2024, 6:05:00 PM", "Jan 31, 2024, 6:05:00\u{202F}PM", "31 Jan 2024, 18:05:00",
  "31.01.2024, 18:05:00", "31 janv. 2024 à 18:05:00", "31 ene 2024, 6:05:00 p. m.",
  "31 de jan. de 2024 18:05:00", "31 янв. 2024 г., 18:05:00", "2024/01/31 18:05:00",
  "2024年1月31日 下午6:05:00", "2024-01-31T18:05:00Z", "1/31/2024 18:05", "31/01/2024 18:05",
])
func readsDatesAsEachLanguageSpellsThem(text: String) {
  #expect(ListDate.unixTime(text) == 1_706_724_300)
}

@Test func readsMidnightAndRefusesWhatIsUnclear() {
  #expect(ListDate.unixTime("Jan 1, 2024, 12:00:00 AM") == noon - 43_200)
  #expect(ListDate.unixTime("Jan 1, 2024, 12:00:00 PM") == noon)
  for text in ["01/02/2024 10:00", "Feb 30, 2024, 1:00:00 PM", "Jan 1, 2024", "45322.75", ""] {
    #expect(ListDate.unixTime(text) == nil, "\(text)")
  }
}

/// A table with the 44 first columns of Strava's, whose headings are in no known language.
private func table(_ rows: [Int: String]..., separator: String = ",") -> [UInt8] {
  let repeats = [15: 5, 17: 6, 30: 7, 37: 8]
  let headings = (0..<44).map { "Heading \(repeats[$0] ?? $0)" }
  let lines = [headings] + rows.map { row in (0..<44).map { row[$0] ?? "" } }
  return Array(lines.map { $0.joined(separator: separator) }.joined(separator: "\n").utf8)
}

@Test(arguments: [",", ";", "\t"])
func aRowWithNoFileBecomesAnActivityOfTotals(separator: String) async throws {
  let test = try TestService()
  let list = table(
    [
      0: "1", 1: #""01.01.2024, 12:00:00""#, 2: "Band", 3: "Lauf", 4: #""Mit \"Tempo\", kurz""#,
      5: "1900", 6: #""5,00""#, 10: "Knie", 15: "1900.0", 16: "1800.0", 17: "5000.0", 20: "12.0",
      31: "150.0", 34: "400.0", 43: "6.0",
    ], [0: "2", 1: "01/02/2024 10:00", 2: "Unclear", 3: "Lauf", 5: "60", 15: "60"],
    separator: separator)
  let report = try await test.importing(test.folder.write(list, to: "activities.csv"))
  #expect(report.problems.count == 1 && report.problems[0].contains("write its date \"01/02/2024"))
  let history = try await test.history
  let (record, summary) = (try #require(history.first), try #require(history.first).summary)
  #expect((history.count, summary.start, summary.sport) == (1, noon, .running))
  #expect((summary.movingSeconds, summary.distanceMetres, summary.ascentMetres) == (1800, 5000, 12))
  #expect((summary.averageHeartRateBpm, summary.kilocalories) == (150, 400))
  #expect((record.notes, record.perceivedEffort) == ("Mit \"Tempo\", kurz\n\nKnie", 6))
}

@Test func aListDescribesFilesThatAreSentAfterIt() async throws {
  let test = try TestService()
  try await test.send(.post, "/api/imports?name=2.fit", fit(day: 1))
  let list = table(
    [0: "1", 2: "Uphill", 3: "Pyöräily", 12: "activities/1.fit.gz"],
    [0: "2", 2: "To work", 3: "Vélo électrique", 4: "Late", 12: "activities/2.fit.gz"])
  let answer = try await test.send(.post, "/api/imports?name=activities.csv", list).json
  #expect(answer["listed"].int == 2)
  let first = try await test.send(.post, "/api/imports?name=1.fit", fit()).json
  #expect(first["problems"].elements.first?.string?.contains("\"Pyöräily\" is unknown") == true)
  // This one came once without the list.
  try await test.send(.post, "/api/imports?name=activities/2.fit", fit(day: 1))
  let history = try await test.history
  #expect(history.map(\.summary.name) == ["To work", "Uphill"])
  #expect((history[0].summary.sport, history[0].notes) == (.eBiking, "Late"))
}

@Test func saysWhenAListCannotBeRead() async throws {
  let test = try TestService()
  let cases = [
    ("1|x|Name|Ride||activities/1.fit", 400), ("Activity Type,Date,Title,Distance,Time", 200),
  ]
  for (text, status) in cases {
    let target = "/api/imports?name=Activities.csv&skip_unrelated=true"
    #expect(try await test.send(.post, target, text.utf8).status == status)
  }
}

@Test func noTableCanTrap() {
  var random = SeededRandom(seed: 14)
  let sound = table([0: "1", 1: #""Jan 1, 2024, 1:00:00 PM""#, 3: "Run", 15: "60", 16: "1e18"])
  #expect(ActivityList(bytes: sound).contents.count == 1)
  let pieces = Array("\",;\\\n0919e-./: ".utf8)
  for _ in 0..<300 {
    var bytes = sound
    for _ in 0..<4 {
      let place = Int.random(in: bytes.count - 90..<bytes.count, using: &random)
      bytes[place] = pieces.randomElement(using: &random) ?? 0
    }
    #expect(ActivityList(bytes: bytes).contents.files.isEmpty)
  }
}
