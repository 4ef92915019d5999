/// One way through a junction. Real junctions come in knots, a few metres apart, and nobody can
/// steer that fast. So a turn leads through the whole knot, or round a roundabout to an exit.
struct Turn: Sendable {
  /// Junctions within this distance of the first are decided together with it.
  static let junctionReachMetres = 40.0
  private static let mostTurns = 5

  /// At least one arc.
  let path: [Arc]
  /// From the junction to a little way into the street that it leads to.
  let line: [Point]
  /// Degrees to the right of straight on.
  let angle: Double

  /// The arc that it leads to, which tells it from the junction's other turns.
  var exit: Arc { path[path.count - 1] }

  private var direction: String {
    let side = angle < 0 ? "left" : "right"
    return switch abs(angle) {
    case ..<20: "straight on"
    case ..<50: "bear " + side
    case ..<125: side
    case ..<165: "sharp " + side
    default: "back"
    }
  }

  /// Words for one of a junction's turns that no other has. Like ones are counted from the left.
  static func label(of index: Int, among turns: [Turn]) -> String {
    let direction = turns[index].direction
    let alike = turns.indices.filter { turns[$0].direction == direction }
    let number = alike.count > 1 ? " \(alike.count { $0 <= index })" : ""
    return "\(direction.prefix(1).uppercased())\(direction.dropFirst())\(number)"
  }

  /// The turns at the end of an arc, from left to right. There is at least one.
  static func all(after arc: Arc, in graph: StreetGraph) -> [Turn] {
    let heading = graph.bearing(on: arc, at: graph.metres(arc))
    let reaches = [junctionReachMetres, junctionReachMetres / 2, 0]
    var paths = graph.exits(after: arc).map { [$0] }
    for reach in reaches {
      guard let merged = Self.paths(after: arc, reach: reach, in: graph) else { continue }
      paths = merged
      break
    }
    let turns = paths.map { path in
      let line = graph.line(path, from: 0, to: graph.metres(Array(path.dropLast())) + 30)
      let angle = (line[0].bearing(to: line[line.count - 1]) - heading).wrappedDegrees
      return Turn(path: path, line: line, angle: angle)
    }
    return turns.sorted { ($0.angle, $0.exit.id) < ($1.angle, $1.exit.id) }
  }

  /// The shortest way to each arc that leaves the knot, or `nil` if there are too many to offer.
  private static func paths(after arc: Arc, reach: Double, in graph: StreetGraph) -> [[Arc]]? {
    var search = ArcSearch(graph)
    for exit in graph.exits(after: arc) { search.add(exit, at: 0) }
    var paths: [[Arc]] = []
    for _ in 0..<100 {
      guard let (arc, metres) = search.next() else { return paths.isEmpty ? nil : paths }
      let path = search.path(to: arc)
      let isBeyond = graph.metres(path.filter { !graph.street($0).isRoundabout }) >= reach
      if graph.isDeadEnd(arc) || (isBeyond && !graph.street(arc).isRoundabout) {
        paths.append(path)
      } else {
        search.pass(arc, at: metres)
      }
      if paths.count > mostTurns { return nil }
    }
    return nil
  }
}
