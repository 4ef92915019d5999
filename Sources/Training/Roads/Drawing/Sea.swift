/// Maps have no sea, only coasts with the water on their right. This closes them into areas.
struct Sea {
  private static let mostCoasts = 1000

  /// Clockwise from the south-west.
  private let corners: [Point]

  /// The outlines of the sea and of its islands. Pieces of coast can be missing from an extract,
  /// and so if much of the `land` comes out under water there is no sea at all.
  static func rings(
    coasts: [[Point]], covering bounds: Bounds, land: [Point]
  ) -> [(ring: [Point], isHole: Bool)] {
    let open = coasts.filter { $0.first != $0.last }
    let closed = coasts.filter { $0.count > 3 && $0.first == $0.last }
    guard open.count <= mostCoasts else { return [] }
    let frame = Bounds(open.joined() + [bounds.low, bounds.high])
    let sea = Sea(corners: [
      frame.low, Point(frame.low.x, frame.high.y), frame.high, Point(frame.high.x, frame.low.y),
    ])
    let isIsland = open.isEmpty && closed.contains { $0.area > 0 }
    let rings = (isIsland ? [sea.corners] : sea.close(open)) + closed
    let flooded = land.count { point in rings.count { $0.encloses(point) } % 2 == 1 }
    return flooded > land.count / 5 ? [] : rings.map { ($0, $0.area > 0) }
  }

  /// Follows each coast to the frame, and then the frame clockwise to the start of the next.
  private func close(_ coasts: [[Point]]) -> [[Point]] {
    let starts = coasts.map { place(nearest: $0[0]) }
    var unused = Array(coasts.indices)
    var rings: [[Point]] = []
    while let first = unused.first {
      var ring: [Point] = []
      var current = first
      repeat {
        let coast = coasts[current]
        let end = place(nearest: coast[coast.count - 1])
        func ahead(_ index: Int) -> Double { starts[index] + (starts[index] < end ? 4 : 0) }
        ring += [point(at: starts[current])] + coast + [point(at: end)]
        current = unused.min { ahead($0) < ahead($1) } ?? first
        unused.removeAll { $0 == current }
        ring += stride(from: end.rounded(.up), to: ahead(current), by: 1).map(point(at:))
      } while current != first
      rings.append(ring)
    }
    return rings
  }

  /// A place on the frame counts sides from the first corner, from 0 to 4.
  private func place(nearest point: Point) -> Double {
    let sides = (0..<4).map { side in
      let line = [corners[side], corners[(side + 1) % 4]]
      let (along, away) = line.nearest(to: point)
      return (place: Double(side) + along / line.metres, away: away)
    }
    return sides.min { $0.away < $1.away }?.place ?? 0
  }

  private func point(at place: Double) -> Point {
    let side = Int(place)
    return corners[side % 4].moved(toward: corners[(side + 1) % 4], by: place - Double(side))
  }
}
