import Training
import WatthouseFileDecoding
import WatthouseRoads

/// Gathers an extract's nodes, ways and relations in any order, and then joins them by their ids.
struct Extract {
  static let mostNodes = 8_000_000
  static let mostWays = 2_000_000
  /// In all ways together.
  static let mostReferences = 12_000_000
  /// In one way or relation. OpenStreetMap itself allows 2,000 and 32,000.
  static let mostMembers = 100_000
  /// Past this, further names and addresses are left out.
  private static let mostTextBytes = 48 << 20

  struct Member {
    let way: Int64
    let isInner: Bool
  }

  private struct Way {
    let id: Int64
    let references: Range<Int32>
    var street: StreetMap.Street?
    var shape: StreetMap.Shape?
    /// Indexes into the texts, or 0.
    var address: (label: Int32, street: Int32) = (0, 0)
    var shop: Int32 = 0
  }

  private var map: StreetMap
  private var nodeIDs: [Int64] = []
  private var references: [Int64] = []
  private var ways: [Way] = []
  private var multipolygons: [(shape: StreetMap.Shape, members: [Member])] = []
  private var memberCount = 0
  private var names: [String: Int32] = [:]
  private var textBytes = 0

  private let crop: Crop?
  /// The nodes within the crop.
  private var keptIDs: Set<Int64> = []

  /// With a crop, nodes must come before their ways, as they do in published extracts.
  init(name: String, crop: Crop? = nil) {
    map = StreetMap(name: name)
    self.crop = crop
  }

  static func tooBig(_ limit: String) -> FileError {
    FileError("the map is too big, with over \(limit): export a smaller area")
  }

  mutating func addNode(id: Int64, at position: Position, tags: Tags) throws(FileError) {
    guard position.isValid else { throw FileError("node \(id) is not on the globe") }
    if let crop {
      guard crop.contains(position) else { return }
      keptIDs.insert(id)
    }
    guard nodeIDs.count < Self.mostNodes else { throw Self.tooBig("8 million nodes") }
    let node = Int32(nodeIDs.count)
    nodeIDs.append(id)
    map.nodes.append(StreetMap.Node(position))
    guard !tags.isEmpty else { return }
    add(address: address(of: tags), at: node)
    if let shop = tags.shopName { map.shops.append((node, text(shop))) }
    if tags[.natural] == "tree" { map.add(StreetMap.Shape(.tree), through: [node]) }
  }

  mutating func addWay(id: Int64, nodes: [Int64], tags: Tags) throws(FileError) {
    guard crop == nil || nodes.contains(where: keptIDs.contains) else { return }
    guard ways.count < Self.mostWays else { throw Self.tooBig("2 million ways") }
    guard references.count + nodes.count <= Self.mostReferences else {
      throw Self.tooBig("12 million points in its ways")
    }
    let start = Int32(references.count)
    var way = Way(id: id, references: start..<start + Int32(nodes.count))
    if let layer = tags.rideableLayer {
      way.street = StreetMap.Street(
        name: name(tags[.name]), layer: layer, isOneWay: tags.direction != .both,
        isRoundabout: tags.isRoundabout)
      way.street?.isBridge = tags.isBridge
      references += tags.direction == .backward ? nodes.reversed() : nodes
    } else {
      let isClosed = nodes.count > 3 && nodes.first == nodes.last
      way.shape = tags[.natural] != "coastline" && isClosed ? tags.areaShape : nil
      way.shape = way.shape ?? tags.lineShape
      way.address = address(of: tags)
      way.shop = tags.shopName.map { text($0) } ?? 0
      references += nodes
    }
    ways.append(way)
  }

  /// Rivers, lakes and woods are often mapped as several ways that make an outline together.
  mutating func addRelation(members: [Member], tags: Tags) {
    guard tags[.type] == "multipolygon", let shape = tags.areaShape else { return }
    memberCount += members.count + 1
    if memberCount <= Self.mostWays { multipolygons.append((shape, members)) }
  }

  private mutating func text(_ text: String) -> Int32 {
    textBytes += text.utf8.count + 16
    return textBytes <= Self.mostTextBytes ? map.texts.add(text) : 0
  }

  private mutating func name(_ name: String) -> Int32 {
    if let known = names[name] { return known }
    let index = text(name)
    if index != 0 || name.isEmpty { names[name] = index }
    return index
  }

  private mutating func address(of tags: Tags) -> (label: Int32, street: Int32) {
    guard let label = tags.address else { return (0, 0) }
    return (text(label), name(tags[.street]))
  }

  private mutating func add(address: (label: Int32, street: Int32), at node: Int32) {
    guard address.label != 0 else { return }
    map.addresses.append(
      StreetMap.Address(node: node, label: address.label, street: address.street))
  }

