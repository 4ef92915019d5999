import FIT
import Testing
import Training
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseFileReaders
import WatthouseTestSupport
import WatthouseTrainingFiles

private func record(
  _ second: Int, _ field: FITField<Double> = FITRecord.power, _ value: Double = 100
)
  -> FITMessage
{
  FITMessage(.record) {
    $0[.timestamp] = noon + second
    $0[field] = value
  }
}

private func gpx(_ body: String) -> [UInt8] { Array("<gpx>\n\(body)</gpx>".utf8) }

@Test func mergesAndSortsRecords() throws {
  let messages = [record(2), record(0), record(1), record(0, FITRecord.heartRate, 120)]
  let bytes = FITFile(messages: messages).bytes
  let samples = try activities(in: bytes)[0].samples
  #expect(samples.map(\.second) == [0, 1, 2])
  #expect((samples[0].watts, samples[0].heartRateBpm) == (100, 120))
  #expect(try TrainingFile(bytes: bytes, name: "a").warnings.count == 1)
}

@Test func gapsArePausesUnlessTheyAreTheRecordersHabit() throws {
  func read(_ seconds: [Int]) throws -> Activity {
    let records = seconds.map { record($0, FITRecord.distance, Double($0 * 10)) }
    return try activities(in: FITFile(messages: records).bytes)[0]
  }
  let smart = try read((0...100).map { $0 * 7 } + [1000])
  #expect(ActivitySummary(smart).movingSeconds == 702)
  #expect(smart.samples.prefix(3).map(\.distanceMetres) == [0, 50, 70])
  #expect(try activities(in: RideFormat.fit.write(smart))[0].samples.count == smart.samples.count)

  let withStops = try read((0..<1200).filter { $0 % 60 < 50 })
  #expect(ActivitySummary(withStops).movingSeconds == 1000)
}

@Test func splitsAMultisportFile() throws {
  let sessions = [(0, 2, 0), (10, 4, 14)].map { start, sport, subSport in
    FITMessage(.session) {
      $0[FITSummary.session.startTime] = noon + start
      $0[FITSummary.session.sport] = sport
      $0[FITSummary.session.subSport] = subSport
    }
  }
  let records = (0..<15).map { record($0, FITRecord.distance, Double($0 * 10)) }
  let parts = try activities(in: FITFile(messages: sessions + records).bytes)
  #expect(parts.map(\.sport) == [.cycling, .rowing] && parts.map(\.start) == [noon, noon + 10])
  #expect(parts.map { $0.samples.last?.distanceMetres } == [90, 50])
}

@Test func aFileThatIsCutShortGivesWhatItHolds() throws {
  let whole = try RideFormat.fit.write(ride)
  let packed = Deflater.pack(whole, as: .gzip)
  for bytes in [Array(whole.prefix(whole.count / 2)), packed.dropLast(60)] {
    #expect(try TrainingFile(bytes: bytes, name: "a").warnings == ["\(FITWarning.cutShort)"])
    let read = try activities(in: bytes)[0]
    #expect(read.samples.count > 10 && read.sport == .cycling)
  }
}

@Test func timesAloneDoNotMakeAnActivity() throws {
  let bytes = gpx(
    "<trk><type>9</type><trkseg><trkpt lat='1' lon='2'><time>2024-01-01T12:00:00Z</time></trkpt></trkseg></trk>"
  )
  #expect(try activities(in: bytes).isEmpty)
  #expect(try activities(in: bytes, isRecorded: true).map(\.sport) == [.running])
}

