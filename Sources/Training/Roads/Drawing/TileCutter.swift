/// Sorts a city's streets and scenery into tiles.
struct TileCutter {
  /// Scenery is kept this many tiles from a street, which is as far as a rider can see.
  private static let sight = 3
  /// Lines are cut into pieces this short, so that none reaches far beyond its tile.
  private static let pieceMetres = 60.0
  /// A tile that is this full takes no more buildings, trees or shops.
  private static let fullTileBytes = 48 << 10

  private(set) var tiles: [Cell: [UInt8]] = [:]
  private(set) var sketch = AreaSketch(within: Bounds([]))
  private let city: City
  private var visible: Set<Cell> = []
  private var bounds = Bounds([])
  /// Points of scenery still to be handled. It stops huge shapes from taking for ever.
  private var budget = 100_000_000

  init(_ city: City) {
    self.city = city
    for (index, edge) in city.graph.edges.enumerated() {
      var header = [edge.street.layer.rawValue]
      header.append(varint: index << 1 | (edge.street.isOneWay ? 1 : 0))
      header.append(section: (city.texts[edge.street.name] ?? "").utf8)
      for (cell, line) in Self.cut(city.graph.line(Arc(along: index))) {
        write(header, line, to: cell)
      }
    }
    for cell in tiles.keys { visible.formUnion(cell.surroundings(Self.sight)) }
    bounds = Bounds(
      visible.lazy.map { Point(Double($0.x) + 0.5, Double($0.y) + 0.5) * Tile.sideMetres })
    sketch = AreaSketch(within: bounds)
  }

  mutating func addShapes(of map: StreetMap) {
    var coasts: [[Point]] = []
    for (line, shape) in map.shapes {
      let points = map.points(of: line, city.projection)
      if shape.layer == .coast { coasts.append(points) } else { add(shape, points) }
      if [.water, .park, .wood, .sand].contains(shape.layer), points.count >= 3 {
        sketch.add(shape.layer, ring: points.ring(isClockwise: shape.isHole))
      }
    }
    for (node, name) in map.shops {
      let point = city.projection.point(map.position(of: node))
      let cell = Cell(point, size: Tile.sideMetres)
      guard hasRoom(cell), let name = map.texts[name] else { continue }
      var header = [Layer.shop.rawValue, 0]
      header.append(section: name.utf8)
      write(header, [point], to: cell)
    }
    let step = max(1, city.stops.count / 100)
    let land = stride(from: 0, to: city.stops.count, by: step).map { city.point(city.stops[$0]) }
    for (ring, isHole) in Sea.rings(coasts: coasts, covering: bounds, land: land) {
      var water = StreetMap.Shape(.water)
      water.isHole = isHole
      add(water, ring)
    }
    // An overview shows more than the tiles cover, and the sea must reach its edges.
    let margin = Point(bounds.longerSide, bounds.longerSide)
    let wide = Bounds([bounds.low - margin, bounds.high + margin])
    for (ring, isHole) in Sea.rings(coasts: coasts, covering: wide, land: land) {
      sketch.add(.water, ring: ring.ring(isClockwise: isHole))
    }
  }

  mutating func add(_ shape: StreetMap.Shape, _ points: [Point]) {
    guard budget > 0 else { return }
    var header = [shape.layer.rawValue]
    header.append(varint: Int(shape.heightMetres))
    switch shape.layer {
    case .building, .tree:
      let cell = Cell(Bounds(points).centre, size: Tile.sideMetres)
      guard hasRoom(cell) else { return }
      write(header, shape.layer == .tree ? points : points.ring(isClockwise: false), to: cell)
    case .water, .park, .wood, .sand:
      fill(header, points.ring(isClockwise: shape.isHole), within: bounds)
    default:
      budget -= Int(points.metres / Self.pieceMetres)
      guard budget > 0, points.metres < 1_000_000 else { return }
      for (cell, line) in Self.cut(points) where visible.contains(cell) {
        write(header, line, to: cell)
      }
    }
  }

  private func hasRoom(_ cell: Cell) -> Bool {
    visible.contains(cell) && tiles[cell]?.count ?? 0 < Self.fullTileBytes
  }

  private mutating func write(_ header: [UInt8], _ line: [Point], to cell: Cell) {
    tiles[cell, default: []] += header
    tiles[cell, default: []].append(line: line)
  }

  /// A line as runs of pieces whose middles are in the same tile.
  private static func cut(_ line: [Point]) -> [(Cell, [Point])] {
    var runs: [(Cell, [Point])] = []
    let line = line.divided(every: pieceMetres)
    for (a, b) in zip(line, line.dropFirst()) {
      let cell = Cell(a.moved(toward: b, by: 0.5), size: Tile.sideMetres)
      if runs.last?.0 == cell {
        runs[runs.count - 1].1.append(b)
      } else {
        runs.append((cell, [a, b]))
      }
    }
    return runs
  }

  private mutating func fill(_ header: [UInt8], _ ring: [Point], within limit: Bounds) {
    guard ring.count >= 3 else { return }
    let own = Bounds(ring)
    let low = Point(max(own.low.x, limit.low.x), max(own.low.y, limit.low.y))
    let high = Point(min(own.high.x, limit.high.x), min(own.high.y, limit.high.y))
    let (first, last) = (Cell(low, size: Tile.sideMetres), Cell(high, size: Tile.sideMetres))
    guard first.x <= last.x, first.y <= last.y else { return }
    fill(header, ring, xs: first.x..<last.x + 1, ys: first.y..<last.y + 1)
  }

  /// Halves the tiles again and again, so that a point is handled only a few times.
  private mutating func fill(_ header: [UInt8], _ ring: [Point], xs: Range<Int>, ys: Range<Int>) {
    budget -= ring.count
    // Neighbouring pieces overlap, or a hairline would show between them.
    let overlap = Point(1, 1)
    let ring = ring.clipped(
      low: Point(Double(xs.lowerBound), Double(ys.lowerBound)) * Tile.sideMetres - overlap,
      high: Point(Double(xs.upperBound), Double(ys.upperBound)) * Tile.sideMetres + overlap)
    guard ring.count >= 3, abs(ring.area) > 1, budget > 0 else { return }
    if xs.count > ys.count {
      fill(header, ring, xs: xs.prefix(xs.count / 2), ys: ys)
      fill(header, ring, xs: xs.dropFirst(xs.count / 2), ys: ys)
    } else if ys.count > 1 {
      fill(header, ring, xs: xs, ys: ys.prefix(ys.count / 2))
      fill(header, ring, xs: xs, ys: ys.dropFirst(ys.count / 2))
    } else if visible.contains(Cell(x: xs.lowerBound, y: ys.lowerBound)) {
      write(header, ring, to: Cell(x: xs.lowerBound, y: ys.lowerBound))
    }
  }
}
