import Training
import WatthouseBasics

/// What a thing on the map is drawn as. The numbers are stored.
package enum Layer: UInt8, CaseIterable, Sendable {
  case avenue = 0
  case street, lane, cycleway, tunnel
  /// A road that the game does not use.
  case closedRoad = 10
  case footway, railway, stream
  case water = 20
  case park, wood, sand
  case building = 30
  case tree
  /// A point with a name.
  case shop
  /// A line with the sea on its right. It is drawn as the water that it bounds.
  case coast = 40

  package var isArea: Bool { [.water, .park, .wood, .sand, .building].contains(self) }
}

/// Streets and scenery as an extract or a generator gives them, before they become a city. A map
/// has millions of nodes, so everything refers to them by index.
package struct StreetMap: Sendable {
  /// In units of 10⁻⁷ degrees.
  package struct Node: Sendable {
    private let latitude: Int32
    private let longitude: Int32

    package init(_ position: Position) {
      latitude = Int32(saturating: position.latitude * 1e7)
      longitude = Int32(saturating: position.longitude * 1e7)
    }

    var position: Position {
      Position(latitude: Double(latitude) / 1e7, longitude: Double(longitude) / 1e7)
    }
  }

  package struct Street: Sendable {
    /// An index into `texts`.
    package var name: Int32
    package var layer: Layer
    /// Whether it can be ridden only in the order of its nodes.
    package var isOneWay: Bool
    package var isRoundabout: Bool
    package var isBridge = false

    var isOnGround: Bool { !isBridge && layer != .tunnel }

    package init(name: Int32, layer: Layer, isOneWay: Bool = false, isRoundabout: Bool = false) {
      self.name = name
      self.layer = layer
      self.isOneWay = isOneWay
      self.isRoundabout = isRoundabout
    }
  }

  package struct Shape: Sendable {
    package var layer: Layer
    package var heightMetres: UInt8
    /// Whether it is cut out of another shape of its layer, as an island is.
    package var isHole = false

    package init(_ layer: Layer, heightMetres: UInt8 = 0) {
      self.layer = layer
      self.heightMetres = heightMetres
    }
  }

  package struct Address: Sendable {
    let node: Int32
    /// Indexes into `texts`.
    let label: Int32
    let street: Int32

    package init(node: Int32, label: Int32, street: Int32) {
      self.node = node
      self.label = label
      self.street = street
    }
  }

  package var name: String
  package var nodes: [Node] = []
  package var addresses: [Address] = []
  /// The names are indexes into `texts`.
  package var shops: [(node: Int32, name: Int32)] = []
  package var texts = TextTable()
  private var lineNodes: [Int32] = []
  private(set) var streets: [(line: Range<Int>, street: Street)] = []
  private(set) var shapes: [(line: Range<Int>, shape: Shape)] = []

  package init(name: String) { self.name = name }

  package var hasStreets: Bool { !streets.isEmpty }

  package mutating func add(_ street: Street, through nodes: some Sequence<Int32>) {
    let line = addLine(nodes)
    if line.count >= 2 { streets.append((line, street)) }
  }

  package mutating func add(_ shape: Shape, through nodes: some Sequence<Int32>) {
    let line = addLine(nodes)
    if !line.isEmpty { shapes.append((line, shape)) }
  }

  private mutating func addLine(_ nodes: some Sequence<Int32>) -> Range<Int> {
    let start = lineNodes.count
    for node in nodes where lineNodes.count == start || node != lineNodes[lineNodes.count - 1] {
      lineNodes.append(node)
    }
    return start..<lineNodes.count
  }

  func nodes(of line: Range<Int>) -> ArraySlice<Int32> { lineNodes[line] }
  func position(of node: Int32) -> Position { nodes[Int(node)].position }

  /// Of the whole map, islands and all. A stretch that two streets share counts once.
  package var summary: Summary {
    var pairs: [UInt64] = []
    for (line, _) in streets {
      for (a, b) in zip(lineNodes[line], lineNodes[line].dropFirst()) {
        pairs.append(UInt64(min(a, b)) << 32 | UInt64(max(a, b)))
      }
    }
    pairs.sort()
    var neighbours = [UInt8](repeating: 0, count: nodes.count)
    var metres = 0.0
    for index in pairs.indices where index == 0 || pairs[index] != pairs[index - 1] {
      let (a, b) = (Int(pairs[index] >> 32), Int(pairs[index] & 0xFFFF_FFFF))
      metres += nodes[a].position.metres(to: nodes[b].position)
      neighbours[a] = min(3, neighbours[a] + 1)
      neighbours[b] = min(3, neighbours[b] + 1)
    }
    let junctions = neighbours.count { $0 == 3 }
    return Summary(name: name, junctions: junctions, metres: metres)
  }

  package struct Summary: JSONObject {
    package let name: String
    package let junctions: Int
    package let metres: Double
    package var hills: HillSummary?

    package static func list(_ fields: inout JSONFields<Self>) {
      fields.add("kind", always: "streets")
      fields.add("name", "What the map is called", \.name)
      fields.add("junctions", "Places where three or more streets meet", \.junctions)
      fields.add("distance_m", "The length of the rideable streets") { $0.metres.rounded() }
      fields.includeIfPresent(\.hills)
    }
  }
}
