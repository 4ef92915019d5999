/// Puts a stop on each edge that is long enough: at an address if one is near, else in the middle.
struct StopFinder {
  private static let cellMetres = 100.0
  /// These two bound the work in a crowded cell. An edge takes only one address anyway.
  private static let mostEdgesInCell = 32
  private static let mostAddressesInCell = 8

  private let graph: StreetGraph
  private let projection: Projection
  /// A shorter edge can lie inside a junction, where the rider has no say over it.
  private let candidates: [Arc]

  init(graph: StreetGraph, projection: Projection) {
    self.graph = graph
    self.projection = projection
    candidates = graph.edges.indices.map(Arc.init(along:)).filter {
      graph.metres($0) >= Turn.junctionReachMetres && !graph.street($0).isRoundabout
    }
  }

  func stops(for map: StreetMap, texts: inout TextCopier) -> [Stop] {
    let grid = grid(around: map.addresses.lazy.map { projection.point(map.position(of: $0.node)) })
    var tried: [Cell: Int] = [:]
    var addressed: [Arc: Stop] = [:]
    for address in map.addresses {
      let point = projection.point(map.position(of: address.node))
      let cell = Cell(point, size: Self.cellMetres)
      guard tried[cell, default: 0] < Self.mostAddressesInCell else { continue }
      tried[cell, default: 0] += 1
      let arcs = Set(cell.surroundings(1).flatMap { grid[$0] ?? [] }).sorted { $0.id < $1.id }
      let name = address.street == 0 ? nil : texts.indexes[address.street]
      guard let (arc, along) = nearest(of: arcs, to: point, named: name), addressed[arc] == nil
      else { continue }
      let offset = along.clamped(to: 15...(graph.metres(arc) - 15))
      addressed[arc] = Stop(
        edge: Int32(arc.edge), offsetMetres: Int32(offset), address: texts.copy(address.label))
    }
    return candidates.map {
      addressed[$0]
        ?? Stop(edge: Int32($0.edge), offsetMetres: Int32(graph.metres($0) / 2), address: 0)
    }
  }

  /// The edges in each cell that is near an address.
  private func grid(around addresses: some Sequence<Point>) -> [Cell: [Arc]] {
    var grid: [Cell: [Arc]] = [:]
    for cell in Set(addresses.lazy.map { Cell($0, size: Self.cellMetres) }) {
      for near in cell.surroundings(1) { grid[near] = [] }
    }
    for arc in candidates where graph.street(arc).layer != .tunnel {
      for point in graph.line(arc).divided(every: Self.cellMetres / 2) {
        let cell = Cell(point, size: Self.cellMetres)
        if grid[cell].map({ $0.count < Self.mostEdgesInCell && $0.last != arc }) == true {
          grid[cell]?.append(arc)
        }
      }
    }
    return grid
  }

  /// The street that the address names may be 40 m farther off than any other.
  private func nearest(of arcs: [Arc], to point: Point, named name: Int32?) -> (Arc, Double)? {
    var best: (Arc, Double)?
    var limit = 35.0
    for arc in arcs {
      let (along, away) = graph.line(arc).nearest(to: point)
      let cost = away - (graph.street(arc).name == name ? 40 : 0)
      if cost < limit { (best, limit) = ((arc, along), cost) }
    }
    return best
  }
}
