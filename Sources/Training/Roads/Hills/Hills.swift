import Training
import WatthouseBasics

/// The heights of a city's streets and of the ground around them. They are stored apart from the
/// streets, so a city can gain them and keep its edges' numbers.
package struct Hills: Sendable {
  private static let formatVersion = 1
  /// The ground reaches this far beyond the streets, for the horizon.
  package static let marginMetres = 3000.0

  /// Where each edge's heights begin, and where the last one's end.
  private let starts: [Int32]
  /// At equal steps along each edge.
  private let heights: [Float]
  package let ground: HeightGrid

  private static func starts(in graph: StreetGraph) -> [Int32] {
    var starts: [Int32] = [0]
    for edge in graph.edges.indices {
      starts.append(
        starts[edge] + Int32(HeightSmoother.steps(in: graph.metres(Arc(along: edge))) + 1))
    }
    return starts
  }

  init(_ graph: StreetGraph, terrain: (Point) -> Double?) {
    var smoother = HeightSmoother()
    for (index, edge) in graph.edges.enumerated() {
      let metres = graph.metres(Arc(along: index))
      let marks = graph.line(Arc(along: index)).marks(steps: HeightSmoother.steps(in: metres))
      smoother.add(
        from: edge.from, to: edge.to, metres: metres, isOnGround: edge.street.isOnGround,
        terrain: marks.map(terrain))
    }
    starts = Self.starts(in: graph)
    heights = smoother.solve(steepestPercent: 22)
    let bounds = Bounds(graph.edges.indices.lazy.map { graph.start(of: Arc(along: $0)) })
    let margin = Point(Self.marginMetres, Self.marginMetres)
    let corner = bounds.low - margin
    ground = HeightGrid(
      origin: Point(corner.x.rounded(), corner.y.rounded()), size: bounds.high + margin - corner,
      stepMetres: max(40, ((bounds.longerSide + 2 * Self.marginMetres) / 600).rounded(.up)),
      height: terrain)
  }

  /// The height at a share of an edge's length, and the rise of the step there as if it lasted for
  /// the whole edge.
  func place(on edge: Int, at share: Double) -> (height: Double, rise: Double) {
    let (start, steps) = (Int(starts[edge]), Int(starts[edge + 1] - starts[edge]) - 1)
    let along = share.clamped(to: 0...1) * Double(steps)
    let step = min(Int(along), steps - 1)
    let rise = Double(heights[start + step + 1] - heights[start + step])
    return (Double(heights[start + step]) + rise * (along - Double(step)), rise * Double(steps))
  }
}

extension Hills {
  /// The stored form, in centimetres, which ``City/addHills(bytes:)`` reads.
  package var bytes: [UInt8] {
    var bytes: [UInt8] = []
    bytes.append(varint: Self.formatVersion)
    for number in [ground.origin.x, ground.origin.y] { bytes.append(zigzag: Int(number)) }
    for number in [Int(ground.stepMetres), ground.columns] { bytes.append(varint: number) }
    for list in [heights, ground.heights] {
      bytes.append(varint: list.count)
      var last = 0
      for height in list {
        let centimetres = Int(saturating: Double(height) * 100)
        bytes.append(zigzag: centimetres - last)
        last = centimetres
      }
    }
    return bytes
  }

  fileprivate init(_ graph: StreetGraph, bytes: [UInt8]) throws(DamagedData) {
    var reader = VarintReader(bytes)
    func list() throws(DamagedData) -> [Float] {
      var (heights, centimetres): ([Float], Int32) = ([], 0)
      for _ in 0..<(try reader.number(below: bytes.count)) {
        centimetres &+= Int32(truncatingIfNeeded: try reader.signed())
        heights.append(Float(centimetres) / 100)
      }
      return heights
    }
    guard try reader.unsigned() == Self.formatVersion else { throw DamagedData() }
    let origin = Point(Double(try reader.signed()), Double(try reader.signed()))
    let (step, columns) = (try reader.number(below: 10_000), try reader.number(below: 10_000))
    starts = Self.starts(in: graph)
    heights = try list()
    ground = HeightGrid(
      origin: origin, stepMetres: Double(step), columns: columns, heights: try list())
    guard heights.count == starts[starts.count - 1], step > 0, columns >= 2, ground.rows >= 2 else {
      throw DamagedData()
    }
  }
}

extension City {
  /// Smoothing cannot mend a terrain model that is wrong for hundreds of metres.
  private static let steepestPercent = 25.0

  private var stopPositions: some Sequence<Position> {
    stops.lazy.map { [self] in projection.position(point($0)) }
  }

  /// The names of the squares of terrain that it lies in.
  package var terrainSquares: [String] {
    Set(stopPositions.lazy.map(Terrain.corner)).map(Terrain.name).sorted()
  }

  package mutating func addHills(from terrain: Terrain) throws(Terrain.Gap) {
    let projection = projection
    try terrain.requireHeights(at: stopPositions)
    hills = Hills(graph) { terrain.landHeight(at: projection.position($0)) }
  }

  package mutating func addHills(bytes: [UInt8]) throws(DamagedData) {
    hills = try Hills(graph, bytes: bytes)
  }

  private func place(on arc: Arc, at offset: Double) -> (height: Double, rise: Double)? {
    let share = offset / graph.metres(arc)
    return hills?.place(on: arc.edge, at: arc.isBackward ? 1 - share : share)
  }

  func height(on arc: Arc, at offset: Double) -> Double? { place(on: arc, at: offset)?.height }
  func height(of stop: Stop) -> Double? { height(on: stop.arc, at: Double(stop.offsetMetres)) }

  /// In the direction of the arc.
  func gradePercent(on arc: Arc, at offset: Double) -> Double {
    let percent = 100 * (place(on: arc, at: offset)?.rise ?? 0) / graph.metres(arc)
    return (arc.isBackward ? -percent : percent)
      .clamped(to: -Self.steepestPercent...Self.steepestPercent)
  }

  package var hillSummary: HillSummary? {
    guard let hills else { return nil }
    var summary = HillSummary()
    for edge in graph.edges.indices {
      let metres = graph.metres(Arc(along: edge))
      let steps = HeightSmoother.steps(in: metres)
      for step in 0..<steps {
        let (height, rise) = hills.place(on: edge, at: (Double(step) + 0.5) / Double(steps))
        summary.highestMetres = max(summary.highestMetres, height)
        summary.steepestPercent = max(summary.steepestPercent, 100 * abs(rise) / metres)
        summary.meanPercent += 100 * abs(rise) / Double(steps)
      }
    }
    summary.meanPercent /= streetMetres
    return summary
  }
}

/// The hills of the streets that the game uses, after smoothing.
package struct HillSummary: JSONObject {
  package fileprivate(set) var highestMetres = 0.0
  package fileprivate(set) var steepestPercent = 0.0
  package fileprivate(set) var meanPercent = 0.0

  package static func list(_ fields: inout JSONFields<Self>) {
    fields.add("max_altitude_m", "The highest street") { $0.highestMetres.rounded() }
    fields.add("max_grade_percent", "The steepest") { $0.steepestPercent.rounded(places: 1) }
    fields.add("mean_grade_percent", "By length, without sign") {
      $0.meanPercent.rounded(places: 1)
    }
  }
}
