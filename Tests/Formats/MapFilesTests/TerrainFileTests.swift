import Testing
import Training
import WatthouseArchives
import WatthouseMapFiles
import WatthouseRoads
import WatthouseSystemCalls
import WatthouseTestSupport

@Suite struct TerrainFileTests {
  /// Level at 0 but for the four points round 43.7311° N, 7.4203° E.
  private static let square: [UInt8] = {
    var bytes = [UInt8](repeating: 0, count: 2_884_802)
    bytes.replaceSubrange(774_452..<774_456, with: [0, 58, 0, 52])
    bytes.replaceSubrange(776_854..<776_858, with: [0, 60, 0, 58])
    return bytes
  }()

  private func read(_ bytes: [UInt8], name: String, zippedAs entries: [String] = []) throws
    -> Terrain
  {
    let folder = try TemporaryFolder()
    let path = folder.path + "/upload"
    if entries.isEmpty {
      try Files.write(bytes, to: path)
    } else {
      let writer = try ZipWriter(path: path)
      for entry in entries { try writer.add(bytes, name: entry) }
      try writer.finish()
    }
    return try Terrain(path: path, name: name)
  }

  @Test func readsPlainGzippedAndZipped() throws {
    let place = Position(latitude: 43.7311, longitude: 7.4203)
    let terrains = [
      try read(Self.square, name: "n43e007 (1).hgt"),
      try read(Deflater.pack(Self.square, as: .gzip), name: "N43E007.hgt.gz"),
      try read(
        Self.square, name: "a.zip", zippedAs: ["K32/N43E007.hgt", "__MACOSX/._N43E007.hgt"]),
    ]
    for terrain in terrains { #expect(abs((terrain.height(at: place) ?? 0) - 58.18) < 0.01) }
    let southWest = try read(Self.square, name: "S13W078.hgt")
    #expect(Array(southWest.squares.keys) == [Cell(x: -78, y: -13)])
  }

  @Test func namesWhatIsWrong() {
    let packed = Deflater.pack(Self.square, as: .gzip)
    let faults: [([UInt8], String, [String], String)] = [
      ([], "N43E007.hgt", [], "empty"),
      (Array(Self.square.dropLast()), "N43E007.hgt", [], "cut short"),
      (Array(packed.prefix(100)), "N43E007.hgt.gz", [], "cut short"),
      (Self.square, "monaco.hgt", [], "like N43E007.hgt"),
      ([UInt8](repeating: 0x55, count: 2_884_802), "N43E007.hgt", [], "not those of any land"),
      ([1], "a.zip", ["notes.txt"], "no .hgt file"),
      ([1], "a.zip", (1...7).map { "N43E00\($0).hgt" }, "the limit is 6"),
    ]
    for (bytes, name, entries, cause) in faults {
      var message = ""
      do { _ = try read(bytes, name: name, zippedAs: entries) } catch { message = "\(error)" }
      #expect(message.contains(cause) && message.contains(name))
    }
  }
}