private let routes: [(String, String, [Double])] = [
  (
    "<wpt lat='9' lon='9'><name>W</name></wpt><trk><trkseg><trkpt lat='1,5' lon='2'/></trkseg><trkseg/><trkseg><trkpt lon='2' lat='3'><name>P</name></trkpt></trkseg></trk>",
    "Col", [1.5, 3]
  ),
  (
    "<metadata><name>M</name><author><name>A</name></author></metadata><rte><rtept lat='1' lon='2'><extensions><gpxx:rpt lat='2' lon='2'/></extensions></rtept><rtept lat='3' lon='2'/></rte>",
    "M", [1, 2, 3]
  ),
  (
    "<name>G</name><rte><name>R</name><rtept lat='9' lon='9'/></rte><trk><name>T</name><trkseg><trkpt lat='91' lon='2'/><trkpt lat='1' lon='2'><time>soon</time></trkpt></trkseg></trk>",
    "T", [1]
  ),
]

@Test(arguments: routes)
func findsTheLineAndNameOfARoute(body: String, name: String, latitudes: [Double]) throws {
  let track = try Track(fileBytes: gpx(body), name: "maps/Col.GPX.gz")
  #expect((track.name, track.points.map(\.position.latitude)) == (name, latitudes))
}

private let refusals: [([UInt8], String)] = [
  ([], "a.gpx: the file is empty"),
  (gpx(""), "a.gpx: it has no points with a position"),
  (gpx("<trkpt lat='1' lon='2'><ele>1,234.5</ele></trkpt>"), "a.gpx, line 2: ele is \"1,234.5\""),
  (
    gpx("<trkpt lat='1' lon='2'><time>01/02/2024</time><hr>90</hr></trkpt>"),
    "a.gpx, line 2: the time \"01/02/2024\""
  ),
  (gpx("<trk>").dropLast(6), "a.gpx, line 2: the file is cut short"),
  (Array("<!DOCTYPE gpx [<!ENTITY a 'b'>]><gpx/>".utf8), "a.gpx: it defines its own XML entities"),
  (Array("<html></html>".utf8), "a.gpx: it is a web page"),
  (Array("<kml/>".utf8), "a.gpx: it is XML that starts with <kml>"),
  (Array("BZh91AY".utf8), "a.gpx: it is packed with bzip2"),
  (Array("words".utf8), "a.gpx: it is not FIT, TCX, GPX"),
  (
    Array("<TrainingCenterDatabase><Workouts><Workout/></Workouts></TrainingCenterDatabase>".utf8),
    "a.gpx: it is a workout in TCX"
  ),
]

@Test(arguments: refusals)
func namesTheFileAndTheCause(bytes: [UInt8], message: String) {
  let error = errorThrown(FileError.self) { try TrainingFile(bytes: bytes, name: "a.gpx") }
  #expect(error?.description.prefix(message.count) == message[...])
}

@Test func tellsUnrelatedFilesFromBrokenOnes() {
  let monitoring = FITFile(messages: [FITMessage(.fileID) { $0[FITFileID.type] = 32 }]).bytes
  #expect(throws: UnrelatedFile.self) { try TrainingFile(bytes: monitoring, name: "day.fit") }
  #expect(throws: UnrelatedFile.self) {
    try TrainingFile(bytes: [0xFF, 0xD8, 0xFF, 0], name: "a.jpg")
  }
}

@Test(arguments: [RideFormat.fit, .tcx, .gpx])
func whateverReadsFromADamagedFileCanBeWritten(format: RideFormat) throws {
  var (random, short) = (SeededRandom(seed: 4), ride)
  short.samples = Array(ride.samples[17..<23])
  let whole = try format.write(short)
  for _ in 0..<200 {
    for activity in (try? activities(in: random.damaging(whole))) ?? [] {
      let seconds = activity.samples.map(\.second)
      #expect(seconds.first ?? 0 == 0 && zip(seconds, seconds.dropFirst()).allSatisfy(<))
      #expect(
        try FITFile(bytes: RideFormat.fit.write(activity)).messages(.record).count == seconds.count)
    }
  }
}

