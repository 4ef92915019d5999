import WatthouseBasics
import WatthouseFileDecoding
import WatthouseMapFiles
import WatthouseRoads
import WatthouseTestSupport

func read(_ bytes: some Sequence<UInt8>, as name: String = "test.osm") throws -> StreetMap {
  try StreetMap(path: TemporaryFolder().write(bytes, to: "upload"), name: name)
}

func refusal(_ bytes: some Sequence<UInt8>) -> String {
  do { return "read \(try read(bytes).summary.json.text)" } catch { return "\(error)" }
}

/// Nodes 1 to 9 in rows of three from the south-west, 111.2 m apart.
let grid = (0..<9).map { #"<node id="\#($0 + 1)" lat="0.00\#($0 / 3)" lon="0.00\#($0 % 3)"/>"# }
  .joined()

/// Takes tags like `highway=service service=driveway`.
func tags(_ tags: String) -> String {
  tags.split(separator: " ").map { $0.split(separator: "=") }.map {
    #"<tag k="\#($0[0])" v="\#($0[1])"/>"#
  }.joined()
}

func way(_ nodes: [Int], _ text: String = "highway=residential", id: Int = 1) -> String {
  #"<way id="\#(id)">"# + nodes.map { #"<nd ref="\#($0)"/>"# }.joined() + tags(text) + "</way>"
}

func osm(_ parts: String...) -> [UInt8] {
  Array("<osm>\n\(parts.joined(separator: "\n"))\n</osm>".utf8)
}

func features(_ bytes: [UInt8]) throws -> [JSON] {
  try BuiltCity(read(bytes)).tiles.values.flatMap { try Tile(bytes: $0).json["features"].elements }
}

func field(_ number: Int, _ body: some Collection<UInt8>) -> [UInt8] {
  var bytes: [UInt8] = []
  bytes.append(varint: number << 3 | 2)
  bytes.append(section: body)
  return bytes
}

func block(_ type: String, _ blob: [UInt8]) -> [UInt8] {
  var header = field(1, type.utf8) + [0x18]
  header.append(varint: blob.count)
  return [0, 0, 0, UInt8(header.count)] + header + blob
}

let pbfHeader = block(
  "OSMHeader", field(1, field(4, "OsmSchema-V0.6".utf8) + field(4, "DenseNodes".utf8)))

/// A T of three arms of 111.2 m, with a granularity of 0.001°: dense nodes 1 to 3 and a plain node -4.
let pbfData: [UInt8] = {
  let strings = ["", "highway", "residential"].flatMap { field(1, $0.utf8) }
  let dense = field(2, field(1, [2, 2, 2]) + field(8, [0, 0, 0]) + field(9, [1, 2, 2]))
  let node = field(1, [0x08, 7, 0x40, 2, 0x48, 0])
  let ways = [[2, 2, 2], [4, 11]].flatMap { (nodes: [UInt8]) in
    field(3, [0x08, 1] + field(2, [1]) + field(3, [2]) + field(8, nodes))
  }
  let groups = [dense, node, ways].flatMap { field(2, $0) }
  return field(1, strings) + groups + [0x88, 0x01, 0xC0, 0x84, 0x3D]
}()

let pbf = pbfHeader + block("OSMData", field(1, pbfData))
