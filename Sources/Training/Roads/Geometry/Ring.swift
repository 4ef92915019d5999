/// Points in order, as the outline of an area. The last joins the first.
extension [Point] {
  private var sides: some Sequence<(Point, Point)> { zip(self, self[1...] + self[..<1]) }

  /// Positive if the outline runs anticlockwise. It has at least one point.
  var area: Double { sides.reduce(0) { $0 + ($1.0.x * $1.1.y - $1.1.x * $1.0.y) / 2 } }

  /// The outline in one direction, without a repeat of its first point.
  func ring(isClockwise: Bool) -> [Point] {
    let open = count > 1 && first == last ? Array(dropLast()) : self
    return (open.area < 0) == isClockwise ? open : open.reversed()
  }

  func encloses(_ point: Point) -> Bool {
    let crossings = sides.count { a, b in
      guard (a.y > point.y) != (b.y > point.y) else { return false }
      return a.moved(toward: b, by: (point.y - a.y) / (b.y - a.y)).x > point.x
    }
    return crossings % 2 == 1
  }

  /// The part inside an upright rectangle (Sutherland and Hodgman).
  func clipped(low: Point, high: Point) -> [Point] {
    clipped { $0.x - low.x }.clipped { high.x - $0.x }
      .clipped { $0.y - low.y }.clipped { high.y - $0.y }
  }

  private func clipped(depth: (Point) -> Double) -> [Point] {
    guard contains(where: { depth($0) < 0 }) else { return self }
    var inside: [Point] = []
    for (a, b) in sides {
      let (depthA, depthB) = (depth(a), depth(b))
      if depthA >= 0 { inside.append(a) }
      if (depthA < 0) != (depthB < 0) {
        inside.append(a.moved(toward: b, by: depthA / (depthA - depthB)))
      }
    }
    return inside
  }
}