@Test(arguments: [
  ("map.osm.bz2", "BZh91AY", "it is packed with bzip2"),
  ("a.txt", "- 10m 90", "\"90\" is not a target"),
])
func aFaultyFileIsNotTakenForAnUnrelatedOne(name: String, text: String, cause: String) {
  let error = errorThrown(FileError.self) {
    try TrainingFile(bytes: Array(text.utf8), name: name)
  }
  #expect(error?.cause.hasPrefix(cause) == true)
}

/// FIT profile 21: the sport, the sub-sport, and what they are.
@Test(arguments: [
  (1, 0, "running"), (4, 1, "running"), (11, 0, "walking"), (4, 27, "walking"),
  (10, 20, "strength"),
  (4, 20, "strength"), (47, 0, "boxing"), (21, 0, "e_biking"), (2, 47, "e_biking"),
  (2, 6, "cycling"),
  (10, 26, "training"), (200, 0, "generic"),
])
func takesTheSportFromItsCodes(sport: Int, subSport: Int, name: String) throws {
  let session = session(sport: sport, subSport: subSport)
  let read = try activities(in: FITFile(messages: [record(0), session]).bytes)[0]
  #expect(read.sport.rawValue == name)
  #expect(try activities(in: RideFormat.fit.write(read))[0].sport == read.sport)
}

@Test(arguments: [
  ("EMountainBikeRide", "e_biking"), ("mountain_biking", "cycling"), ("WeightTraining", "strength"),
  ("strength_training", "strength"), ("Boxing", "boxing"), ("trail_running", "running"),
])
func takesTheSportFromItsLabel(label: String, name: String) {
  #expect(Sport(label: label)?.rawValue == name)
}

@Test(arguments: [(2, 260.0, 260), (2, nil, 240), (1, nil, nil)] as [(Int, Double?, Double?)])
func keepsTheStatedFTP(sport: Int, sessionWatts: Double?, expected: Double?) throws {
  let zones = FITMessage(.init(rawValue: 7)) { $0[FITField<Double>(3, .uint16)] = 240 }
  var session = session(sport: sport)
  session[FITSession.thresholdPower] = sessionWatts
  let read = try activities(in: FITFile(messages: [zones, record(0), session]).bytes)[0]
  #expect(read.statedFTP?.watts == expected)
}

@Test func mergesTheBeatsThatAStrapStored() throws {
  // The counter's low 12 bits wrap round between the anchor and the first beat.
  let origin = 7 * 4096 + 4000
  let anchor = FITMessage(.init(rawValue: 132)) {
    $0[.timestamp] = noon + 2
    $0[FITField<Int>(9, .uint32)] = origin
    $0[FITField<Int>(6, .uint8)] = 100
  }
  let ticks = [512, 1024, 1536, 2048].map { (origin + $0) & 0xFFF }
  let packed = [(ticks[0], ticks[1]), (ticks[2], ticks[3])].flatMap { first, second in
    [first & 0xFF, first >> 8 | (second & 0xF) << 4, second >> 4]
  }
  let beats = FITMessage(.init(rawValue: 132)) {
    $0[FITField<[Double]>(10, .byte)] = packed.map(Double.init)
    $0[FITField<[Double]>(6, .uint8)] = [110, 120, 130, 255]
  }
  let bytes =
    FITFile(messages: (0...10).map { record($0) }).bytes + FITFile(messages: [anchor, beats]).bytes
  let rates = try activities(in: bytes)[0].samples.map(\.heartRateBpm)
  #expect(rates == [nil, nil, 100, 115, 130, 130, 130, 130, 130, 130, nil])
}

