/// Points in order, as a line to measure and walk along.
extension [Point] {
  var metres: Double { zip(self, dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) } }

  /// The part between two distances from the start. It has two points or more.
  func part(from start: Double, to end: Double) -> [Point] {
    var part: [Point] = []
    var walked = 0.0
    for (a, b) in zip(self, dropFirst()) {
      let step = a.distance(to: b)
      guard step > 0 else { continue }
      if walked + step > start {
        if part.isEmpty { part.append(a.moved(toward: b, by: Swift.max(0, start - walked) / step)) }
        part.append(a.moved(toward: b, by: Swift.min(1, (end - walked) / step)))
      }
      walked += step
      if walked >= end, !part.isEmpty { break }
    }
    return part.isEmpty ? [self[count - 1], self[count - 1]] : part
  }

  /// How far along the line its nearest point to `point` is, and how far from `point`.
  func nearest(to point: Point) -> (along: Double, away: Double) {
    var best = (along: 0.0, away: Double.infinity)
    var walked = 0.0
    for (a, b) in zip(self, dropFirst()) {
      let step = a.distance(to: b)
      let fraction = step > 0 ? ((point - a).dot(b - a) / (step * step)).clamped(to: 0...1) : 0
      let away = a.moved(toward: b, by: fraction).distance(to: point)
      if away < best.away { best = (walked + step * fraction, away) }
      walked += step
    }
    return best
  }

  /// The line's nearest point to `point`, as an index with a fraction, and how far off it is.
  func nearestIndex(to point: Point) -> (index: Double, away: Double) {
    var best = (index: 0.0, squared: Double.infinity)
    var index = 1
    while index < count {
      let (step, offset) = (self[index] - self[index - 1], point - self[index - 1])
      let fraction = Swift.min(1, Swift.max(0, offset.dot(step) / (step.dot(step) + 1e-9)))
      let gap = offset - step * fraction
      if gap.dot(gap) < best.squared { best = (Double(index - 1) + fraction, gap.dot(gap)) }
      index += 1
    }
    return (best.index, best.squared.squareRoot())
  }

  /// The ends of this many equal steps along a line of two points or more.
  func marks(steps: Int) -> [Point] {
    let length = metres
    var (index, walked) = (1, 0.0)
    return (0...steps).map { step in
      let wanted = length * Double(step) / Double(steps)
      var piece = self[index - 1].distance(to: self[index])
      while walked + piece < wanted, index < count - 1 {
        walked += piece
        index += 1
        piece = self[index - 1].distance(to: self[index])
      }
      return self[index - 1].moved(
        toward: self[index], by: piece > 0 ? (wanted - walked) / piece : 0)
    }
  }

  /// The same line with points added, so that no step is longer than `metres`.
  func divided(every metres: Double) -> [Point] {
    var line = Array(prefix(1))
    for (a, b) in zip(self, dropFirst()) {
      let steps = Int(a.distance(to: b) / metres) + 1
      for step in 1...steps { line.append(a.moved(toward: b, by: Double(step) / Double(steps))) }
    }
    return line
  }
}

/// A square of a grid that is laid over the map.
package struct Cell: Hashable, Sendable {
  package let x: Int
  package let y: Int

  package init(x: Int, y: Int) {
    self.x = x
    self.y = y
  }

  init(_ point: Point, size: Double) {
    self.init(x: Int((point.x / size).rounded(.down)), y: Int((point.y / size).rounded(.down)))
  }

  /// This cell and those up to `reach` cells away.
  package func surroundings(_ reach: Int) -> [Cell] {
    (-reach...reach).flatMap { dy in (-reach...reach).map { Cell(x: x + $0, y: y + dy) } }
  }
}

/// The smallest upright rectangle around some points.
struct Bounds {
  private(set) var low = Point(.infinity, .infinity)
  private(set) var high = Point(-.infinity, -.infinity)

  init(_ points: some Sequence<Point>) {
    for point in points {
      low = Point(min(low.x, point.x), min(low.y, point.y))
      high = Point(max(high.x, point.x), max(high.y, point.y))
    }
  }

  var centre: Point { low.moved(toward: high, by: 0.5) }
  var longerSide: Double { max(high.x - low.x, high.y - low.y) }
}
