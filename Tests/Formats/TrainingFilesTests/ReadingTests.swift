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

@Test func mergesSortsAndDropsStrayRecords() throws {
  let messages = [
    record(2), record(0), record(1), record(0, FITRecord.heartRate, 120), record(900 * 86_400),
  ]
  let bytes = FITFile(messages: messages).bytes
  let samples = try activities(in: bytes)[0].samples
  #expect(
    samples.map(\.second) == [0, 1, 2] && (samples[0].watts, samples[0].heartRateBpm) == (100, 120))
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
  (Array("<html></html>".utf8), "a.gpx: it is not FIT, TCX, GPX"),
]

@Test(arguments: refusals)
func namesTheFileAndTheCause(bytes: [UInt8], message: String) {
  let error = #expect(throws: FileError.self) { try TrainingFile(bytes: bytes, name: "a.gpx") }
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
      #expect(seconds.first == 0 && zip(seconds, seconds.dropFirst()).allSatisfy(<))
      #expect(
        try FITFile(bytes: RideFormat.fit.write(activity)).messages(.record).count == seconds.count)
    }
  }
}
