/// Finds heights for a network of roads that follow the terrain and can be ridden. It makes
///
///     Σ weight × (height − terrain)² + reach² × Σ (rise of a step)² / its length
///
/// least over all roads at once, so that they meet at their junctions. The points within a road are
/// eliminated, the junctions are solved by conjugate gradients, and the points are filled in again.
struct HeightSmoother {
  /// It keeps hills and loses cliffs.
  private static let reachMetres = 120.0
  private static let stepMetres = 25.0
  private static let mostRounds = 500

  private struct Road {
    let from: Int32
    let to: Int32
    let steps: Int32
    let stepMetres: Float
    /// How strongly two neighbouring points pull on each other.
    let stiffness: Float
    /// Of a point within the road.
    let weight: Float
    /// How strongly its two ends pull on each other.
    var link = 0.0
  }

  /// A point's pull towards the terrain.
  private struct Pull {
    var weight = 0.0
    var weightedHeight = 0.0

    mutating func add(_ other: Pull, times share: Double) {
      weight += other.weight * share
      weightedHeight += other.weightedHeight * share
    }
  }

  private var roads: [Road] = []
  /// Each road's points in turn, with both of its ends. NaN is unknown.
  private var heights: [Float] = []
  private var junctionCount = 0

  /// A road has this many equal steps, and one height more.
  static func steps(in metres: Double) -> Int { max(1, Int((metres / stepMetres).rounded(.up))) }

  /// - Parameters:
  ///   - isOnGround: False for a tunnel or a bridge, which hardly follows the terrain.
  ///   - terrain: The height at each end of each step, where it is known.
  mutating func add(from: Int32, to: Int32, metres: Double, isOnGround: Bool, terrain: [Double?]) {
    let step = metres / Double(terrain.count - 1)
    let road = Road(
      from: from, to: to, steps: Int32(terrain.count - 1), stepMetres: Float(step),
      stiffness: Float(Self.reachMetres * Self.reachMetres / step),
      weight: Float(isOnGround ? step : step / 1000))
    for height in terrain { heights.append(Float(height ?? .nan)) }
    junctionCount = max(junctionCount, Int(max(from, to)) + 1)
    roads.append(road)
  }

  /// Solves, and then lowers the top of each slope that is still too steep. On a mountainside a grid
  /// that is coarser than the streets leaves walls that even smoothing does not remove.
  mutating func solve(steepestPercent: Float) -> [Float] {
    var smooth = solve()
    var junctions = [Float](repeating: .infinity, count: junctionCount)
    var isDone = false
    for _ in 0..<Self.mostRounds where !isDone {
      isDone = true
      func lower(_ index: Int, to height: Float) {
        guard smooth[index] > height + 0.001 else { return }
        (smooth[index], isDone) = (height, false)
      }
      var start = 0
      for road in roads {
        let (end, rise) = (start + Int(road.steps), road.stepMetres * steepestPercent / 100)
        lower(start, to: junctions[Int(road.from)])
        lower(end, to: junctions[Int(road.to)])
        for index in start..<end { lower(index + 1, to: smooth[index] + rise) }
        for index in (start..<end).reversed() { lower(index, to: smooth[index + 1] + rise) }
        junctions[Int(road.from)] = min(junctions[Int(road.from)], smooth[start])
        junctions[Int(road.to)] = min(junctions[Int(road.to)], smooth[end])
        start = end + 1
      }
    }
    return smooth
  }

  /// The heights of the roads' points, in the order in which they were added.
  mutating func solve() -> [Float] {
    let pulls = eliminateRoads()
    let ends = solveJunctions(pulledBy: pulls)
    var smooth = heights
    var start = 0
    var inner: [(known: Double, share: Double)] = []
    for road in roads {
      let first = ends[Int(road.from)]
      inner.removeAll(keepingCapacity: true)
      _ = eliminate(road, startingAt: start) { link, pull, total in
        inner.append(((link * first + pull.weightedHeight) / total, Double(road.stiffness) / total))
      }
      var height = ends[Int(road.to)]
      (smooth[start], smooth[start + Int(road.steps)]) = (Float(first), Float(height))
      for index in inner.indices.reversed() {
        height = inner[index].known + inner[index].share * height
        smooth[start + 1 + index] = Float(height)
      }
      start += Int(road.steps) + 1
    }
    return smooth
  }

  /// Sets each road's link, and returns what pulls on each junction.
  private mutating func eliminateRoads() -> [Pull] {
    var junctions = [Pull](repeating: Pull(), count: junctionCount)
    var start = 0
    for index in roads.indices {
      let road = roads[index]
      var first = Pull()
      var (link, last) = eliminate(road, startingAt: start) { link, pull, total in
        first.add(pull, times: link / total)
      }
      first.add(pull(at: start, of: road), times: 0.5)
      last.add(pull(at: start + Int(road.steps), of: road), times: 0.5)
      junctions[Int(road.from)].add(first, times: 1)
      junctions[Int(road.to)].add(last, times: 1)
      roads[index].link = link
      start += Int(road.steps) + 1
    }
    return junctions
  }

  private func pull(at index: Int, of road: Road) -> Pull {
    guard !heights[index].isNaN else { return Pull() }
    return Pull(weight: Double(road.weight), weightedHeight: Double(road.weight * heights[index]))
  }

  /// Removes a road's inner points one by one. Each is visited with its link to the road's start,
  /// its pull, and the sum of all that acts on it. What is left acts on the road's end.
  private func eliminate(
    _ road: Road, startingAt start: Int, visit: (Double, Pull, Double) -> Void
  ) -> (link: Double, pull: Pull) {
    let stiffness = Double(road.stiffness)
    var (link, carried) = (stiffness, Pull())
    for index in start + 1..<start + Int(road.steps) {
      var own = carried
      own.add(pull(at: index, of: road), times: 1)
      let total = link + stiffness + own.weight
      visit(link, own, total)
      carried = Pull()
      carried.add(own, times: stiffness / total)
      link *= stiffness / total
    }
    return (link, carried)
  }

  private func solveJunctions(pulledBy junctions: [Pull]) -> [Double] {
    var diagonal = junctions.map { $0.weight + 1e-9 }
    for road in roads {
      diagonal[Int(road.from)] += road.link
      diagonal[Int(road.to)] += road.link
    }
    var product = diagonal
    func multiply(_ values: [Double]) {
      for index in values.indices { product[index] = diagonal[index] * values[index] }
      for road in roads {
        product[Int(road.from)] -= road.link * values[Int(road.to)]
        product[Int(road.to)] -= road.link * values[Int(road.from)]
      }
    }
    var solution = junctions.map { $0.weight > 0 ? $0.weightedHeight / $0.weight : 0 }
    multiply(solution)
    var residual = junctions.indices.map { junctions[$0].weightedHeight - product[$0] }
    var direction = zip(residual, diagonal).map { $0 / $1 }
    var error = zip(residual, direction).reduce(0) { $0 + $1.0 * $1.1 }
    for _ in 0..<Self.mostRounds where error > 1e-4 * Double(junctions.count) {
      multiply(direction)
      var (curvature, newError) = (0.0, 0.0)
      for index in product.indices { curvature += direction[index] * product[index] }
      for index in product.indices {
        solution[index] += error / curvature * direction[index]
        residual[index] -= error / curvature * product[index]
        newError += residual[index] * residual[index] / diagonal[index]
      }
      for index in product.indices {
        direction[index] = residual[index] / diagonal[index] + newError / error * direction[index]
      }
      error = newError
    }
    return solution
  }
}
