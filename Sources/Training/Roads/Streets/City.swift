import Training

/// A place on a street at which a parcel can be picked up or delivered.
struct Stop: Hashable, Codable, Sendable {
  let edge: Int32
  /// From the edge's start.
  let offsetMetres: Int32
  /// An index into the city's texts, or 0 if the street's name has to do.
  let address: Int32

  var arc: Arc { Arc(along: Int(edge)) }
}

/// Streets that can all be reached and left, ready to ride.
package struct City: Sendable {
  private static let formatVersion = 1

  package let name: String
  let projection: Projection
  let graph: StreetGraph
  let texts: TextTable
  /// At least two, in the order of their edges, and no more than one on an edge.
  let stops: [Stop]
  /// Without them the city is flat.
  package var hills: Hills?

  package var latitude: Double { projection.origin.latitude }
  package var streetMetres: Double { metres(of: graph.edges.indices) }

  /// The length of these edges together. Numbers that are no edge count for nothing.
  package func metres(of edges: some Sequence<Int>) -> Double {
    edges.filter(graph.edges.indices.contains).reduce(0) { $0 + graph.metres(Arc(along: $1)) }
  }

  func streetName(_ arc: Arc) -> String? { texts[graph.street(arc).name] }
  func label(_ stop: Stop) -> String { texts[stop.address] ?? streetName(stop.arc) ?? "the marker" }
  func point(_ stop: Stop) -> Point { graph.point(on: stop.arc, at: Double(stop.offsetMetres)) }

  /// How far along an arc of the stop's edge the stop is.
  func offset(of stop: Stop, on arc: Arc) -> Double {
    arc.isBackward ? graph.metres(arc) - Double(stop.offsetMetres) : Double(stop.offsetMetres)
  }

  func stop(on arc: Arc) -> Stop? {
    let index = stops.firstIndex(reaching: Int32(arc.edge), by: \.edge)
    return index < stops.count && stops[index].edge == arc.edge ? stops[index] : nil
  }
}

extension City {
  /// The stored form, which ``init(name:bytes:)`` reads.
  package var bytes: [UInt8] { bytes(markingBridges: true) }

  /// What tells whether two maps have the same streets. The first release stored no bridges.
  package var identity: [UInt8] { bytes(markingBridges: false) }

  private func bytes(markingBridges: Bool) -> [UInt8] {
    var bytes: [UInt8] = []
    bytes.append(varint: Self.formatVersion)
    bytes.append(zigzag: Int(saturating: projection.origin.latitude * 1e7))
    bytes.append(zigzag: Int(saturating: projection.origin.longitude * 1e7))
    bytes.append(varint: texts.count - 1)
    for index in 1..<texts.count { bytes.append(section: (texts[Int32(index)] ?? "").utf8) }
    bytes.append(varint: graph.edges.count)
    for (index, edge) in graph.edges.enumerated() {
      let flags =
        (edge.street.isOneWay ? 1 : 0) | (edge.street.isRoundabout ? 2 : 0)
        | (edge.street.isBridge && markingBridges ? 4 : 0)
      for number in [edge.from, edge.to, edge.street.name] { bytes.append(varint: Int(number)) }
      bytes.append(varint: Int(edge.street.layer.rawValue))
      bytes.append(varint: flags)
      bytes.append(line: graph.line(Arc(along: index)))
    }
    bytes.append(varint: stops.count)
    for stop in stops {
      for number in [stop.edge, stop.offsetMetres, stop.address] {
        bytes.append(varint: Int(number))
      }
    }
    return bytes
  }

  package init(name: String, bytes: [UInt8]) throws(DamagedData) {
    var reader = VarintReader(bytes)
    guard try reader.unsigned() == Self.formatVersion else { throw DamagedData() }
    let latitude = Double(try reader.signed()) / 1e7
    let origin = Position(latitude: latitude, longitude: Double(try reader.signed()) / 1e7)
    var texts = TextTable()
    for _ in 0..<(try reader.count()) { _ = texts.add(try reader.section().text) }
    let graph = try Self.readGraph(&reader, texts: texts.count)
    var stops: [Stop] = []
    for _ in 0..<(try reader.count()) {
      let edge = try reader.number(below: graph.edges.count)
      let offset = try reader.number(below: Int(min(graph.metres(Arc(along: edge)), 1e9)))
      let address = try reader.number(below: texts.count)
      stops.append(Stop(edge: Int32(edge), offsetMetres: Int32(offset), address: Int32(address)))
    }
    guard stops.count >= 2 else { throw DamagedData() }
    self.init(
      name: name, projection: Projection(origin: origin), graph: graph, texts: texts, stops: stops)
  }

  private static func readGraph(
    _ reader: inout VarintReader, texts: Int
  ) throws(DamagedData) -> StreetGraph {
    var graph = StreetGraph()
    let count = try reader.count()
    for _ in 0..<count {
      let from = Int32(try reader.number(below: count + 1))
      let to = Int32(try reader.number(below: count + 1))
      let name = Int32(try reader.number(below: texts))
      let layer = Layer(rawValue: UInt8(try reader.number(below: 256)))
      let flags = try reader.unsigned()
      let line = try reader.line()
      guard let layer, line.count >= 2 else { throw DamagedData() }
      var street = StreetMap.Street(
        name: name, layer: layer, isOneWay: flags & 1 != 0, isRoundabout: flags & 2 != 0)
      street.isBridge = flags & 4 != 0
      graph.add(street, from: from, to: to, line: line)
    }
    graph.connect()
    let arcs = (0..<count * 2).lazy.compactMap(graph.arc(id:))
    guard arcs.allSatisfy({ !graph.exits(after: $0).isEmpty }) else { throw DamagedData() }
    return graph
  }
}