@Test(arguments: [RideFormat.fit, .tcx])
func anActivityWithOnlyTotalsReadsAndWrites(format: RideFormat) throws {
  let laps = [(600, 5000, 120), (1200, 10_000, 150)].map { seconds, metres, rate in
    "<Lap><TotalTimeSeconds>\(seconds)</TotalTimeSeconds><DistanceMeters>\(metres)</DistanceMeters>"
      + "<Calories>200</Calories><AverageHeartRateBpm><Value>\(rate)</Value></AverageHeartRateBpm></Lap>"
  }
  let typed = try activities(in: tcx("<Id>2024-01-01T12:00:00Z</Id>" + laps.joined()))[0]
  for activity in [typed, try activities(in: format.write(typed))[0]] {
    let summary = ActivitySummary(activity)
    #expect(activity.samples.isEmpty && summary.start == noon && summary.sport == .cycling)
    #expect((summary.movingSeconds, summary.distanceMetres) == (1800, 15_000))
    #expect((summary.averageHeartRateBpm, summary.kilocalories) == (140, 400))
  }
}

/// A track along a meridian, from each point's second and metres.
private func track(_ points: [(Int, Double)], creator: String = "", inside: String = "") -> [UInt8]
{
  let body = points.map { second, metres in
    "<trkpt lat='\(north(metres).latitude)' lon='10'>"
      + "<time>\(ISO8601.text(unixTime: noon + second))</time>\(inside)</trkpt>"
  }
  return Array("<gpx creator='\(creator)'><trk><trkseg>\(body.joined())</trkseg></trk></gpx>".utf8)
}

@Test func tellsAPhonesTrackFromAPlannedOne() throws {
  var random = SeededRandom(seed: 5)
  var (metres, speed) = (0.0, 7.0)
  let ridden: [(Int, Double)] = (0..<300).map { second in
    speed = max(2, speed + Double(random.int(-3...3)) / 10)
    metres += speed
    return (second, metres)
  }
  let uneven = (0..<300).map { _ in
    metres += Double(random.int(3...60))
    return metres
  }
  let even = (0..<300).map { ($0 * 3, Double($0 * 20)) }
  for recorded in [
    track(ridden), track(even, creator: "StravaGPX iPhone"), track(even, inside: "<hdop>2</hdop>"),
  ] {
    #expect(try activities(in: recorded).count == 1)
    #expect(try Track(fileBytes: recorded, name: "a.gpx").points.count == 300)
  }
  let planned = [
    even, uneven.map { (Int($0 / 7), $0) }, Array(zip(0..., uneven)),
    even.map { (Int($1 / 6.3), $1) },
  ]
  for points in planned { #expect(try activities(in: track(points)).isEmpty) }
}

@Test func tracksThatAreWeeksApartAreSeparateActivities() throws {
  let tracks = ["01", "20"].map {
    "<trk><trkpt lat='1' lon='2'><time>2024-01-\($0)T12:00:00Z</time><bpm>90</bpm></trkpt></trk>"
  }
  #expect(try activities(in: gpx(tracks.joined())).map(\.start) == [noon, noon + 19 * 86_400])
}

@Test func readsEachTimeInItsOwnZone() throws {
  let times = ["12:00:01.9Z", "12:00:02Z", "12:00:03-00:01", "12:01:04.5Z"].map {
    "<trkpt lat='1' lon='2'><time>2024-01-01T\($0)</time><hr>undefined</hr><cad>9</cad></trkpt>"
  }
  #expect(try activities(in: gpx(times.joined()))[0].samples.map(\.second) == [0, 1, 62, 63])
}

@Test(arguments: [0, 2, 4])
func aRouteWithSensorValuesKeepsThePointsBeforeTheFirst(firstBeat: Int) throws {
  let points = (0..<5).map { index in
    "<trkpt lat='46.000\(index)' lon='7'><time>2024-01-01T12:00:0\(index)Z</time>"
      + (index < firstBeat ? "" : "<extensions><hr>120</hr></extensions>") + "</trkpt>"
  }
  let bytes = Array("<gpx><trk><trkseg>\(points.joined())</trkseg></trk></gpx>".utf8)
  let latitudes = try Track(fileBytes: bytes, name: "a.gpx").points.map(\.position.latitude)
  #expect(latitudes == [46, 46.0001, 46.0002, 46.0003, 46.0004])
}
