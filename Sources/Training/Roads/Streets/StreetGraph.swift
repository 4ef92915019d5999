/// One direction of an edge.
struct Arc: Hashable, Sendable {
  let id: Int32

  var edge: Int { Int(id >> 1) }
  var isBackward: Bool { id & 1 == 1 }
  var reversed: Arc { Arc(id: id ^ 1) }
}

extension Arc: Codable {
  init(along edge: Int) { id = Int32(edge << 1) }
  init(from decoder: any Decoder) throws { id = try Int32(from: decoder) }
  func encode(to encoder: any Encoder) throws { try id.encode(to: encoder) }
}

/// Lists of numbers, one for each vertex, in two flat arrays.
struct Adjacency: Sendable {
  private var starts: [Int32]
  private var values: [Int32]

  init(vertices: Int, pairs: [(vertex: Int32, value: Int32)]) {
    starts = Array(repeating: 0, count: vertices + 1)
    for pair in pairs { starts[Int(pair.vertex)] += 1 }
    for vertex in 0..<vertices { starts[vertex + 1] += starts[vertex] }
    values = Array(repeating: 0, count: pairs.count)
    for pair in pairs.reversed() {
      starts[Int(pair.vertex)] -= 1
      values[Int(starts[Int(pair.vertex)])] = pair.value
    }
  }

  subscript(vertex: Int32) -> ArraySlice<Int32> {
    values[Int(starts[Int(vertex)])..<Int(starts[Int(vertex) + 1])]
  }
}

/// Streets as edges between the vertices where they meet or end.
struct StreetGraph: Sendable {
  struct Edge: Sendable {
    let from: Int32
    let to: Int32
    let street: StreetMap.Street
    fileprivate let points: Range<Int32>
    fileprivate let metres: Float
  }

  private struct Decimetres {
    let x: Int32
    let y: Int32
    var point: Point { Point(Double(x) / 10, Double(y) / 10) }
  }

  private(set) var edges: [Edge] = []
  private var points: [Decimetres] = []
  private var departures = Adjacency(vertices: 0, pairs: [])

  /// The line has two points or more. Call ``connect()`` after the last edge.
  mutating func add(_ street: StreetMap.Street, from: Int32, to: Int32, line: [Point]) {
    let start = points.count
    points += line.map {
      Decimetres(x: Int32(saturating: $0.x * 10), y: Int32(saturating: $0.y * 10))
    }
    // An edge of no length would let a rider go round a ring for ever without moving.
    let metres = max(0.5, points[start...].map(\.point).metres)
    let range = Int32(start)..<Int32(points.count)
    edges.append(Edge(from: from, to: to, street: street, points: range, metres: Float(metres)))
  }

  mutating func connect() {
    var pairs: [(vertex: Int32, value: Int32)] = []
    var lastVertex: Int32 = 0
    for (index, edge) in edges.enumerated() {
      pairs.append((edge.from, Arc(along: index).id))
      if !edge.street.isOneWay { pairs.append((edge.to, Arc(along: index).reversed.id)) }
      lastVertex = max(lastVertex, edge.from, edge.to)
    }
    departures = Adjacency(vertices: Int(lastVertex) + 1, pairs: pairs)
  }

  func street(_ arc: Arc) -> StreetMap.Street { edges[arc.edge].street }
  func metres(_ arc: Arc) -> Double { Double(edges[arc.edge].metres) }
  func metres(_ arcs: [Arc]) -> Double { arcs.reduce(0) { $0 + metres($1) } }

  /// The arc with this id, if there is one and it may be ridden.
  func arc(id: Int?) -> Arc? {
    guard let id, (0..<edges.count * 2).contains(id) else { return nil }
    let arc = Arc(id: Int32(id))
    return arc.isBackward && street(arc).isOneWay ? nil : arc
  }

  /// The ways on from an arc's end. Turning round is one only where there is no other.
  func exits(after arc: Arc) -> [Arc] {
    let all = departures[arc.isBackward ? edges[arc.edge].from : edges[arc.edge].to].map(
      Arc.init(id:))
    return all.count == 1 ? all : all.filter { $0 != arc.reversed }
  }

  func isDeadEnd(_ arc: Arc) -> Bool { exits(after: arc) == [arc.reversed] }

  func start(of arc: Arc) -> Point {
    let range = edges[arc.edge].points
    return points[Int(arc.isBackward ? range.upperBound - 1 : range.lowerBound)].point
  }

  func line(_ arc: Arc) -> [Point] {
    let range = edges[arc.edge].points
    let line = points[Int(range.lowerBound)..<Int(range.upperBound)].map(\.point)
    return arc.isBackward ? line.reversed() : line
  }

  /// The line between two distances along arcs that follow each other. There is at least one arc.
  func line(_ arcs: [Arc], from start: Double, to end: Double) -> [Point] {
    var whole = line(arcs[0])
    var walked = metres(arcs[0])
    for arc in arcs.dropFirst() where walked < end {
      whole += line(arc).dropFirst()
      walked += metres(arc)
    }
    return whole.part(from: start, to: end)
  }

  func point(on arc: Arc, at offset: Double) -> Point { line([arc], from: offset, to: offset)[0] }

  /// The direction of travel over the few metres before a place on an arc, or after its start.
  func bearing(on arc: Arc, at offset: Double) -> Double {
    let line = line([arc], from: max(0, offset - 8), to: max(offset, 8))
    return line[0].bearing(to: line[line.count - 1])
  }
}
