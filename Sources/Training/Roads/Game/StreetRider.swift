import Training

/// Someone moving along a city's streets, and the junction that is coming up.
package struct StreetRider: Sendable {
  /// The part of an arc that one move covered.
  struct Passage {
    let arc: Arc
    let offsets: ClosedRange<Double>
  }

  let city: City
  /// The arc under the wheels, and those that follow with no choice, up to the next junction.
  private(set) var path: [Arc]
  private(set) var offset: Double
  private(set) var turns: [Turn] = []
  private(set) var junctionsPassed = 0
  private var chosen: Arc?
  private(set) var odometer = 0.0
  /// Edges from earlier rides.
  private let known: Set<Int>
  private(set) var discovered = EdgeList()
  private(set) var discoveredMetres = 0.0

  var graph: StreetGraph { city.graph }

  /// Starts at a stop, unless `progress` holds a place in this city.
  init(city: City, at start: Stop, known: Set<Int>, progress: CourseProgress) {
    self.city = city
    self.known = known
    let saved = (progress.path ?? []).compactMap { city.graph.arc(id: $0) }
    let isJoined = zip(saved, saved.dropFirst()).allSatisfy {
      city.graph.exits(after: $0).contains($1)
    }
    if let first = saved.first, isJoined, let savedOffset = progress.offsetM {
      path = saved
      offset = savedOffset.clamped(to: 0...city.graph.metres(first))
      chosen = city.graph.arc(id: progress.chosen)
      odometer = progress.odometerM ?? 0
      discovered = EdgeList(progress.newEdges ?? "")
      discoveredMetres = city.metres(of: discovered.edges)
    } else {
      path = [start.arc]
      offset = Double(start.offsetMetres)
    }
    lookAhead()
  }

  var progress: CourseProgress {
    var saved = CourseProgress()
    (saved.path, saved.chosen) = (path.map { Int($0.id) }, chosen.map { Int($0.id) })
    (saved.offsetM, saved.odometerM, saved.newEdges) = (offset, odometer, discovered.text)
    return saved
  }

  var point: Point { graph.point(on: path[0], at: offset) }
  var altitudeMetres: Double? { city.height(on: path[0], at: offset) }
  var gradePercent: Double { city.gradePercent(on: path[0], at: offset) }
  var canTurnBack: Bool { !graph.street(path[0]).isOneWay }
  var metresToJunction: Double { graph.metres(path) - offset }

  /// The turn that the rider will take: the chosen one, or else straight on.
  var nextTurn: Int { turns.firstIndex { $0.exit == chosen } ?? straightOn }

  /// Where two turns are nearly as straight, the street that one is on counts for more.
  private var straightOn: Int {
    let name = graph.street(path[path.count - 1]).name
    let costs = turns.map {
      abs($0.angle) - (name != 0 && graph.street($0.exit).name == name ? 25 : 0)
    }
    return costs.indices.min { costs[$0] < costs[$1] } ?? 0
  }

  mutating func advance(metres: Double) -> [Passage] {
    // No ride takes so long a step, and the work must have an end.
    var rest = metres.isFinite ? metres.clamped(to: 0...10_000) : 0
    odometer += rest
    var passages: [Passage] = []
    while rest > 0 {
      let (arc, length) = (path[0], graph.metres(path[0]))
      let end = min(length, offset + rest)
      passages.append(Passage(arc: arc, offsets: offset...end))
      if (offset...end).contains(length / 2), isNew(arc) {
        discovered.insert(arc.edge)
        discoveredMetres += length
      }
      rest = end < length ? 0 : rest - (end - offset)
      offset = end
      if end == length { enterNextArc() }
    }
    return passages
  }

  /// Takes `left`, `right`, `straight`, `back` or the id of a turn. Saying `left` again goes
  /// farther left.
  mutating func steer(_ choice: String) {
    switch choice {
    case "left": chosen = turns[max(0, nextTurn - 1)].exit
    case "right": chosen = turns[min(turns.count - 1, nextTurn + 1)].exit
    case "straight": chosen = nil
    case "back":
      guard canTurnBack else { return }
      offset = graph.metres(path[0]) - offset
      path = [path[0].reversed]
      chosen = nil
      lookAhead()
    default: chosen = turns.first { String($0.exit.id) == choice }?.exit ?? chosen
    }
  }

  /// Picks a turn into an unridden street if there is one, and any other that leads somewhere if not.
  mutating func explore() {
    let open = turns.map(\.exit).filter { !graph.isDeadEnd($0) }
    let new = open.filter(isNew)
    var dice = Dice(seed: Int(saturating: odometer))
    if new.contains(turns[straightOn].exit), dice.roll(below: 3) > 0 {
      chosen = nil
    } else if !open.isEmpty {
      chosen = dice.pick(from: new.isEmpty ? open : new)
    }
  }

  func isNew(_ arc: Arc) -> Bool {
    !known.contains(arc.edge) && !discovered.edges.contains(arc.edge)
  }

  private mutating func enterNextArc() {
    offset = 0
    if path.count > 1 {
      path.removeFirst()
    } else {
      path = turns[nextTurn].path
      junctionsPassed += 1
      chosen = nil
      lookAhead()
    }
  }

  /// Follows the street until there is a choice. On a ring without one, it stops after one lap.
  private mutating func lookAhead() {
    turns = Turn.all(after: path[path.count - 1], in: graph)
    while turns.count == 1, path.count < 50, !path.contains(turns[0].exit) {
      path += turns[0].path
      turns = Turn.all(after: path[path.count - 1], in: graph)
    }
  }
}
