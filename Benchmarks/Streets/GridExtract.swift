import WatthouseArchives
import WatthouseFileDecoding
import WatthouseRoads
import WatthouseSystemCalls

/// An `.osm.pbf` of a square city. A block of 120 m has two named streets and five houses, which
/// is 25 nodes and 7 ways: about the mix of a well-mapped town.
struct GridExtract {
  private static let nodesInBlock = 25
  private static let strings = [
    "", "highway", "residential", "name", "building", "yes", "addr:street", "addr:housenumber", "7",
  ]

  private let side: Int

  init(nodes: Int) {
    side = Int((Double(nodes) / Double(Self.nodesInBlock)).squareRoot().rounded(.up))
  }

  var nodes: Int { side * side * Self.nodesInBlock }

  func write(to path: String) throws {
    var file = Self.block("OSMHeader", Self.field(4, Array("DenseNodes".utf8)))
    for group in [nodeGroup, wayGroup] {
      for row in 0..<side {
        let table = (Self.strings + ["Street \(row)"]).flatMap { Self.field(1, Array($0.utf8)) }
        file += Self.block("OSMData", Self.field(1, table) + Self.field(2, group(row)))
      }
    }
    try Files.write(file, to: path)
  }

  private func id(_ row: Int, _ column: Int, _ node: Int) -> Int {
    (row * side + column) * Self.nodesInBlock + node + 1
  }

  private func nodeGroup(row: Int) -> [UInt8] {
    var places: [(Int, Int)] = [(0, 0), (40, 2), (80, -2), (2, 40), (-2, 80)]
    for (x, y) in [(15, 15), (50, 15), (85, 15), (15, 70), (70, 70)] {
      let (east, north) = (x + 22, y + 30)
      places += [(x, y), (east, y), (east, north), (x, north)]
    }
    var (ids, latitudes, longitudes): ([Int], [Int], [Int]) = ([], [], [])
    for column in 0..<side {
      for (node, (x, y)) in places.enumerated() {
        ids.append(id(row, column, node))
        latitudes.append(480_000_000 + (row * 120 + y) * 90)
        longitudes.append(110_000_000 + (column * 120 + x) * 134)
      }
    }
    return Self.field(
      2, Self.deltas(1, ids) + Self.deltas(8, latitudes) + Self.deltas(9, longitudes))
  }

  private func wayGroup(row: Int) -> [UInt8] {
    var group: [UInt8] = []
    func add(_ nodes: [Int], keys: [UInt8], values: [UInt8]) {
      var way: [UInt8] = [0x08]
      way.append(varint: nodes[1])
      group += Self.field(
        3, way + Self.field(2, keys) + Self.field(3, values) + Self.deltas(8, nodes))
    }
    for column in 0..<side {
      let first = id(row, column, 0)
      add(
        [first, first + 1, first + 2] + (column + 1 < side ? [id(row, column + 1, 0)] : []),
        keys: [1, 3], values: [2, 9])
      add(
        [first, first + 3, first + 4] + (row + 1 < side ? [id(row + 1, column, 0)] : []), keys: [1],
        values: [2])
      for house in stride(from: first + 5, to: first + Self.nodesInBlock, by: 4) {
        add([house, house + 1, house + 2, house + 3, house], keys: [4, 6, 7], values: [5, 9, 8])
      }
    }
    return group
  }

  private static func field(_ number: Int, _ body: [UInt8]) -> [UInt8] {
    var bytes: [UInt8] = []
    bytes.append(varint: number << 3 | 2)
    bytes.append(section: body)
    return bytes
  }

  private static func deltas(_ number: Int, _ values: [Int]) -> [UInt8] {
    var bytes: [UInt8] = []
    for (before, value) in zip([0] + values, values) { bytes.append(zigzag: value - before) }
    return field(number, bytes)
  }

  private static func block(_ type: String, _ content: [UInt8]) -> [UInt8] {
    let blob = field(3, Deflater.pack(content, as: .zlib))
    var header = field(1, Array(type.utf8)) + [0x18]
    header.append(varint: blob.count)
    return [0, 0, 0, UInt8(header.count)] + header + blob
  }
}