  mutating func finish() throws(FileError) -> StreetMap {
    let wayNodes = NodeIndex(ids: nodeIDs).nodes(references)
    // Clipping loses the ends of some ways, but not nearly all of them.
    guard
      wayNodes.count < 1000
        || wayNodes.count(where: { $0 != NodeIndex.missing }) * 5 > wayNodes.count
    else {
      throw FileError(
        "the map lacks most of its ways' nodes: export ways together with their nodes")
    }
    // These are the largest part of an import's memory, and the map is about to grow.
    (nodeIDs, references, keptIDs) = ([], [], [])
    let members = Set(multipolygons.lazy.flatMap(\.members).map(\.way))
    var outlines: [Int64: [Int32]] = [:]
    var coasts: [[Int32]] = []
    for way in ways {
      let isMember = members.contains(way.id)
      guard way.street != nil || way.shape != nil || way.address.label != 0 || isMember else {
        continue
      }
      let nodes = wayNodes[Int(way.references.lowerBound)..<Int(way.references.upperBound)]
      // An extract can lack some of a way's nodes, and the way is then broken there.
      var runs = nodes.split(separator: NodeIndex.missing)
      // An area that the crop cuts is closed along the cut.
      if crop != nil, way.street == nil, way.shape?.layer.isArea ?? isMember, !runs.isEmpty {
        runs = [ArraySlice(runs.joined())]
      }
      for run in runs {
        if let street = way.street { map.add(street, through: run) }
        guard let shape = way.shape, run.count > 1 else { continue }
        if shape.layer == .coast { coasts.append(Array(run)) } else { map.add(shape, through: run) }
      }
      if let node = runs.first?.first { add(address: way.address, at: node) }
      if let node = runs.first?.first, way.shop != 0 { map.shops.append((node, way.shop)) }
      if isMember, runs.count == 1 { outlines[way.id] = Array(runs[0]) }
    }
    for coast in chains(of: coasts, mayReverse: false) {
      map.add(StreetMap.Shape(.coast), through: coast)
    }
    addMultipolygons(outlines)
    guard map.hasStreets else {
      throw FileError(
        map.nodes.isEmpty && ways.isEmpty
          ? "the map is empty: export an area that has streets"
          : "the map has no street that a bicycle may use: export ways together with their nodes")
    }
    return map
  }

  private mutating func addMultipolygons(_ outlines: [Int64: [Int32]]) {
    // Many relations can share one way, so their size is not bounded by the file's.
    var budget = Self.mostReferences / 2
    for (shape, members) in multipolygons {
      for isHole in shape.layer == .building ? [false] : [false, true] {
        let lines = members.filter { $0.isInner == isHole }.compactMap { outlines[$0.way] }
        budget -= lines.reduce(0) { $0 + $1.count }
        guard budget > 0 else { return }
        let rings = chains(of: lines, mayReverse: true).filter {
          $0.first == $0.last || crop != nil
        }
        // Without its outline, a hole would be drawn as the area itself.
        guard !rings.isEmpty else { break }
        var shape = shape
        shape.isHole = isHole
        for ring in rings { map.add(shape, through: ring) }
      }
    }
  }
}

/// Finds nodes by their ids.
private struct NodeIndex {
  static let missing: Int32 = -1

  private let ids: [Int64]
  /// Where each of `ids` was in the file, unless the file had them sorted.
  private let order: [Int32]?

  init(ids: [Int64]) {
    let isSorted = zip(ids, ids.dropFirst()).allSatisfy { $0 <= $1 }
    order = isSorted ? nil : (0..<Int32(ids.count)).sorted { ids[Int($0)] < ids[Int($1)] }
    self.ids = order?.map { ids[Int($0)] } ?? ids
  }

  func nodes(_ references: [Int64]) -> [Int32] {
    references.map { id in
      let index = ids.firstIndex(reaching: id) { $0 }
      guard index < ids.count, ids[index] == id else { return Self.missing }
      return order?[index] ?? Int32(index)
    }
  }
}

/// Joins lines of nodes where one ends and another begins.
private func chains(of lines: [[Int32]], mayReverse: Bool) -> [[Int32]] {
  var waiting: [Int32: [Int]] = [:]
  for (index, line) in lines.enumerated() {
    waiting[line[0], default: []].append(index)
    if mayReverse { waiting[line[line.count - 1], default: []].append(index) }
  }
  // A chain must begin with its first line, where it has one.
  let ends = Set(lines.map { $0[$0.count - 1] })
  let firsts = lines.indices.filter { !ends.contains(lines[$0][0]) }
  var isUsed = [Bool](repeating: false, count: lines.count)
  var chains: [[Int32]] = []
  for first in firsts + lines.indices where !isUsed[first] {
    isUsed[first] = true
    var chain = lines[first]
    while let end = chain.last, end != chain[0], let next = waiting[end]?.popLast() {
      guard !isUsed[next] else { continue }
      isUsed[next] = true
      chain += (lines[next][0] == end ? lines[next] : lines[next].reversed()).dropFirst()
    }
    chains.append(chain)
  }
  return chains
}
