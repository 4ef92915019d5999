import FitnessUnits
import Testing
import Training
import WatthouseArchives
import WatthouseBasics
import WatthouseFileDecoding
import WatthouseMapFiles
import WatthouseRoads
import WatthouseTestSupport

let tee = osm(grid, way([1, 2, 3]), way([2, 5]))

let sameMaps: [[UInt8]] = [
  tee,
  osm(way([1, 2, 3]), way([2, 5]), grid),
  osm(
    #"<node id="20" lat="0" lon="0"/>"#, grid, way([20, 2, 2, 3]), way([2, 5, 77, 8]), way([3, 2])),
  osm(
    grid, way([1, 2, 3]), way([2, 5]),
    way([5, 8]).replacing("<way", with: #"<way action="delete""#)),
  osm(
    way([1, 2, 3]), grid.replacing(#"id="5""#, with: #"id="50""#),
    way([2, 5]).replacing(#"ref="5""#, with: #"ref="5" lat="0.001" lon="0.001""#)),
  Deflater.pack(tee, as: .gzip),
  pbf,
  pbfHeader + block("Other", [1, 2, 3])
    + block("OSMData", field(3, Deflater.pack(pbfData, as: .zlib))),
]

let refusals: [([UInt8], String)] = [
  ([], "test.osm: the file is empty"),
  (osm(), "the map is empty"),
  (pbfHeader, "the map is empty"),
  (osm(way([1, 2])), "no street that a bicycle may use"),
  (Array(tee.dropLast(9)), "cut short"),
  (Array(pbf.dropLast(9)), "cut short"),
  (Array("<gpx/>".utf8), "starts with <gpx>"),
  (Array("hello".utf8), "not an OpenStreetMap extract"),
  (Array("BZh91AY".utf8), "bunzip2"),
  (osm(#"<node id="1" lat="91" lon="0"/>"#), "line 2: node 1 is not on the globe"),
  (osm(#"<node id="1" lat="north" lon="0"/>"#), "node 1 needs numbers"),
  (osm(grid, way([1, 2]), "<remark>runtime error: Query timed out</remark>"), "server gave up"),
  (pbfHeader + block("OSMData", field(7, [1])), "Zstandard"),
  (pbfHeader + block("OSMData", field(3, [1, 2, 3])), "is damaged"),
  (pbfHeader + [0xFF, 0xFF, 0xFF, 0xFF], "is damaged"),
  (block("OSMHeader", field(1, field(4, "HistoricalInformation".utf8))), "HistoricalInformation"),
]

@Suite struct MapFileTests {
  @Test(arguments: sameMaps.indices)
  func readsTheSameMapHoweverItIsWritten(index: Int) throws {
    let summary = try read(sameMaps[index], as: "maps/old-town-latest.osm.pbf").summary.json
    #expect(summary == ["kind": "streets", "name": "Old Town", "junctions": 1, "distance_m": 334])
  }

  @Test(arguments: refusals.indices)
  func namesTheCauseOfARefusal(index: Int) {
    #expect(refusal(refusals[index].0).contains(refusals[index].1))
  }

  @Test(arguments: [
    ("highway=primary_link", true), ("highway=track", true), ("highway=service", true),
    ("highway=footway bicycle=yes", true),
    ("highway=residential access=no bicycle=designated", true),
    ("highway=path access=no vehicle=yes", true), ("highway=footway", false),
    ("highway=motorway bicycle=yes", false), ("highway=steps bicycle=yes", false),
    ("highway=pedestrian bicycle=yes area=yes", false),
    ("highway=primary bicycle=use_sidepath", false),
    ("highway=trunk motorroad=yes", false), ("highway=residential access=private", false),
    ("highway=service service=driveway", false), ("railway=rail", false),
  ])
  func knowsWhereABicycleMayGo(tags: String, isRideable: Bool) throws {
    let summary = try read(osm(grid, way([1, 2, 3]), way([2, 5], tags))).summary.json
    #expect(summary["junctions"].int == (isRideable ? 1 : 0))
  }

  @Test(arguments: [
    ("", "both"), ("oneway=yes", "east"), ("oneway=-1", "west"), ("junction=roundabout", "east"),
    ("junction=roundabout oneway=no", "both"), ("oneway=yes oneway:bicycle=no", "both"),
    ("oneway=yes cycleway:left=opposite_lane", "both"), ("oneway:bicycle=-1", "west"),
  ])
  func knowsOneWayStreets(tags: String, direction: String) throws {
    let map = osm(grid, way([1, 4, 5]), way([5, 2]), way([1, 2], "highway=road name=It " + tags))
    let street = try #require(features(map).first { $0["name"].string == "It" })
    let xs = street["line_m"].elements.compactMap { $0.elements[0].double }
    #expect(
      (street["one_way"].bool != true ? "both" : xs[0] < xs[1] ? "east" : "west") == direction)
  }

  @Test func drawsBuildingsParksAndLakesOfSeveralWays() throws {
    let lake =
      #"<relation id="1"><member type="way" ref="7" role="outer"/><member type="way" ref="8" role=""/>"#
    let map = osm(
      grid, way([1, 2, 3]), way([2, 5]), way([1, 2, 5, 1], "building=yes building:levels=4"),
      way([4, 5, 8, 4], "leisure=park"), way([5, 6, 9], "", id: 7), way([5, 8, 9], "", id: 8),
      lake + tags("type=multipolygon natural=water") + "</relation>")
    let features = try features(map)
    #expect(
      Set(features.compactMap { $0["layer"].string }) == ["street", "building", "park", "water"])
    #expect(features.compactMap { $0["height_m"].int } == [12])
  }

  @Test func jobsGoToAddressesOrElseToNamedStreets() throws {
    let house =
      #"<node id="30" lat="0.0005" lon="0.0011">"# + tags("addr:housenumber=12 addr:street=Elm")
      + "</node>"
    let map = osm(
      grid, house, way([1, 2], "highway=road name=Oak"), way([2, 5], "highway=road name=Elm"),
      way([2, 3]))
    let city = try BuiltCity(read(map)).city
    let status = try CourierCourse(
      city: city, seed: 1, jobs: 1, ftp: Power(watts: 200), mass: Mass(kilograms: 75)
    ).json
    #expect(status["leg"]["address"].string == "Oak")
    #expect(status["offers"].elements.contains { $0["address"].string == "12 Elm" })
  }

  @Test(arguments: [tee, pbf])
  func damageNeverTraps(original: [UInt8]) {
    var random = SeededRandom(seed: 2)
    let results = (0..<400).map { _ in try? BuiltCity(read(random.damaging(original))) }
    #expect((1..<400).contains(results.count { $0 == nil }))
  }
}

@Test func takesLocationsFromTheWaysOfAPBF() throws {
  let strings = ["", "highway", "residential"].flatMap { field(1, $0.utf8) }
  // Three nodes, 0.001° apart, that the file holds nowhere else.
  let locations = field(9, [0, 2, 2]) + field(10, [0, 0, 0])
  let street = field(
    3, [0x08, 1] + field(2, [1]) + field(3, [2]) + field(8, [2, 2, 2]) + locations)
  let data = field(1, strings) + field(2, street) + [0x88, 0x01, 0xC0, 0x84, 0x3D]
  let located = try read(pbfHeader + block("OSMData", field(1, data)))
  #expect(try located.summary.json == read(osm(grid, way([1, 4, 7]))).summary.json)
}

@Test func refusesAMapThatLacksNearlyAllItsNodes() {
  #expect(refusal(osm(grid, way(Array(1...1200)))).contains("lacks most of its ways' nodes"))
}

@Test(arguments: [(osm(grid, way([1, 2, 3])), "a/test.osm"), (pbf, "test.osm.pbf")])
func readsAMapInAZipArchive(bytes: [UInt8], name: String) throws {
  let path = try TemporaryFolder().path + "/upload"
  let zip = try ZipWriter(path: path)
  for name in ["readme.txt", "__MACOSX/._test.osm"] { try zip.add([1], name: name) }
  try zip.add(bytes, name: name)
  try zip.finish()
  #expect(try StreetMap(path: path, name: "test.osm.zip").summary.json == read(bytes).summary.json)
}
