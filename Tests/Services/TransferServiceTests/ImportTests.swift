import Glibc
import Testing
import WatthouseArchives
import WatthouseFileDecoding
import WatthouseRouting
import WatthouseStore
import WatthouseSystemCalls
import WatthouseTrainingFiles

@testable import WatthouseTransferService

private let zwo = Array(
  "<workout_file><workout><SteadyState Duration='60' Power='1'/></workout></workout_file>".utf8)
private let timedTrack = Array(
  """
  <gpx><trk><trkseg><trkpt lat="46" lon="10"><time>2023-05-01T10:00:00Z</time></trkpt>
  <trkpt lat="46.001" lon="10"><time>2023-05-01T10:00:05Z</time></trkpt></trkseg></trk></gpx>
  """.utf8)
private let stravaList = Array(
  """
  Aktivitäts-ID,Datum,Name,Art,Beschreibung,Zeit,Dateiname
  1,"1 Jan, 2024",<script>,Virtual Ride,"two
  lines",60,activities/1.fit.gz
  2,"1 May, 2023",Jog,Run,,5,activities/2.gpx
  """.utf8)

@Test func importsAnExportArchiveOnce() async throws {
  let (test, packed) = (try TestService(), Deflater.pack(try fit(), as: .gzip))
  let archive = try zipped([
    "export/activities/1.fit.gz": packed, "export/activities/2.gpx": timedTrack,
    "export/activities.csv": stravaList, "export/routes/2.gpx": timedTrack,
    "export/media/a.jpg": [0xFF, 0xD8, 0], "export/broken.fit": [1, 2, 3],
    "__MACOSX/._1.fit": [0], "uploads.zip": zipped(["x.zwo": zwo, "noname": fit(day: 1)]),
  ])
  let path = try test.folder.write(archive, to: "all.zip")

  let report = try await test.importing(path)
  #expect(report.added == [.activity: 3, .route: 1, .workout: 1])
  #expect([report.done, report.total, report.ignored, report.failed] == [8, 8, 1, 1])
  #expect(report.problems.first?.hasPrefix("all.zip/export/broken.fit: it is not FIT") == true)
  let history = try await test.history
  #expect(history.map(\.summary.name) == [nil, "<script>", "Jog"])
  #expect((history[1].setting, history[2].summary.sport) == (.virtual, .running))
  let original = try await test.send(.get, "/api/activities/\(history[1].id)/export/original")
  #expect(original.bytes == packed)

  let again = try await test.importing(path)
  #expect(again.added.isEmpty && again.duplicates == 5)
}

@Test func importsAnUnpackedExportWithALinkThatLoops() async throws {
  let test = try TestService()
  try Files.createFolder(test.folder.path + "/in/activities")
  try test.folder.write(stravaList, to: "in/activities.csv")
  try test.folder.write(timedTrack, to: "in/activities/2.gpx")
  symlink("..", test.folder.path + "/in/activities/up")
  let report = try await test.importing(test.folder.path + "/in")
  #expect(report.added == [.activity: 1] && report.duplicates + report.failed == 0)
  #expect(try await test.history.map(\.summary.name) == ["Jog"])
}

@Test func anArchiveWritesNoFileUnderTheNamesInIt() async throws {
  let test = try TestService()
  let inner = try zipped(["a.zwo": zwo])
  let archive = try zipped(["../out.zip": inner, "\(test.folder.path)/out.fit": fit()])
  let report = try await test.importing(test.folder.write(archive, to: "a.zip"))
  #expect(report.storedCount == 2)
  #expect(try Files.list(test.folder.path) == ["a.zip", "data"])
  #expect(try Files.list(test.store.path).filter { !$0.hasPrefix("watthouse.") } == [])
}

/// An archive of one file, whose size it misstates.
private func archive(stating size: UInt32) throws -> [UInt8] {
  var bytes = try zipped(["a": zwo])
  let field = bytes.count - 22 - 47 + 24
  bytes[field..<field + 4] = withUnsafeBytes(of: size.littleEndian, Array.init)[...]
  return bytes
}

@Test func refusesArchivesThatGrowTooMuch() async throws {
  let deep = try (0..<4).reduce(zwo) { inner, _ in try zipped(["z": inner]) }
  let cases: [([UInt8], String)] = [
    (try archive(stating: 1 << 30), "a.zip: the archive unpacks to over 256 MB"),
    (try archive(stating: 10), "a.zip/a: it is larger than the archive says"),
    (deep, "a.zip/z/z/z: archives are nested more than 3 deep"),
    (deep.dropLast(30), "a.zip: the zip archive is damaged or cut short"),
  ]
  let test = try TestService()
  for (bytes, message) in cases {
    let reply = try await test.send(.post, "/api/imports?name=a.zip", bytes)
    #expect(reply.status == 400 && reply.json["error"].string?.hasPrefix(message) == true)
  }
}

@Test func aFileThatIsNamedMustBeReadable() async throws {
  let test = try TestService()
  #expect(try await test.send(.post, "/api/imports?name=a.jpg", [0xFF, 0]).status == 400)
  let skipped = try await test.send(
    .post, "/api/imports?name=a.jpg&skip_unrelated=true", [0xFF, 0])
  #expect(skipped.json["ignored"].int == 1)
  let report = try await test.importing(test.folder.path + "/gone.fit")
  #expect(report.problems == ["gone.fit: it can't be read: no such file or directory"])
}

@Test func listsRealRidesForShortcuts() async throws {
  let test = try TestService()
  let id = await test.finishRide()
  await test.finishRide(.demo)
  let expected =
    #"{"workouts":[{"distance_km":0.6,"duration_min":1,"energy_kcal":12,"id":"\#(id)","#
    + #""name":"Ride","start":"2024-01-01T12:00:00Z","type":"Cycling"}]}"#
  #expect(try await test.send(.get, "/api/shortcuts/workouts").json.text == expected)
}

@Test(arguments: [("fit", 200), ("CSV", 200), ("gpx", 409), ("original", 404), ("doc", 404)])
func answersForEachFormat(format: String, status: Int) async throws {
  let test = try TestService()
  let id = await test.finishRide()
  #expect(try await test.send(.get, "/api/activities/\(id)/export/\(format)").status == status)
}

@Test func aPhonesTrackInAGarminExportIsAnActivity() async throws {
  let test = try TestService()
  let uploads = try zipped(["ann_123.gpx": timedTrack])
  let archive = try zipped([
    "DI_CONNECT/DI-Connect-Uploaded-Files/UploadedFiles_0-_Part1.zip": uploads
  ])
  let report = try await test.importing(test.folder.write(archive, to: "garmin.zip"))
  #expect(report.added == [.activity: 1])
}

@Test(arguments: [
  ("/home/a/one.zwo", "/home/a/one.zwo", nil), ("/spool/1", "Plans/Base/one.zwo", "Plans/Base"),
  ("/spool/1", "Pack.ZIP/Pack/../Week 1/one.zwo", "Pack/Week 1"),
])
func aWorkoutKeepsTheFoldersThatItCameIn(path: String, label: String, folder: String?) {
  #expect(ImportSource(path: path, label: label).libraryFolder == folder)
}
