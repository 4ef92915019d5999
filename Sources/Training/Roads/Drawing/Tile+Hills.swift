extension Tile {
  private static let groundStepMetres = 16.0
  /// A street shapes the ground up to this far away.
  private static let streetReachMetres = 90.0
  /// The ground stays under a street that is this near.
  private static let roadbedMetres = 18.0

  /// Gives the streets their heights, and adds the ground. Smoothed streets can lie far above or
  /// below the terrain, so the ground bends to meet them.
  /// - Parameter neighbours: The eight tiles around, whose streets shape the shared edges.
  package mutating func addHills(of city: City, at cell: Cell, neighbours: [Tile]) {
    guard let hills = city.hills else { return }
    let corner = Point(Double(cell.x), Double(cell.y)) * Self.sideMetres
    var grid = HeightGrid(
      origin: corner, size: Point(Self.sideMetres, Self.sideMetres),
      stepMetres: Self.groundStepMetres, height: hills.ground.height)
    features = features.map { $0.withHeights(in: city) }
    let others = neighbours.flatMap(\.features).lazy
      .filter { $0.edge != nil && !grid.indices(near: $0.line, Self.streetReachMetres).isEmpty }
      .map { $0.withHeights(in: city) }
    // The sea keeps its level until much nearer to a street.
    var weights = grid.heights.map { $0 < 0.5 ? 3e-3 : 1e-5 }
    var sums = zip(weights, grid.heights).map { $0 * Double($1) }
    var ceilings = weights.map { _ in Double.infinity }
    for street in features + Array(others) where street.layer != .tunnel {
      guard let heights = street.heights else { continue }
      for index in grid.indices(near: street.line, Self.streetReachMetres) {
        let (place, away) = street.line.nearestIndex(to: grid.point(at: index))
        guard away < Self.streetReachMetres else { continue }
        let height = heights.interpolated(at: place)
        if away < Self.roadbedMetres { ceilings[index] = min(ceilings[index], height) }
        guard !street.isBridge else { continue }
        let nearness = 1 - away / Self.streetReachMetres
        let weight = nearness * nearness / (away * away + 9)
        weights[index] += weight
        sums[index] += weight * height
      }
    }
    grid.heights = sums.indices.map { Float(min(ceilings[$0], sums[$0] / weights[$0])) }
    ground = grid
  }
}

extension Tile.Feature {
  fileprivate func withHeights(in city: City) -> Self {
    guard let edge, city.graph.edges.indices.contains(edge) else { return self }
    let arc = Arc(along: edge)
    let whole = city.graph.line(arc)
    var street = self
    street.line = line.divided(every: 20)
    street.heights = street.line.compactMap {
      city.height(on: arc, at: whole.nearest(to: $0).along)
    }
    street.isBridge = city.graph.street(arc).isBridge
    return street
  }
}

extension HeightGrid {
  /// The points in a rectangle that reaches this far around a line.
  fileprivate func indices(near line: [Point], _ metres: Double) -> [Int] {
    let bounds = Bounds(line)
    func span(_ low: Double, _ high: Double, count: Int) -> Range<Int> {
      let first = Int(((low - metres) / stepMetres).rounded(.up))
      return (first..<Int(((high + metres) / stepMetres).rounded(.down)) + 1).clamped(to: 0..<count)
    }
    let across = span(bounds.low.x - origin.x, bounds.high.x - origin.x, count: columns)
    return span(bounds.low.y - origin.y, bounds.high.y - origin.y, count: rows)
      .flatMap { $0 * columns + across.lowerBound..<$0 * columns + across.upperBound }
  }
}
